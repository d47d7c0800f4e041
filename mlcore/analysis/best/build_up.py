"""From the typical case to a prediction, a step for each input and pair, in the outcome's own units."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from mlcore.analysis.best.pictures import Voice, bars
from mlcore.analysis.blocks import Grid
from mlcore.analysis.plots import Plot
from mlcore.arrays import Floats
from mlcore.models.best.additive import Additive, Given, Shape
from mlcore.table import Column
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
        sizes = {shape: abs(float(shape.at(given)[0])) for shape in shapes}
        largest = sorted((each for each in shapes if sizes[each]), key=lambda each: -sizes[each])[:_MOST_STEPS]
        self._shown = [each for each in shapes if each in largest]
        self._rest = [each for each in shapes if sizes[each] and each not in largest]
        totals = voice.factor * running_totals(additive, [*self._shown, *self._rest], given)[:, 0]
        totals = np.append(totals[: len(self._shown) + 1], totals[-1:] if self._rest else [])
        size = abs(totals[-1]) or np.abs(totals).max() or 1
        step = np.abs(np.diff(totals)).max(initial=0)
        self._decimals = 2 - math.floor(math.log10(max(min(size, 10 * step or size), size / 1e4)))
        if voice.factor != 1:
            self._decimals = min(self._decimals, 1 if size >= 0.5 else 3)
        self._totals = np.round(totals, self._decimals)

    @property
    def steps(self) -> Mapping[str, float]:
        names = [each.name for each in self._shown] + [count(len(self._rest), "other")] * bool(self._rest)
        return dict(zip(names, np.round(np.diff(self._totals), self._decimals).tolist(), strict=True))

    @property
    def grid(self) -> Grid:
        unit = self._voice.axis.unit
        rows = [["A typical case", "", "", "", unit(self._totals[0], 12)]]
        for at, (name, step) in enumerate(self.steps.items()):
            shape = self._shown[at] if at < len(self._shown) else None
            values = [_said(shape, each) for each in (self._typical, self._given)]
            size = unit.apart(abs(step), 12).replace("percentage ", "")
            rows.append([name, *values, f"{MINUS if step < 0 else '+'}{size}", unit(self._totals[at + 1], 12)])
        header = ["Step", "Typical", "This case", "Adds", "So far"]
        return Grid(f"How {self._voice.noun} is built up", header, rows, numeric=[3, 4])

    def plot(self) -> Plot:
        title = Column("Added to a typical case", "number", np.zeros(0), self._voice.axis.unit)
        alt = "What each input adds to a typical case. The table of the build-up gives the figures."
        return bars(title, self.steps or {"It is a typical case": 0.0}, alt, by_sign=True)


def _said(shape: Shape | None, given: Given) -> str:
    if shape is None or len(shape.features) > 1:
        return ""
    value = shape.features[0].read(given)[0]
    column = shape.features[0].column
    return "a new label" if column.labels and value < 0 else column.say(value, 6) or "blank"
