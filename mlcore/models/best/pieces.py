"""What the search may add to a model: for each input a straight line, a bend, its labels or its blanks; and pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from mlcore.arrays import Floats
from mlcore.lazy import cached_property
from mlcore.models.best.axes import Axis, Groups, Position, Stops, shift_for

Kind = Literal["straight", "labels", "blank", "bend", "pair"]
_DECAY = 1.1  # how much smaller each quicker wave of a bend is expected to be
_TWO_VALUES = 1.5  # the distance between them, in the standard deviations that amounts are measured in
_FEWEST_BLANKS = 3
_SKEWED = 1.2
_WAVES_IN_PAIR = 4
_LABELS_IN_PAIR = 8
_FINE = 9
_STRAIGHT_IN_PAIR = 0.3  # share of the variance


@dataclass(frozen=True, eq=False)
class Piece:
    """Some patterns over the places of one or two inputs. The fit learns a weight for each, and shrinks them as one."""

    kind: Kind
    inputs: tuple[int, ...]
    axes: tuple[Axis, ...]
    patterns: tuple[Floats, ...]  # for each input, (patterns, places). A pair has every product of two

    @cached_property
    def width(self) -> int:
        return len(self.patterns[0]) * (len(self.patterns[1]) if self.kind == "pair" else 1)

    def heights(self, weights: Floats) -> Floats:
        """What it adds at each place, or each pair of places."""
        if self.kind == "pair":
            first, second = self.patterns
            return first.T @ weights.reshape(len(first), -1) @ second
        return weights @ self.patterns[0]


class Design:
    """Some cases, as the columns that pieces' weights multiply. Each is worked out once."""

    def __init__(self, values: Sequence[Floats]) -> None:
        self.values = values
        self._positions: dict[Axis, Position] = {}
        self._columns: dict[Piece, Floats] = {}

    def position(self, place: int, axis: Axis) -> Position:
        if axis not in self._positions:
            self._positions[axis] = axis.locate(self.values[place])
        return self._positions[axis]

    def columns(self, piece: Piece) -> Floats:
        """(width, cases)."""
        if piece not in self._columns:
            sides = zip(piece.inputs, piece.axes, piece.patterns, strict=True)
            first, *other = (self.position(place, axis).read(patterns) for place, axis, patterns in sides)
            self._columns[piece] = (first[:, None] * other[0]).reshape(piece.width, -1) if other else first
        return self._columns[piece]

    def matrix(self, pieces: Sequence[Piece]) -> Floats:
        """(1 + widths, cases): ones, then the pieces."""
        return np.concatenate([np.ones((1, len(self.values[0]))), *map(self.columns, pieces)])


class Input:
    """One way to measure a column, and the pieces that can be made of it."""

    def __init__(self, design: Design, place: int, axis: Axis) -> None:
        self.place, self.axis, self.position = place, axis, design.position(place, axis)
        self.shares = self.position.shares(axis.places)

    def _piece(self, kind: Kind, patterns: Floats) -> Piece:
        return Piece(kind, (self.place,), (self.axis,), (patterns,))

    def _centred(self, patterns: Floats) -> Floats:
        """From patterns with no place for blanks. A blank, or a place never seen, gets the average."""
        known = self.shares[:-1]
        centred = np.zeros((len(patterns), self.axis.places))
        centred[:, :-1] = (patterns - (patterns @ known / known.sum())[:, None]) * (known > 0)
        return centred

    def _standard(self, patterns: Floats) -> Floats:
        centred = self._centred(patterns)
        return centred / np.sqrt((centred**2).sum(axis=0) @ self.shares)

    @cached_property
    def main(self) -> Piece:
        """The simplest way to use it."""
        seen = np.flatnonzero(self.shares[:-1])
        if len(seen) == 1:
            return self._blank
        if len(seen) > 2 and isinstance(self.axis, Stops):
            measured = self.axis.measured(self.axis.stops)
            return self._piece("straight", self._standard((measured - measured[0])[None] / np.ptp(measured)))
        marks = self._centred(np.eye(self.axis.places - 1)[seen])
        return self._piece("straight", _TWO_VALUES * marks[1:]) if len(seen) == 2 else self._piece("labels", marks)

    @cached_property
    def _blank(self) -> Piece:
        return self._piece("blank", 2 * (np.eye(self.axis.places)[-1:] - self.shares[-1]))

    @cached_property
    def blanks(self) -> list[Piece]:
        enough = round(self.shares[-1] * len(self.position.low)) >= _FEWEST_BLANKS
        return [self._blank] if enough and self.main.kind != "blank" else []

    @cached_property
    def bends(self) -> list[Piece]:
        if not isinstance(self.axis, Stops) or len(self.axis.stops) < 3:
            return []
        return [self._piece("bend", self._standard(_waves(len(self.axis.stops))))]

    def outline(self, most: int = 0) -> Floats:
        """Its broadest patterns, for its side of a pair: a few, or up to `most`."""
        patterns = self.main.patterns[0]
        if self.main.kind == "labels":
            commonest = np.argsort(-self.shares[np.flatnonzero(self.shares[:-1])], kind="stable")
            return self._standard(patterns[commonest[: most or _LABELS_IN_PAIR], :-1])
        if not self.bends:
            return patterns
        waves = self.bends[0].patterns[0][: most - 1 if most else _WAVES_IN_PAIR]
        return np.concatenate([_STRAIGHT_IN_PAIR**0.5 * patterns, (1 - _STRAIGHT_IN_PAIR) ** 0.5 * waves])

    def paired_with(self, other: "Input", *, fine: bool) -> Piece:
        """A `fine` pair can follow a sharp rule. Where one side needs few patterns, the other gets more."""
        outlines = self.outline(), other.outline()
        if fine:
            sizes = [len(each.outline(_FINE)) for each in (self, other)]
            outlines = self.outline(_FINE**2 // sizes[1]), other.outline(_FINE**2 // sizes[0])
        return Piece("pair", (self.place, other.place), (self.axis, other.axis), outlines)


@cache
def _waves(stops: int) -> Floats:
    """Cosines over the stops, the quicker ones smaller, so that shrinking their weights smooths the bend."""
    turns = np.arange(1, stops)[:, None]
    return np.cos(np.pi * turns * (np.arange(stops) + 0.5) / stops) / turns**_DECAY


def ways_to_measure(design: Design, place: int, labelled: bool, stops: int) -> list[Input]:
    """One for most columns, two for a long tail, and none for a column that never varies."""
    values = design.values[place]
    known = np.sort(values[np.isfinite(values)])
    if not len(known) or (known[0] == known[-1] and len(known) == len(values)):
        return []
    if labelled:
        groups = Groups.of(known)
        return [Input(design, place, groups)] if len(groups.codes) else []
    axes = [Stops.through(known, stops)]
    low, middle, high = known[[len(known) // 50, len(known) // 2, -1 - len(known) // 50]]
    spans_sizes = known[0] >= 0 and known[-1] > 2 * known[0]
    if spans_sizes and len(axes[0].stops) > 3 and high - middle > _SKEWED * (middle - low):
        axes.append(replace(axes[0], shift=shift_for(known)))
    return [Input(design, place, axis) for axis in axes]
