"""Rows whose figures are the sums of the rows just above them.

Small numbers often add up by chance, so each match is weighed. Its evidence, summed over the columns, is how many times
larger the figure is than a usual one, plus the number of digits that agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.table import Column
from mlcore.threads import side_by_side

ROUNDED = 0.005  # how far a total that is shown rounded may be from the sum
_SAMPLE = 200
_POWERS = 10.0 ** np.arange(-9, 7)
_ENOUGH_FOR_HALF, _ENOUGH_ALONE = 7, 10  # for a labelled row whose other figures are not sums


def step_of(sizes: Floats) -> float:
    """The power of ten that they seem to be rounded to."""
    steps = sizes[:, None] / _POWERS
    return float(_POWERS[(np.abs(steps - np.rint(steps)) < 1e-9 * steps).all(axis=0)].max(initial=_POWERS[0]))


@dataclass(frozen=True, eq=False)
class Figures:
    """Some rows of a column of amounts. They are copied only when asked for, one column at a time."""

    column: Floats
    rows: Ints
    step: float  # what they seem to be rounded to
    usual: float  # the size of an ordinary one
    spread: float
    largest: float
    complete: bool  # whether it has no gaps

    @classmethod
    def of(cls, amounts: Column) -> "Figures":
        """With no rows chosen yet."""
        column = amounts.values
        top = column[: 100 * _SAMPLE]
        sizes = np.abs(top if np.count_nonzero(np.abs(top) > 0) >= _SAMPLE else column)
        sizes = sizes[sizes > 0][:_SAMPLE]
        usual, spread = (float(np.median(sizes)), float(np.ptp(sizes))) if len(sizes) else (1, 0)
        largest = max(map(abs, amounts.ends))
        return cls(column, np.arange(0), step_of(sizes), usual, spread, largest, bool(amounts.known.all()))

    def take(self, part: slice) -> "Figures":
        return replace(self, rows=self.rows[part])

    def values(self, part: Ints | slice = slice(None)) -> Floats:
        """With 0 for a gap."""
        values = self.column[self.rows[part]]
        values[np.isnan(values)] = 0
        return values

    @cached_property
    def running(self) -> tuple[Floats, Floats, Ints]:
        """The values, and the sum and count of those before each row."""
        as_it_stands = self.complete and len(self.rows) == len(self.column) and self.rows[0] == 0
        values = self.column if as_it_stands else self.values()
        sums, counts = np.zeros(len(values) + 1), np.arange(len(values) + 1, dtype=np.int32)
        np.cumsum(values, out=sums[1:])
        if not values.all():
            np.cumsum(values != 0, out=counts[1:])
        return values, sums, counts

    def agree(self, shown: Floats, exact: Floats, terms: Floats | Ints | int = 0) -> Mask:
        """Shown figures are rounded, so a true total can be a little off."""
        rounding = self.step * (1 + np.sqrt(np.maximum(terms - 1, 0))) / 2
        return np.abs(shown - exact) < np.minimum(rounding, ROUNDED * np.abs(shown)) + 1e-11 * np.abs(shown)

    def doubles(self, rows: Ints) -> Mask:
        """1, 2, 4, 8 is growth, though each is nearly the sum of those before."""
        values = self.running[0]
        return (values[rows] == 2 * values[rows - 1]) & (values[rows] == 4 * values[rows - 2])

    def digits(self, shown: Floats) -> Floats:
        """How many digits would have to agree by chance: years, which are all alike, have about one."""
        return np.log10(np.maximum(np.minimum(np.abs(shown), self.spread) / self.step, 1))

    def weigh(self, rows: Ints, starts: Ints, shares: Floats | int) -> tuple[Mask, Floats]:
        """Whether each row is the sum of those from its start, divided into `shares`, and the evidence for it."""
        values, running, counted = self.running
        shown, terms = values[rows], counted[rows] - counted[starts]
        agrees = self.agree(shown, (running[rows] - running[starts]) / shares, terms / shares**2)
        agrees &= (terms < 3) | ~self.doubles(rows)
        evidence = np.minimum(terms, np.abs(shown) / self.usual) + self.digits(shown)
        return agrees, np.where(agrees & (terms > 1), evidence, 0)


def weigh(columns: Sequence[Figures], rows: Ints, starts: Ints, shares: Floats | int = 1) -> tuple[Ints, Ints, Floats]:
    """For each row: how many figures it has, how many of them are sums, and the evidence."""
    filled = agreeing = evidence = np.zeros(1, dtype=int)
    weighed = side_by_side(lambda column: column.weigh(rows, starts, shares), columns, rows=len(columns[0].rows))
    for column, (agrees, weight) in zip(columns, weighed, strict=True):
        filled, agreeing, evidence = filled + (column.running[0][rows] != 0), agreeing + agrees, evidence + weight
    return filled, agreeing, evidence


def weigh_labelled(columns: Sequence[Figures], rows: Ints, breaks: Ints, averages: Mask) -> tuple[Mask, Floats]:
    """Whether each of `rows` sums or averages a block that starts at the top, at a break or after another of them."""
    starts = [np.zeros_like(rows)]
    for edges in (np.append(0, breaks), np.append(0, rows + 1)):
        nearest = np.searchsorted(edges, rows)
        starts += [edges[np.maximum(nearest - back, 0)] for back in (1, 2, 3)]
    filled, agreeing, evidence = weigh(columns, rows, np.array(starts))
    adds_up = (agreeing >= np.maximum(filled, 1)) | (evidence > _ENOUGH_ALONE)
    adds_up = (adds_up | ((2 * agreeing >= filled) & (evidence > _ENOUGH_FOR_HALF))) & ~averages
    found, weight = np.logical_or.reduce(adds_up), (evidence * adds_up).max(axis=0)
    if not found.all():  # a pivot table calls its averages totals too
        filled, agreeing, evidence = weigh(columns, rows, np.array(starts), np.maximum(rows - starts, 1))
        throughout = agreeing >= np.maximum(filled, 1)
        is_mean = np.where(
            averages, throughout | (evidence > _ENOUGH_ALONE), throughout & (evidence > _ENOUGH_FOR_HALF)
        )
        found, weight = found | np.logical_or.reduce(is_mean), np.maximum(weight, (evidence * is_mean).max(axis=0))
    return found, weight


def breaks(rows: Ints) -> Ints:
    """The positions that follow a row set aside."""
    return np.flatnonzero(np.abs(np.diff(rows)) > 1) + 1
