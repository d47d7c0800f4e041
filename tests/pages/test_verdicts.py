"""Every verdict agrees with the numbers on its own screen, at each control's ends and at random settings.

PLAINFIT_SWEEP sets how many random settings each part gets.
"""

import html
import os
import random
import re
from dataclasses import dataclass, field

import pytest
import streamlit as st

from mlcore.reading.typed import read_number
from plainfit import catalogue
from plainfit.kit.controls import Number, Text
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.lessons.search.controls import SUGGESTED
from tests.pages.test_every_lesson import NONSENSE, random_value

PAGES = catalogue.START, *catalogue.LESSONS
TRIES = int(os.environ.get("PLAINFIT_SWEEP", "40"))
E_NOTATION = re.compile(r"\d[eE][-+−]?\d")
NUMBER = r"(?:under |over )?(−?\$?\d[\d,]*(?:\.\d+)?(?: [mb]illion| trillion)?)(?![\d,]*\d)%?"

# For each part: a pattern, in which # is a number and ~ is any words, and what must then hold.
# The test is given the settings, by their names in links, and then the numbers. None means that it is never true.
CLAIMS = {
    "ball/learn": {
        "slope is #, still short of the bottom at #": lambda s, end, best: end != best,
    },
    "ball/test": {
        "Your typical miss # cm~machine's # cm~You win": lambda s, yours, its: yours < its,
        "Your typical miss # cm~machine's # cm~The machine wins": lambda s, yours, its: yours > its,
        "Your typical miss # cm~machine's # cm~A draw": lambda s, yours, its: yours == its,
    },
    "ball/tower": {
        "said # m. The ball bounced # m. In a vacuum": lambda s, said, did: abs(said - did) < 0.3 * did,
        "Air takes # off this bounce, and #": lambda s, here, there: here >= there,
    },
    "fees/learn": {
        "overshoots. The cost goes from # to #": lambda s, first, last: last >= first,
        "it lands~The cost goes from # to #": lambda s, first, last: last <= first,
        "The cost is # and could be #": lambda s, now, lowest: now > lowest,
        "lands~enough for # of the #~least squares, for #": lambda s, ours, total, usual: usual <= ours <= total,
    },
    "fees/exams": {
        "Overfitting: it~by #~by #~line misses by #": lambda s, seen, mock, line: seen < mock > line,
        "bends do not pay~by #~by #~line misses by #": lambda s, seen, mock, line: mock > line,
        "Revision flatters it~by #~by #": lambda s, seen, mock: mock > 1.9 * seen,
        "Judge a model~by #~by #": lambda s, seen, mock: mock < 2.1 * seen,
        "Mock exam #~Full marks": lambda s, mock: mock == 0,
        "does best in the mock exam, missing by #~by #~by #": lambda s, best, line, most: most >= best < line,
    },
    "fees/quote": {
        "Quote #~Typical miss #~Within the range of": lambda s, quote, miss: 2 * miss <= quote * 1.01,
        "Quote # fee~Within the range of": lambda s, quote: quote < (3e6 if s["data"] == "chapter11" else 4e5),
        "Quote #~below zero is nonsense": lambda s, quote: quote < 0,
        "only seen documents from # to #": lambda s, low, high: not low <= s["documents"] <= high,
    },
    "income/line": {
        "goes with # more a year. The line expects~to earn # less": None,
        "goes with # less a year. The line expects~to earn # more": None,
    },
    "income/r2": {
        "R² in training #~it learned from, the \\w+ removes #": lambda s, r2, share: abs(100 * r2 - share) <= 1,
        "R² in the test #~it never saw, the \\w+ removes #": lambda s, r2, share: abs(100 * r2 - share) <= 1,
        "R² in the test #~it never saw, the \\w+ does worse": lambda s, r2: r2 < 0,
        "R² in training #~it learned from, the \\w+ hits every dot": lambda s, r2: r2 == 1,
        "On the # people~With so few people": lambda s, people: people <= 10,
        "moves R² from # to #": lambda s, low, high: low < high,
    },
    "income/cause": {
        "inch #~give or take #~That could be luck": lambda s, slope, margin: abs(slope) <= margin,
        "inch #~give or take #~That is unlikely to be luck": lambda s, slope, margin: abs(slope) >= margin,
    },
    "income/beyond": {
        "earns # a year. Nobody in the survey earns less": lambda s, income: income < 0,
        "earns # a year. That height is within the range it saw\\.": lambda s, income: 0 <= income <= 343_830,
        "only saw heights from #′#″ to #′#″": lambda s, a, b, c, d: not 12 * a + b <= s["ask"] <= 12 * c + d,
    },
    "income/mislead": {
        "Trained on # graduates~# too low on average. For those": None,
        "Trained on # women~# too high on average. For those": None,
        "simulated years?, the model's guesses are # too low": lambda s, lean: s["growth"] > 0,
        "simulated years?, the model's guesses are # too high": lambda s, lean: s["growth"] < 0,
        "still matches": lambda s: s["growth"] * s["years"] == 0,
    },
    "land/vote": {
        "# for vegetated, # for bare. The model says vegetated": lambda s, a, b: a >= b or s["votes"] == "closer",
        "# for vegetated, # for bare. The model says bare": lambda s, a, b: a <= b or s["votes"] == "closer",
    },
    "land/truth": {
        "right on #~every time gets #, so the model adds little": lambda s, model, guess: model - guess <= 3,
        "right on #~every time gets #\\.": lambda s, model, guess: model > guess,
    },
    "land/tune": {
        "Hidden plots #~does best on hidden plots, with #": lambda s, chosen, best: chosen <= best,
    },
    "land/survey": {
        "model scores #~it scores #. Here the test was a fair guide": lambda s, own, rest: abs(own - rest) <= 5,
        "model scores #~it scores #. A test cannot vouch": lambda s, own, rest: own > rest and s["region"] != "all",
        "model scores #~it scores #. The test itself": lambda s, own, rest: own < rest and s["wrong"] > 0,
    },
    "bias/records": {
        "turns away #~Circles, #. The two groups fare about alike": lambda s, a, b: abs(a - b) <= 3,
        "turns away #~Circles, #. Nobody told it to": lambda s, a, b: a > b + 3,
        "from records that marked": lambda s: s["unfair"] > 0,
        "and left Triangles out|that left Triangles out": lambda s: s["triangles"] < 50,
    },
    "bias/hide": {
        "(?:to|at) # in 100(?: the other way)?. The two groups fare": lambda s, gap: gap <= 3,
        "(?:to|at) # in 100. The postcode stands in": lambda s, gap: gap > 3 and s["proxy"] > 50,
    },
    "bias/more": {
        "# in 100. More data cures luck": lambda s, gap: gap > 3 and (s["unfair"] > 0 or s["triangles"] < 50),
        "# in 100(?: the other way)?. These records are fair": lambda s, gap: gap <= 3 and s["triangles"] == 50,
        "These records are fair": lambda s: s["unfair"] == 0,
        "# in 100(?: the other way)?. The records have~little of that shows": lambda s, gap: gap <= 3,
    },
    "bias/remedies": {
        "closes the gap~from #~to # in": lambda s, before, after: after <= 3 < before,
        "narrows the gap~from #~to # in": lambda s, before, after: 3 < after < before,
        "widens the gap~from #~to # in": lambda s, before, after: after > before,
        "little or no good. It goes from #~to # in": lambda s, before, after: abs(before - after) <= 3,
    },
    "bias/compas": {
        "re-arrested, # of~risk, and # of~rates are close": lambda s, a, b: abs(a - b) <= 6,
        "re-arrested, # of~risk, and # of~wider than chance": lambda s, a, b: a != b,
        "re-arrested, # of~risk, and # of~everyone is": lambda s, a, b: a == b == 100,
    },
    "bias/fair": {
        "was right # # ~right about equally often": lambda s, a, b: abs(a - b) <= 6,
        "was right # # ~right more often for one": lambda s, a, b: a != b,
        "False alarms # # ~false alarms fall about evenly": lambda s, a, b: abs(a - b) <= 6,
        "False alarms # # ~false alarms fall harder": lambda s, a, b: a != b,
    },
    "chance/learn": {
        "yours: #~typical miss of # points?. Yours had a smaller": lambda s, yours, its: yours < its,
        "typical miss of # points?. These viewers follow": lambda s, miss: miss == 0 and s["mood"] == 0,
        "No weights hit every rating": lambda s: s["mood"] > 0,
    },
    "chance/dice": {
        "# ways in #~is # times as likely": lambda s, ways, total, times: ways == times and total == 6 ** s["dice"],
    },
    "chance/days": {
        "Your typical miss #~hindsight, has a typical miss of #": lambda s, yours, best: best <= yours,
    },
    "chance/floor": {
        "viewers # points? The floor #~already there": lambda s, miss, floor: miss == floor,
        "viewers # points? The floor #~can bring this one down": lambda s, miss, floor: miss > floor,
    },
    "chance/valleys": {
        "stops at #~wrong valley~better answer at #": lambda s, end, best: abs(end - best) > 20,
        "sticks at #~deeper valley at #": lambda s, end, best: abs(end - best) > 20,
    },
    "rules/landlord": {
        "After # cases?, # rules still fit": lambda s, cases, rules: cases == s["cases"] + s["own"] and rules > 1,
        "No rule is left": lambda s: s["own"],
    },
    "rules/examples": {
        "tagger # ~patched # ~that is better than": lambda s, tagger, rule: tagger > rule,
        "tagger # ~patched # ~that is worse than": lambda s, tagger, rule: tagger < rule,
    },
    "handwriting/unit": {
        "gets # of 4 cases right. That is all": lambda s, right: right == 4,
        "gets # of 4 cases right. (?:Move|No setting)": lambda s, right: right < 4,
    },
    "handwriting/learn": {
        "After # pass(?:es)? it gets # of 4 right. It needs more": lambda s, passes, right: passes < 500 and right < 4,
        "After # pass(?:es)? it gets # of 4 right. Nobody set": lambda s, passes, right: passes > 0 and right == 4,
        "gets # of 4 right. More passes will never": lambda s, right: right < 4 and not s["hidden"],
    },
    "handwriting/train": {
        "New letters #~next to nothing": lambda s, new: new <= 8,
        "studied #~New letters #~partly memorised": lambda s, seen, new: seen >= 70 and seen - new >= 9,
        "studied #~struggles even": lambda s, seen: seen <= 70,
        "too small": lambda s: s["units"] <= 8,
        "rate is too high": lambda s: s["rate"] >= 1,
        "rate is too low": lambda s: s["rate"] <= 0.01,
    },
    "handwriting/box": {
        "network reads # and the linear model #. Is that gain": lambda s, network, linear: network > linear,
        "network reads # and the linear model #. Here the black box": lambda s, network, linear: network <= linear + 2,
    },
    "search/score": {
        "Without related words, the # would be #": lambda s, with_them, without: with_them != without,
    },
    "search/why": {
        "and is number # of #": lambda s, place, total: str(round(place)) == s["result"] or place == total,
    },
}
# Settings that once gave an untrue sentence, or that give a verdict which random ones seldom do.
LINKS = {
    "ball/test": ["ball=golf&shuffle=11&slope=0.73", "drops=13&shuffle=14&slope=0.58&batch=8"],
    "ball/tower": ["air=false&dropped=true"],
    "fees/exams": [
        "cost=under&degree=2",
        "degree=9&examples=12",
        "data=schoolbook",
        "data=chapter11&examples=20&picture=curves",
    ],
    "fees/quote": [
        *(f"degree=9&examples=12&documents={documents}" for documents in range(250, 5_500, 250)),
        "documents=150000",
        "documents=1000000000000&degree=9",
    ],
    "fees/owners": ["degree=9&data=chapter11", "degree=4"],
    "income/r2": ["size=2&shuffle=4"],
    "income/cause": ["allow=age"],
    "bias/remedies": ["unfair=70&triangles=20&remedy=gather"],
    "bias/more": ["unfair=15&columns=blind", "unfair=0"],
    "chance/learn": ["mood=0", "action=7&comedy=4&romance=-2&mood=5&shuffle=6"],
    "handwriting/train": ["units=2&examples=2600", "examples=26&passes=20", "examples=520&rate=10"],
    "handwriting/box": ["reveal=true&examples=2600", "reveal=true&examples=2600&units=16"],
}
TRAINS = ("handwriting/draw", "handwriting/train", "handwriting/box")


