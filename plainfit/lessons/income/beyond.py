"""Asking the model about a height it never saw."""

from functools import lru_cache

import numpy as np

from mlcore.teaching.examples import Examples
from mlcore.teaching.polynomial import Polynomial, fit_polynomial
from mlcore.words import dollars
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.income import pictures, results
from plainfit.lessons.income.controls import ASK, DEGREE, HEIGHTS, SHUFFLE, SIZE, feet
from plainfit.lessons.income.pictures import Scene
from plainfit.lessons.income.results import UNKNOWN, money, shape

ENDING = Ending(
    "A negative income is easy to spot. Most extrapolations look reasonable. "
    "And a tall twelve-year-old would get no warning here, because only height is checked.",
    "What range of cases was it trained on, and what does it do with one outside that range?",
    results.SURVEY,
)

_LEFT, _RIGHT = ASK.stops[0] - 2, ASK.stops[-1] + 2
_BOTTOM, _TOP = -110_000, 200_000


def show(page: Page) -> None:
    heights, degree, size = page.choose(HEIGHTS), page.choose(DEGREE), page.choose(SIZE)
    seen = scene(heights, page.settings[ASK], degree, size, page.choose(SHUFFLE))
    with vega.row((3, 2), seen.charts[0]):
        page.ask(ASK)
        text.figures(*seen.figures)
        if seen.caution:
            text.warning(seen.caution)
        page.try_this(
            {
                "Try a curve": {DEGREE: 3, HEIGHTS: HEIGHTS.default, ASK: ASK.default},
                "Narrow the data": {DEGREE: 1, HEIGHTS: (62, 63), ASK: 72},
            },
            here_only=True,
        )
    page.takeaway(seen.lead, seen.rest)
    page.explain(
        "The model saw only adults, but a formula takes any number, even the height of a six-year-old. "
        "Asking outside the data is [[extrapolation]]. A curve is no cure: it can hug the people it saw, and "
        "swing further than a line once they run out.",
        "The warning does not come from the model. Someone had to record what it saw, and check each question.",
    )


@lru_cache(maxsize=128)
def scene(heights: tuple[int, int], ask: int, degree: int, size: int, shuffle: int) -> Scene:
    sample = results.everyone().between(*heights).draw(size, shuffle)
    facts = {"asked": feet(ask), "answer": UNKNOWN, "shortest": UNKNOWN, "tallest": UNKNOWN}
    if len(sample) == 0 or np.ptp(sample.x) == 0:
        lead = "A line needs people of at least two different heights."
        return Scene(
            [_picture(pictures.cloud(sample, "real"), lead)], [], lead, "Widen the range, or add people.", facts
        )

    curve = fit_polynomial(sample, degree)
    name = shape(curve.degree)
    answer, asked, reach = curve.at(ask), np.array([ask]), curve.reach()
    facts |= {"answer": money(answer), "shortest": feet(reach.low), "tallest": feet(reach.high)}
    lead = f"The {name} says that someone of {feet(ask)} earns {facts['answer']} a year."
    if reach.outside(asked)[0]:
        caution = f"Outside the data. It only saw heights from {facts['shortest']} to {facts['tallest']}."
    else:
        caution = "In a gap. It saw nobody near this height." if reach.in_gap(asked)[0] else ""
    if round(answer) < 0:
        rest = "Nobody in the survey earns less than nothing, but the model does not know that."
    elif caution:
        rest = "It answers just as readily with nothing to go on. Distrust that, however believable it looks."
    elif len(sample) < results.ENOUGH:
        rest = f"That height is within the range it saw, but {results.head_count(sample)} are too few to rely on."
    else:
        rest = "That height is within the range it saw. Any one person may still earn far more or less."
    layers = [
        chart.boxes([_LEFT, reach.high], x2=[reach.low, _RIGHT], label="Never seen", opacity=0.14),
        chart.rules(y=[0], colour=palette.INK, width=1),
        *pictures.cloud(sample, "real"),
        *_model(curve, name),
        *_answer(ask, answer, palette.MISS if caution else palette.INK),
    ]
    figures = [Figure("It predicts", facts["answer"], "a year"), _truth(results.everyone().between(ask, ask))]
    return Scene([_picture(layers, lead)], figures, lead, rest, facts, caution)


def _picture(layers: list[Layer], alt: str) -> Chart:
    incomes = Axis("Yearly income", dollars, domain=(_BOTTOM, _TOP))
    return Chart(layers, Axis("Height in inches", domain=(_LEFT, _RIGHT)), incomes, alt, 340)


def _model(curve: Polynomial, name: str) -> list[Layer]:
    everywhere, seen = np.linspace(_LEFT, _RIGHT, 153), np.linspace(curve.reach().low, curve.reach().high, 49)
    return [
        chart.line(everywhere, pictures.trace(curve, everywhere), dashed=True, width=2),
        chart.line(seen, pictures.trace(curve, seen), label=f"The {name}"),
    ]


def _answer(ask: int, answer: float, colour: str) -> list[Layer]:
    place = float(np.clip(answer, _BOTTOM + 6000, _TOP - 6000))
    words = money(answer) + ", off the chart" * (not _BOTTOM <= answer <= _TOP)
    align, dy = "left" if ask < 70 else "right", 20 if place > 100_000 or -80_000 < place < 0 else -20
    return [
        chart.dots([ask], [place], colour=colour, shape="square", size=150, opacity=1),
        chart.labels([ask], [place], [words], fontWeight=700, align=align, dy=dy),
    ]


def _truth(alike: Examples) -> Figure:
    if len(alike) < results.FEWEST:
        return Figure("Real average", "Unknown", f"{len(alike) or 'none'} of this height")
    return Figure("Real average", money(alike.y.mean()), results.head_count(alike))
