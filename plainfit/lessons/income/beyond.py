"""Asking the model about a height it never saw."""

from functools import lru_cache

import numpy as np

from mlcore.teaching.income.samples import Curve, Sample
from mlcore.words import dollars
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.text import Figure
from plainfit.lessons.income import people
from plainfit.lessons.income.controls import ASK, feet
from plainfit.lessons.income.scene import Scene
from plainfit.lessons.income.wording import UNKNOWN, money, shape

_LEFT, _RIGHT = ASK.stops[0] - 2, ASK.stops[-1] + 2
_BOTTOM, _TOP = -110_000, 200_000


@lru_cache(maxsize=128)
def scene(heights: tuple[int, int], ask: int, degree: int, size: int, shuffle: int) -> Scene:
    sample = people.everyone().between(*heights).draw(size, shuffle)
    facts = {"asked": feet(ask), "answer": UNKNOWN, "shortest": UNKNOWN, "tallest": UNKNOWN}
    if len(sample) == 0 or np.ptp(sample.x) == 0:
        lead = "A line needs people of at least two different heights."
        return Scene([_picture(people.cloud(sample, "real"), lead)], [], lead, "Widen the range, or add people.", facts)

    curve = sample.curve(degree)
    name = shape(curve.degree)
    answer, asked, reach = curve.at(ask), np.array([ask]), curve.reach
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
    else:
        rest = "That height is within the range it saw. Any one person may still earn far more or less."
    layers = [
        chart.boxes([_LEFT, reach.high], x2=[reach.low, _RIGHT], label="Never seen", opacity=0.14),
        chart.rules(y=[0], colour=palette.INK, width=1),
        *people.cloud(sample, "real"),
        *_model(curve, name),
        *_answer(ask, answer, palette.MISS if caution else palette.INK),
    ]
    figures = [Figure("It predicts", facts["answer"], "a year"), _truth(people.everyone().between(ask, ask))]
    return Scene([_picture(layers, lead)], figures, lead, rest, facts, caution)


def _picture(layers: list[Layer], alt: str) -> Chart:
    incomes = Axis("Yearly income", dollars, domain=(_BOTTOM, _TOP))
    return Chart(layers, Axis("Height in inches", domain=(_LEFT, _RIGHT)), incomes, alt, 340)


def _model(curve: Curve, name: str) -> list[Layer]:
    everywhere, seen = np.linspace(_LEFT, _RIGHT, 153), np.linspace(curve.reach.low, curve.reach.high, 49)
    return [
        chart.line(everywhere, people.trace(curve, everywhere), dashed=True, width=2),
        chart.line(seen, people.trace(curve, seen), label=f"The {name}"),
    ]


def _answer(ask: int, answer: float, colour: str) -> list[Layer]:
    place = float(np.clip(answer, _BOTTOM + 6000, _TOP - 6000))
    words = money(answer) + ", off the chart" * (not _BOTTOM <= answer <= _TOP)
    align, dy = "left" if ask < 70 else "right", 20 if place > 100_000 or -80_000 < place < 0 else -20
    return [
        chart.dots([ask], [place], colour=colour, shape="square", size=150, opacity=1),
        chart.labels([ask], [place], [words], fontWeight=700, align=align, dy=dy),
    ]


def _truth(alike: Sample) -> Figure:
    if len(alike) < people.FEWEST:
        return Figure("Real average", "Unknown", f"{len(alike) or 'none'} of this height")
    return Figure("Real average", money(alike.y.mean()), people.head_count(alike))
