"""Two ways a sound method gives wrong answers: a sample that leaves people out, and a world that moves on."""

from functools import lru_cache

from mlcore.arrays import Mask
from mlcore.teaching.examples import Examples
from mlcore.teaching.income.samples import bias, grown
from mlcore.teaching.polynomial import fit_polynomial
from mlcore.words import count, dollars, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.controls import Changes
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.income import pictures, results
from plainfit.lessons.income.controls import ALL, FLAW, GROWTH, SHUFFLE, SIZE, WHO, YEARS
from plainfit.lessons.income.pictures import USUAL, Scene
from plainfit.lessons.income.results import money

ENDING = Ending(
    "Here the truth is known, so the cost can be counted. In real life the missing people and the future "
    "are just what you cannot see.",
    "Who is missing from the data, how old is it, and when was the model last checked?",
)

_FEWEST = 15
_CROWD = 1000  # people, for the total


def show(page: Page) -> None:
    suggestions: dict[str, Changes]
    if page.ask(FLAW, label_visibility="collapsed") == "drift":
        seen = drift(page.choose(YEARS), page.choose(GROWTH))
        suggestions = {"Training day": {YEARS: 0}, "Twenty years on": {YEARS: 20}}
    else:
        seen = left_out(page.choose(WHO), page.choose(SIZE), page.choose(SHUFFLE))
        suggestions = {
            "A small, fair sample": {WHO: "everyone", SIZE: 300},
            "A big sample of earners only": {WHO: "earners", SIZE: ALL},
        }
    with vega.row((3, 2), seen.charts[0]):
        text.eyebrow("What the mistake costs")
        text.figures(*seen.figures)
        page.try_this(suggestions, here_only=True)
    page.takeaway(seen.lead, seen.rest)
    with page.detail():
        if page.settings[FLAW] == "drift":
            text.say(
                "A model is a snapshot. When prices, laws or habits move on, it keeps giving yesterday's answers. "
                "This is [[drift]], and the way to catch it is to keep comparing predictions with what happens."
            )
            text.small(f"Simulated: every real income is changed by the same percentage each year. {results.SURVEY}")
        else:
            text.say(
                "Send a survey to an alumni list, and only graduates answer. The arithmetic is sound, but the model "
                "is then used on everyone. This is [[sampling bias]]. More people from the same list do not cure it, "
                "and a test drawn from that list will not reveal it."
            )
            text.small(f"Simulated: the leaving out is done here, on purpose. {results.SURVEY}")


def _invited(who: str) -> Mask:
    return {
        "everyone": results.everyone().x > 0,
        "graduates": results.column("education_years") >= 16,
        "earners": results.everyone().y > 0,
        "men": results.men() == 1,
        "women": results.men() == 0,
    }[who]


def _averages(cases: Examples, label: str, *, unseen: bool = False) -> Layer:
    averages = cases.averages(_FEWEST)
    colour, shape = (palette.UNSEEN, "diamond") if unseen else (palette.DATA, "circle")
    return chart.dots(averages.x, averages.y, label=label * bool(len(averages)), colour=colour, shape=shape, size=70)


def _picture(layers: list[Layer], top: float, alt: str) -> Chart:
    return Chart(layers, pictures.height_axis(*USUAL), Axis("Average income", dollars, domain=(-3000, top)), alt, 290)


def _costs(lean: float) -> list[Figure]:
    way = f"too {'high' if lean > 0 else 'low'}, on average" if round(lean) else "right, on average"
    return [
        Figure("For each person", money(abs(lean)), way),
        Figure(f"For {_CROWD:,} people", money(_CROWD * abs(lean) if round(lean) else 0), "of error a year"),
    ]


@lru_cache(maxsize=64)
def left_out(who: str, size: int, shuffle: int) -> Scene:
    everyone, invited = results.everyone(), _invited(who)
    sample, others = everyone[invited].draw(size, shuffle), everyone[~invited]
    curve = fit_polynomial(sample)
    lean, fair = bias(curve, everyone), bias(fit_polynomial(everyone.draw(len(sample), shuffle)), everyone)
    taught = f"{len(sample):,} {'people' if who == 'everyone' else WHO.options[who].removeprefix('Only ')}"
    lead = f"Trained on {taught}, its guesses for everyone are {leaning(lean)} on average."
    if len(others) and len(sample) < results.ENOUGH:
        rest = "So few people can be far out by luck alone. Learn from more to see what leaving people out does."
    elif len(others):
        rest = (
            f"For those left out they are {leaning(bias(curve, others))}. "
            f"A fair sample of the same size was {leaning(fair)} for everyone."
        )
    else:
        rest = "Anyone could be picked, so any error is luck, and it tends to shrink as the sample grows."
    layers = [
        _averages(everyone[invited], "Could be sampled"),
        _averages(others, "Left out", unseen=True),
        chart.line(USUAL, fit_polynomial(everyone)(USUAL), label="Everyone's line", colour=palette.MUTED, dashed=True),
        chart.line(USUAL, curve(USUAL), label="The sample's line"),
    ]
    facts = {"sampled": WHO.options[who].lower(), "sample_lean": leaning(lean), "fair_lean": leaning(fair)}
    return Scene([_picture(layers, 150_000, lead)], _costs(lean), lead, rest, facts)


@lru_cache(maxsize=64)
def drift(years: int, growth: int) -> Scene:
    then, rate = results.everyone(), growth / 100
    now, curve = grown(then, rate, years), fit_polynomial(then)
    lean = bias(curve, now)
    when = "On the day it is trained" if years == 0 else f"After {count(years, 'simulated year')}"
    lead = f"{when}, the model's guesses are {leaning(lean)} on average."
    if round(lean):
        share = percent(abs(lean) / now.y.mean())
        rest = f"That is {share} of the average income by then. Nothing in the model broke, so it gives no warning."
    else:
        rest = "The world still matches the data it learned from."
    layers = [
        _averages(then, "At training"),
        _averages(now, "Now (simulated)", unseen=True),
        chart.line(USUAL, fit_polynomial(now)(USUAL), label="If retrained", colour=palette.MUTED, dashed=True),
        chart.line(USUAL, curve(USUAL), label="The old line"),
    ]
    top = 1.1 * max(each.averages(_FEWEST).y.max() for each in (then, grown(then, rate, YEARS.high)))
    facts = {"years": f"{years}", "growth": percent(rate), "drift_lean": leaning(lean)}
    return Scene([_picture(layers, top, lead)], _costs(lean), lead, rest, facts)


def leaning(amount: float) -> str:
    return f"{money(abs(amount))} too {'high' if amount > 0 else 'low'}" if round(amount) else "right"