@dataclass
class Watched(Settings):
    """Notes which controls a part reads."""

    read: dict = field(default_factory=dict)

    def __getitem__(self, control):
        self.read[control] = True
        return super().__getitem__(control)


@pytest.fixture
def words_at(monkeypatch):
    """Draws a part with no server, which takes milliseconds, and returns its prose."""
    written = []
    monkeypatch.setattr(st, "html", lambda markup, **options: written.append(markup))
    monkeypatch.setattr("streamlit.runtime.scriptrunner_utils.script_run_context._LOGGER.disabled", True)

    def draw(lesson, part, settings):
        written.clear()
        settings[lesson.part] = part
        Page(lesson, settings).show()
        bare = re.sub(r'<style>.*?</style>|<span role="tooltip">.*?</span>', "", " ".join(written), flags=re.S)
        spaced = re.sub(r"<[^>]+>", " ", re.sub(r'<span class="pf-whole">(.*?)</span>', r"\1", bare))
        return " ".join(html.unescape(spaced).split())

    yield draw
    st.session_state.clear()


def any_value(control, chance):
    if isinstance(control, Number):
        return min(max(round(control.default * 10 ** chance.gauss(0, 0.4)), control.low), control.high)
    if isinstance(control, Text):
        return chance.choice(SUGGESTED) if control.default in SUGGESTED else control.default
    return random_value(control, chance)


