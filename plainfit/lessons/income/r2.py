"""R² as a picture: the misses around the average beside those around the line, and how far luck moves it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.income.goodness_of_fit import GoodnessOfFit, Study, repeat_study
from mlcore.teaching.polynomial import fit_polynomial
from mlcore.words import dollars, fixed, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.controls import Changes
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading, moving, trail
from plainfit.kit.text import Figure
from plainfit.lessons.income import pictures, results
from plainfit.lessons.income.controls import DATA, DEGREE, FEW, HELD, ROWS, SHUFFLE, SIZE, THE_USUAL
from plainfit.lessons.income.pictures import Scene
from plainfit.lessons.income.results import UNKNOWN, shape

ENDING = Ending(
    "An R² of 1 does not prove that a model is right: a line can join any two people of different heights. "
    "An R² of 0 does not prove that there is no link, only that this shape found none.",
    "Was that score measured on cases the model never saw, and on how many?",
)

_MOST_DRAWN = 60
_LONGEST_BAR = 1.5
_INCOMES = {"real": (-10_000, 180_000), "textbook": (80_000, 115_000), "arch": (55_000, 125_000)}

_TIMES = 30
_MOST_PLAYED = 50
_FLOOR = -0.5


def show(page: Page) -> None:
    left, right = st.columns([1, 2], vertical_alignment="center")
    with left:
        rows = page.ask(ROWS, label_visibility="collapsed")
    with right:
        if rows == "samples":
            page.try_this({"Tiny samples": {FEW: 5}, "Large samples": {FEW: 1000}})
        else:
            training: Changes = THE_USUAL | {ROWS: "training", HELD: HELD.default}
            page.try_this(
                {
                    "Textbook": training | {DATA: "textbook"},
                    "R² of 1": training | {SIZE: 2, SHUFFLE: 4},
                    "R² of 0": training | {DATA: "arch", HELD: 0},
                    "Real people": training,
                },
                here_only=True,
            )
    if rows == "samples":
        _many_samples(page)
    else:
        _one_sample(page, rows)
    with page.detail():
        text.say(
            "Knowing nothing about someone, you could guess the average. Square each miss and add them up. Then do "
            "the same for the line. [[R²]] is the share of that total which the line removes.",
            "A model flatters itself on the people it learned from, the [[training set]]. The fair score comes from "
            "people held back, the [[test set]], and there it can fall below 0. In a small [[sample]], both are "
            "largely luck.",
        )
        floor = f"Scores below {score(_FLOOR)} are drawn at {score(_FLOOR)}."
        text.small(f"{floor} {results.SURVEY}" if rows == "samples" else results.source(page.settings[DATA]))


def _one_sample(page: Page, rows: str) -> None:
    size, held, degree = page.choose(SIZE), page.choose(HELD), page.choose(DEGREE)
    seen = scene(rows, page.choose(DATA), size, held, degree, page.choose(SHUFFLE))
    with vega.row((3, 3, 2), *seen.charts):
        text.figures(*seen.figures)
    page.takeaway(seen.lead, f"{seen.rest} {seen.caution}")


def _many_samples(page: Page) -> None:
    seen = luck(page.choose(FEW), page.choose(DEGREE), page.choose(SHUFFLE))
    player = Player(page, [f"Sample {place} of {_TIMES}" for place in range(1, _TIMES + 1)], start=-1, seconds=18)
    with player.row((4, 4, 2), *seen.charts):
        player.figures(*seen.readings)
    player.controls()
    page.takeaway(seen.lead, seen.rest)


@lru_cache(maxsize=128)
def scene(rows: str, data: str, size: int, held: int, degree: int, shuffle: int) -> Scene:
    available, test = results.everyone(data).split(held / 100, shuffle)
    training = available.draw(size, shuffle)
    curve = fit_polynomial(training, degree)
    name = shape(curve.degree)
    seen, unseen = GoodnessOfFit.of(curve, training), GoodnessOfFit.of(curve, test) if len(test) else None
    testing = rows == "test" and unseen is not None
    cases, explained = (test, unseen) if testing and unseen else (training, seen)

    shown = pictures.drawn(cases, data, _MOST_DRAWN)
    colour, mark = (palette.UNSEEN, "diamond") if testing else (palette.DATA, "circle")
    dots = chart.dots(
        shown.x,
        shown.y,
        label=pictures.dots_label(shown, cases, data),
        colour=colour,
        shape=mark,
        size=140 if len(shown) <= 10 else 45,
    )
    average = chart.rules(y=[explained.average], label="The average", colour=palette.INK, dashed=True, width=2)
    model = chart.line(pictures.SPAN, pictures.trace(curve), label=f"The {name}")
    charts = [
        _misses(shown, np.full(len(shown), explained.average), [average, dots], data, "average"),
        _misses(shown, pictures.trace(curve, shown.x), [model, Layer(dots.mark, dots.data)], data, name),
        _totals(explained, name),
    ]
    facts = {
        "r2": card_score(seen),
        "r2_test": card_score(unseen),
        "r2_share": percent(round(seen.r2, 9)),
        "training_people": f"{len(training):,}",
        "test_people": f"{len(test):,}",
    }
    figures = [
        Figure("R² in training", facts["r2"], results.head_count(training)),
        Figure("R² in the test", facts["r2_test"], results.head_count(test) if unseen else "nobody held back"),
    ]
    caution = "Nobody is held back, so this is the training group." * (rows == "test" and not testing)
    return Scene(charts, figures, *_reading(explained, name, cases, testing, data), facts, caution)


def _misses(shown: Examples, guesses: Floats, layers: list[Layer], data: str, name: str) -> Chart:
    misses = chart.rules(shown.x, shown.y, shown.x, guesses, colour=palette.MISS, opacity=0.7)
    span = np.append(pictures.USUAL, shown.x)
    heights = pictures.height_axis(span.min(), span.max(), f"Misses around the {name}, by height")
    incomes = Axis("Yearly income", dollars, domain=_INCOMES[data])
    if shown.y.max() > _INCOMES[data][1]:
        incomes = pictures.full_income_axis()
    alt = f"People by height and income, each joined to the {name} by a stroke as long as its miss."
    return Chart([misses, *layers], heights, incomes, alt, 310)


def _totals(explained: GoodnessOfFit, name: str) -> Chart:
    names, shares = (
        ["Average", name.capitalize()],
        [1.0, round(explained.unexplained, 9)] if explained.varies else [0.0, 0.0],
    )
    lengths = np.minimum(shares, _LONGEST_BAR)
    words = [percent(share) if share < 10 else "over 999%" for share in shares]
    layers = [
        chart.bars(lengths, names, label="Total squared misses", colour=palette.MISS),
        chart.labels(lengths, names, words, align="left", dx=4, fontWeight=600),
    ]
    alt = f"Total squared misses: {words[0]} around the average, and {words[1]} around the {name}."
    return Chart(layers, Axis(kind="hidden", domain=(0, max(lengths.max(), 1) * 1.6)), Axis(kind="name"), alt, 80)


def _reading(explained: GoodnessOfFit, name: str, cases: Examples, testing: bool, data: str) -> tuple[str, str]:
    on = f"On the {results.head_count(cases)} it {'never saw' if testing else 'learned from'}"
    r2 = round(explained.r2, 9)
    if not explained.varies:
        return "These people all have the same income.", "With no differences to account for, R² means nothing."
    if r2 == 1:
        exact = data == "arch" and name == "curve"
        tidy = "Real incomes are never this tidy." if exact else "With so few people, that is easy."
        return f"{on}, the {name} hits every dot: R² is 1.", f"That alone proves neither a cause nor a forecast. {tidy}"
    if r2 < 0:
        return f"{on}, the {name} does worse than their plain average.", "That is what an R² below 0 means."
    if r2 == 0:
        hidden = "Yet height settles every income here: a straight line cannot see an arch."
        return (
            f"{on}, the {name} is no better than the average: R² is 0.",
            hidden if data == "arch" else "That does not prove there is no link.",
        )
    return (
        f"{on}, the {name} removes {percent(r2)} of the average's squared misses.",
        f"That share is R². The rest, {percent(1 - r2)}, it cannot account for.",
    )


@dataclass(frozen=True)
class Luck:
    charts: Sequence[Chart]
    readings: Sequence[Reading]
    lead: str
    rest: str
    facts: Mapping[str, str]


@lru_cache(maxsize=32)
def luck(few: int, degree: int, shuffle: int) -> Luck:
    everyone = results.everyone()
    studies = repeat_study(everyone, few, times=_TIMES, degree=degree, seed=shuffle)
    whole = GoodnessOfFit.of(fit_polynomial(everyone, degree), everyone).r2
    scores = [study.seen.r2 for study in studies if study.seen.varies]
    failures = sum(study.unseen.r2 < 0 for study in studies)
    facts = {"few": f"{few:,}", "r2_lowest": score(min(scores)), "r2_highest": score(max(scores))}
    lead = f"With samples of {few:,}, luck alone moves R² from {facts['r2_lowest']} to {facts['r2_highest']}."
    how_many = "all" if failures == _TIMES else failures or "none"
    rest = (
        f"For all {len(everyone):,} it is {score(whole)}. On the people they never saw, "
        f"{how_many} of the {_TIMES} {shape(degree)}s did worse than the plain average."
    )
    readings = [
        Reading("R² in training", [card_score(study.seen) for study in studies]),
        Reading("R² on the rest", [card_score(study.unseen) for study in studies]),
    ]
    return Luck([_lines(studies, degree), _scores(studies, whole, lead)], readings, lead, rest, facts)


def _lines(studies: Sequence[Study], degree: int) -> Chart:
    x = pictures.SPAN[[0, -1]] if degree == 1 else pictures.SPAN
    curves = np.array([pictures.trace(study.curve, x) for study in studies])
    shown = [pictures.drawn(study.sample, "real", _MOST_PLAYED) for study in studies]
    # A NaN after each curve lifts the pen, so one layer holds them all.
    earlier = np.pad(curves, ((0, 0), (0, 1)), constant_values=np.nan)
    ghosts = chart.line(
        np.tile([*x, x[-1]], _TIMES), earlier.ravel(), label="Other samples", colour=palette.MUTED, width=0.6
    )
    label = pictures.dots_label(shown[0], studies[0].sample, "real")
    layers = [
        trail(ghosts, np.repeat(np.arange(_TIMES), earlier.shape[1])),
        moving(chart.dots([each.x for each in shown], [each.y for each in shown], label=label), glide=False),
        moving(chart.line(x, curves, label=f"Their {shape(degree)}"), glide=False),
    ]
    alt = f"The {shape(degree)}s fitted to {_TIMES} different samples of the same survey."
    return Chart(layers, pictures.height_axis(), pictures.full_income_axis(), alt, 260)


def _scores(studies: Sequence[Study], whole: float, alt: str) -> Chart:
    places = np.arange(1, _TIMES + 1)
    seen = [study.seen.r2 if study.seen.varies else np.nan for study in studies]
    unseen = np.maximum([study.unseen.r2 for study in studies], _FLOOR)
    layers = [
        chart.rules(y=[whole], label="Everyone", colour=palette.INK, dashed=True),
        trail(chart.dots(places, seen, label="Training")),
        trail(chart.dots(places, unseen, label="The rest", colour=palette.UNSEEN, shape="diamond")),
    ]
    scores = Axis("R²", domain=(_FLOOR - 0.05, 1.05))
    return Chart(layers, Axis("Sample", domain=(0, _TIMES + 1), whole=True), scores, alt, 260)


def score(r2: float) -> str:
    return fixed(r2) if r2 > -10 else "below −10"


def card_score(explained: GoodnessOfFit | None) -> str:
    """Beside a sentence about it, an R² is never rounded to 0 or 1, which have meanings of their own."""
    if not explained or not explained.varies:
        return UNKNOWN
    r2, rounded = round(explained.r2, 9), round(explained.r2, 2)
    if rounded in (0, 1) and r2 != rounded:
        return f"just {'above' if r2 > rounded else 'below'} {abs(rounded):.0f}"
    return score(r2)
