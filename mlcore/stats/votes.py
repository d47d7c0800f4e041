"""Nearest neighbours on a table, where many rows can be equally near: all those tied at the last distance vote.

Points are (rows, dimensions), and classes are integer codes from 0. A level vote goes to the class whose voters are
nearer, and failing that to the one that is commoner overall.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from mlcore.arrays import Floats, Ints

_SAME = 1e-9  # distances this close, as a share, differ only by rounding
_COUNTS_AT_ONCE = 1_000_000


def _distinct(points: Floats) -> tuple[Floats, Ints]:
    """The different points, and which of them each row is."""
    rows = np.ascontiguousarray(points + 0.0).view(np.dtype((np.void, 8 * points.shape[1]))).ravel()
    _, first, places = np.unique(rows, return_index=True, return_inverse=True)
    return points[first], places


class Tally(NamedTuple):
    """Each is (points, ks)."""

    winners: Ints
    for_winner: Ints
    for_last: Ints  # the votes for the class with the highest code
    voters: Ints


class Voters:
    """Known rows at the same point are stored once, with a count for each class."""

    def __init__(self, points: Floats, labels: Ints, classes: int) -> None:
        spots, places = _distinct(points)
        self._tree = KDTree(spots)
        self._counts = np.bincount(places * classes + labels, minlength=len(spots) * classes).reshape(-1, classes)
        self._sizes, self._overall = self._counts.sum(axis=1), self._counts.sum(axis=0)

    def vote(self, points: Floats, ks: Ints) -> Tally:
        asked, places = _distinct(points)
        found = np.empty((4, len(asked), len(ks)), dtype=np.int32)
        ks = np.minimum(ks, self._sizes.sum())
        for which, spots, ends in self._nearest(asked, int(ks.max())):
            cases, width = np.arange(len(which))[:, None], spots.shape[1]
            totals, voters = self._counts[spots].cumsum(axis=1), self._sizes[spots].cumsum(axis=1)
            # Each K reaches one spot, and then runs on to the end of that spot's tie.
            tie_ends = np.minimum.accumulate(np.where(ends, np.arange(width), width - 1)[:, ::-1], axis=1)[:, ::-1]
            step = int(self._sizes.sum()) + 1
            reached = np.searchsorted((voters + step * cases).ravel(), ks + step * cases) - width * cases
            last = tie_ends[cases, reached]
            counts, nearness = totals[cases, last], (totals * ends[:, :, None]).cumsum(axis=1)[cases, last]
            level = counts == counts.max(axis=2, keepdims=True)
            winners = np.where(level, nearness + self._overall / step, -1).argmax(axis=2)
            found[:, which] = winners, totals[cases, last, winners], totals[cases, last, -1], voters[cases, last]
        return Tally(*found[:, places])

    def _nearest(self, points: Floats, most: int) -> Iterator[tuple[Ints, Ints, np.ndarray]]:
        """For some points at a time: which they are, their nearest spots, and where each tie among those ends."""
        waiting, width = np.arange(len(points)), most + 1
        while len(waiting):
            width, unfinished = min(width, self._tree.n), []
            pieces = 1 + len(waiting) * max(width, most) * len(self._overall) // _COUNTS_AT_ONCE
            for which in np.array_split(waiting, min(pieces, len(waiting))):
                distances, spots = (np.reshape(each, (-1, width)) for each in self._tree.query(points[which], width))
                ends = np.full(distances.shape, width == self._tree.n)
                ends[:, :-1] = distances[:, 1:] > distances[:, :-1] * (1 + _SAME)
                enough = self._sizes[spots].cumsum(axis=1) >= most
                done = (ends & enough).any(axis=1)
                unfinished.append(which[~done])
                yield which[done], spots[done], ends[done]
            waiting, width = np.concatenate(unfinished), 4 * width