def settings_to_try(lesson, name, controls):
    chance, slow = random.Random(name), name in TRAINS
    yield from (lesson.read(dict(re.findall(r"(\w+)=([^&]*)", link)))[0] for link in LINKS.get(name, ()))
    ends = [{control: value} for control in controls for value in control.extremes()]
    mixes = [
        {control: any_value(control, chance) for control in lesson.controls if chance.random() < 0.6}
        for _ in range(TRIES // 8 if slow else TRIES)
    ]
    for values in (*ends, *mixes):
        settings = Settings(values)
        if slow:
            settings[lesson.by_key["examples"]] = min(settings[lesson.by_key["examples"]], 520)
        yield settings


@pytest.mark.parametrize(
    "name",
    [f"{entry.address}/{part}" for entry in PAGES for part in catalogue.lesson(entry.address).parts],
)
def test_verdicts_agree_with_their_numbers(name, words_at):
    address, part = name.split("/")
    lesson, claims = catalogue.lesson(address), CLAIMS.get(name, {})
    watched = Watched({lesson.by_key["examples"]: 520} if name in TRAINS else {})
    words_at(lesson, part, watched)
    controls = [control for control in lesson.controls if control in watched.read]
    unseen, untrue = {pattern for pattern, holds in claims.items() if holds}, []
    for settings in settings_to_try(lesson, name, controls):
        words, values = words_at(lesson, part, settings), {key: settings[each] for key, each in lesson.by_key.items()}
        found = [E_NOTATION.search(words), NONSENSE.search(words)]
        for pattern, holds in claims.items():
            if said := re.search(pattern.replace("#", NUMBER).replace("~", ".*?"), words):
                unseen.discard(pattern)
                found.append(None if holds and holds(values, *map(read_number, said.groups())) else said)
        untrue += [(settings.to_query(), words[max(each.start() - 20, 0) : each.end() + 20]) for each in found if each]
    assert not untrue
    assert not unseen, "No setting gave these verdicts. If the wording has changed, change the pattern."
