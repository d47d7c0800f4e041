"""Rows whose figures are the sums of the rows just above them.

Small numbers often add up by chance, so each match is weighed. Its evidence, summed over the columns, is how many times
larger the figure is than a usual one, plus the number of digits that agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask

_SAMPLE = 200
_POWERS = 10.0 ** np.arange(-9, 7)
_ENOUGH_FOR_HALF, _ENOUGH_ALONE = 7, 10  # for a labelled row whose other figures are not sums
_NEEDED_WITH_GAP, _NEEDED_WITHOUT, _NEEDED_MID_TABLE = 6, 11, 30
_BLOCK_LENGTHS = (64, 2048)  # short blocks are tried first, because that is cheaper


@dataclass(frozen=True, eq=False)
class Figures:
    """Some rows of a column of amounts. They are copied only when asked for, one column at a time."""

    column: Floats
    rows: Ints
    step: float  # what they seem to be rounded to
    usual: float  # the size of an ordinary one
    spread: float

    @classmethod
    def of(cls, column: Floats) -> "Figures":
        """With no rows chosen yet."""
        top = column[: 100 * _SAMPLE]
        sizes = np.abs(top if np.count_nonzero(np.abs(top) > 0) >= _SAMPLE else column)
        sizes = sizes[sizes > 0][:_SAMPLE]
        steps = sizes[:, None] / _POWERS
        whole = (np.abs(steps - np.rint(steps)) < 1e-9 * steps).all(axis=0)
        usual, spread = (float(np.median(sizes)), float(np.ptp(sizes))) if len(sizes) else (1, 0)
        return cls(column, np.arange(0), _POWERS[whole].max(initial=_POWERS[0]), usual, spread)

    def take(self, part: slice) -> "Figures":
        return replace(self, rows=self.rows[part])

    def values(self, part: Ints | slice = slice(None)) -> Floats:
        """With 0 for a gap."""
        values = self.column[self.rows[part]]
        values[np.isnan(values)] = 0
        return values

    def last_could_be_their_sum(self) -> bool:
        """Among figures that are never negative, a few thousand of them usually rule it out."""
        last = self.values(slice(-1, None))
        if np.fmin.reduce(self.column) >= 0 and self.values(slice(-5_000, -1)).sum() > 2 * last[0]:
            return False
        return bool(self.agree(last, self.values(slice(-1)).sum(), len(self.rows))[0])

    def agree(self, shown: Floats, exact: Floats, terms: Floats | int = 0) -> Mask:
        """Shown figures are rounded, so a true total can be a little off."""
        rounding = self.step * (1 + np.sqrt(np.maximum(terms - 1, 0))) / 2
        return np.abs(shown - exact) < np.minimum(rounding, 5e-3 * np.abs(shown)) + 1e-11 * np.abs(shown)

    def digits(self, shown: Floats) -> Floats:
        """How many digits would have to agree by chance: years, which are all alike, have about one."""
        return np.log10(np.maximum(np.minimum(np.abs(shown), self.spread) / self.step, 1))

    def weigh(self, rows: Ints, starts: Ints, shares: Floats | int) -> tuple[Mask, Floats]:
        """Whether each row is the sum of those from its start, divided into `shares`, and the evidence for it."""
        values = self.values()
        running, counted = np.append(0, np.cumsum(values)), np.append(0, np.cumsum(values != 0))
        shown, terms = values[rows], counted[rows] - counted[starts]
        agrees = self.agree(shown, (running[rows] - running[starts]) / shares, terms / shares**2)
        agrees &= (terms < 3) | (shown != 2 * values[rows - 1])  # 1, 2, 4, 8 is growth
        evidence = np.minimum(terms, np.abs(shown) / self.usual) + self.digits(shown)
        return agrees, np.where(agrees & (terms > 1), evidence, 0)


def _weigh(columns: Sequence[Figures], rows: Ints, starts: Ints, shares: Floats | int = 1) -> tuple[Ints, Ints, Floats]:
    """For each row: how many figures it has, how many of them are sums, and the evidence."""
    filled = agreeing = evidence = np.zeros(1, dtype=int)
    for column in columns:
        agrees, weight = column.weigh(rows, starts, shares)
        filled, agreeing, evidence = filled + (column.values(rows) != 0), agreeing + agrees, evidence + weight
    return filled, agreeing, evidence


def weigh_labelled(columns: Sequence[Figures], rows: Ints, breaks: Ints, averages: Mask) -> tuple[Mask, Floats]:
    """Whether each of `rows` sums or averages a block that starts at the top, at a break or after another of them."""
    starts = [np.zeros_like(rows)]
    for edges in (np.append(0, breaks), np.append(0, rows + 1)):
        nearest = np.searchsorted(edges, rows)
        starts += [edges[np.maximum(nearest - back, 0)] for back in (1, 2, 3)]
    shares = np.where(averages, np.maximum(rows - starts, 1), 1) if averages.any() else 1
    filled, agreeing, evidence = _weigh(columns, rows, np.array(starts), shares)
    adds_up = (agreeing >= np.maximum(filled, 1)) | (evidence > _ENOUGH_ALONE)
    adds_up |= (2 * agreeing >= filled) & (evidence > _ENOUGH_FOR_HALF) & ~averages
    return np.logical_or.reduce(adds_up), (evidence * adds_up).max(axis=0)


def find_unlabelled(columns: Sequence[Figures], gappy: Mask) -> list[int]:
    """The sums that close block after block from the top, or else the last row if it is the sum of all."""
    rows = len(gappy)
    found: list[int] = []
    evidence = 0.0
    while len(found) < 20 + evidence and (link := _next_link(columns, gappy, found[-1] + 1 if found else 0)):
        found.append(link[0])
        evidence += link[1]
    if found and evidence >= (_needed(gappy[found]) if found[-1] >= rows - 3 else _NEEDED_MID_TABLE):
        return found
    if not any(each.last_could_be_their_sum() for each in columns):
        return []
    last = _best_sum(columns, gappy, np.array([rows - 1]))
    return [rows - 1] if last and last[1] >= _needed(gappy[-1:]) else []


def _needed(gappy: Mask) -> int:
    return _NEEDED_WITH_GAP if gappy.all() else _NEEDED_WITHOUT


def _next_link(columns: Sequence[Figures], gappy: Mask, after: int) -> tuple[int, float] | None:
    """The row that closes the next block. Totals of a higher level may have to be stepped over first."""
    for length in _BLOCK_LENGTHS:
        for start in range(after, min(after + 3 if after else 1, len(gappy) - 1)):
            block = slice(start, start + length)
            rows = np.arange(1, len(gappy[block]))
            if best := _best_sum([column.take(block) for column in columns], gappy[block], rows):
                return start + best[0], best[1]
    return None


def _best_sum(columns: Sequence[Figures], gappy: Mask, rows: Ints) -> tuple[int, float] | None:
    """Which of `rows` is most surely the sum of all above it. A row without gaps needs two sums."""
    filled, agreeing, evidence = _weigh(columns, rows, np.zeros(1, dtype=int))
    enough = (2 * agreeing >= filled) & (agreeing >= np.where(gappy[rows], 1, 2))
    enough &= (evidence > 0) | (agreeing == filled)
    best = int(np.where(enough, evidence, -1).argmax())
    return (int(rows[best]), float(evidence[best])) if enough[best] else None
