"""From the typical case to a prediction, a step for each input and pair, in the outcome's own units."""

import math
from collections.abc import Sequence

import numpy as np

from mlcore.analysis.best.pictures import Voice, bars
from mlcore.analysis.blocks import Grid
from mlcore.analysis.plots import Plot
from mlcore.arrays import Floats
from mlcore.models.best.additive import Additive, Given, Shape
from mlcore.words import MINUS, count

START = "typical case"
_MOST_STEPS = 14


def running_totals(additive: Additive, shapes: Sequence[Shape], given: Given) -> Floats:
    """(1 + shapes, cases): the prediction as each shape is brought in. The last is the prediction itself."""
    start = np.full(len(next(iter(given.values()))), additive.level)
    return additive.scale.in_units(np.cumsum([start, *(shape.at(given) for shape in shapes)], axis=0))


class BuildUp:
    """For one case. The running totals are rounded and the steps are their differences, so what is shown adds up."""

    def __init__(self, additive: Additive, shapes: Sequence[Shape], given: Given, voice: Voice) -> None:
        self._given, self._typical, self._voice = given, additive.typical, voice
        totals = voice.factor * running_totals(additive, shapes, given)[:, 0]
        size, largest = abs(totals[-1]) or np.abs(totals).max() or 1, np.abs(np.diff(totals)).max()
        digits = 2 - math.floor(math.log10(np.clip(10 * largest or size, size / 1e3, size)))
        self._decimals = digits if voice.factor == 1 else 1 if size >= 0.5 else 3
        totals = np.round(totals, self._decimals)
        self._start, steps = float(totals[0]), dict(zip(shapes, np.diff(totals).tolist(), strict=True))
        moving = sorted((each for each in shapes if steps[each]), key=lambda each: -abs(steps[each]))
        self._shown, rest = [each for each in shapes if each in moving[:_MOST_STEPS]], moving[_MOST_STEPS:]
        named = {each.name: steps[each] for each in self._shown}
        named |= {count(len(rest), "smaller step"): sum(steps[each] for each in rest)} if rest else {}
        self.steps = {name: round(step, self._decimals) for name, step in named.items()}

    @property
    def grid(self) -> Grid:
        unit, total = self._voice.axis.unit, self._start
        rows = [["A typical case", "", "", "", unit(total, 12)]]
        for at, (name, step) in enumerate(self.steps.items()):
            shape = self._shown[at] if at < len(self._shown) else None
            values = [_said(shape, each) for each in (self._typical, self._given)]
            size = unit.apart(abs(step), 12).replace("percentage ", "")
            total = round(total + step, self._decimals)
            rows.append([name, *values, f"{MINUS if step < 0 else '+'}{size}", unit(total, 12)])
        header = ["Step", "Typical", "This case", "Adds", "So far"]
        return Grid(f"How {self._voice.noun} is built up", header, rows, numeric=[3, 4])

    def plot(self) -> Plot:
        title = self._voice.gaps("Added to a typical case")
        alt = "What each input adds to a typical case. The table of the build-up gives the figures."
        return bars(title, self.steps, alt, by_sign=True)


def _said(shape: Shape | None, given: Given) -> str:
    if shape is None or len(shape.features) > 1:
        return ""
    value = shape.features[0].read(given)[0]
    column = shape.features[0].column
    return "a new label" if column.labels and value < 0 else column.say(value, 6) or "blank"
