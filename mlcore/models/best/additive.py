"""The readable model: a typical case, and what each input and each pair adds to it, as small tables of heights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.lazy import cached_property
from mlcore.models import calendar
from mlcore.models.best.axes import Axis, Position, Stops
from mlcore.models.best.fitting import Fit
from mlcore.models.best.pieces import Design
from mlcore.table import Column

Given = Mapping[str, Floats]  # some cases: an array for each column, by name
_UNBENT = 0.02  # of a shape's height
_BLOCK_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Feature:
    """A column of the table or, with a `cycle`, the month or weekday that its dates fall in."""

    source: Column
    cycle: calendar.Cycle | None = None

    @cached_property
    def column(self) -> Column:
        """For its name, kind and labels."""
        return calendar.cycle_of(self.source.take(np.arange(0)), self.cycle.name) if self.cycle else self.source

    def read(self, given: Given) -> Floats:
        values = given[self.source.name]
        if self.cycle:
            return calendar.places_in(self.cycle, self.source, values)
        labels = len(self.source.labels)  # a code past them is the label that blanks were given
        return np.where(values >= labels, np.nan, values) if labels else values


@dataclass(frozen=True, eq=False)
class Shape:
    """What one feature adds at each place on its axis, or what two add together beyond what each adds alone."""

    features: tuple[Feature, ...]
    axes: tuple[Axis, ...]
    heights: Floats
    kinds: frozenset[str]  # of the pieces that it is made of

    @property
    def name(self) -> str:
        return " with ".join(each.column.name for each in self.features)

    @property
    def form(self) -> str:
        axis = self.axes[0]
        if len(self.axes) > 1 or not isinstance(axis, Stops):
            return "pair" if len(self.axes) > 1 else "labels"
        heights = self.heights[:-1]
        if self.kinds == {"blank"}:
            return "blanks"
        scales = {"straight": axis.stops} | ({"logarithm": axis.measured(axis.stops)} if axis.shift == 0 else {})
        for form, along in scales.items():
            if np.ptp(heights - np.interp(along, along[[0, -1]], heights[[0, -1]])) <= _UNBENT * np.ptp(heights):
                return form
        return "bend"

    def at(self, given: Given) -> Floats:
        return self.read([axis.locate(each.read(given)) for each, axis in zip(self.features, self.axes, strict=True)])

    def read(self, positions: Sequence[Position]) -> Floats:
        first, *other = positions
        if not other:
            return first.read(self.heights)
        corners = (self.heights[a, b] * p * q for a, p in first.corners for b, q in other[0].corners)
        return np.asarray(sum(corners))


class Additive:
    """`level` is the sum for the `typical` case, and every shape is zero there."""

    def __init__(self, fit: Fit, features: Sequence[Feature], typical: Given) -> None:
        self.scale, self.typical = fit.scale, typical
        self._features, self._pieces, self._doubt = features, fit.pieces, fit.doubt
        heights: dict[tuple[int, ...], Floats] = {}
        axes: dict[int, Axis] = {}
        kinds: dict[tuple[int, ...], set[str]] = {}
        self.level = fit.level + float(fit.weights[0])

        def add(inputs: tuple[int, ...], table: Floats, kind: str) -> None:
            heights[inputs] = heights.get(inputs, 0) + table
            kinds.setdefault(inputs, set()).add(kind)

        for piece, span in fit.spans.items():
            axes |= zip(piece.inputs, piece.axes, strict=True)
            table = piece.heights(fit.weights[span])
            usual = [axes[at].locate(features[at].read(typical)) for at in piece.inputs]
            if piece.kind == "pair":  # what each adds while the other is typical belongs to it alone
                first, second = usual[1].read(table)[:, 0], usual[0].read(table.T)[:, 0]
                both = usual[0].read(first)
                add(piece.inputs[:1], first - both, piece.kind)
                add(piece.inputs[1:], second - both, piece.kind)
                add(piece.inputs, table - first[:, None] - second + both, piece.kind)
            else:
                both = usual[0].read(table)
                add(piece.inputs, table - both, piece.kind)
            self.level += float(both[0])
        self.shapes = [
            Shape(
                tuple(features[at] for at in inputs), tuple(axes[at] for at in inputs), table, frozenset(kinds[inputs])
            )
            for inputs, table in sorted(heights.items(), key=lambda each: (len(each[0]), each[0]))
        ]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns that it uses."""
        return tuple(dict.fromkeys(feature.source.name for shape in self.shapes for feature in shape.features))

    def total(self, given: Given) -> Floats:
        return sum((shape.at(given) for shape in self.shapes), np.full(_rows(given), self.level))

    def predict(self, given: Given) -> Floats:
        return self.scale.in_units(self.total(given))

    def standard_errors(self, given: Given) -> Floats:
        """Of the totals, taking the choice of pieces as given."""
        found, used = [np.zeros(0)], {at for piece in self._pieces for at in piece.inputs}
        for start in range(0, _rows(given), _BLOCK_ROWS):
            block = {name: values[start : start + _BLOCK_ROWS] for name, values in given.items()}
            unused = np.zeros(_rows(block))
            values = [each.read(block) if at in used else unused for at, each in enumerate(self._features)]
            matrix = Design(values).matrix(self._pieces)
            found.append(np.sqrt(np.einsum("ij,ij->j", self._doubt @ matrix, matrix).clip(min=0)))
        return np.concatenate(found)


def _rows(given: Given) -> int:
    return len(next(iter(given.values())))
