"""Where the data reaches, and so where a prediction is only a guess."""

import math
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.least_squares import fit_linear

_EXACT = 1e-5  # of the variance, which rounding may leave
_GAP_SHARE = 0.25  # of the whole range
_GAP_MARGIN = 0.1  # of the gap, at each edge, still counts as near the data
_MARGIN = 1.15  # how much stranger than the strangest known case counts as never seen
_MOST_FOR_NEIGHBOURS = 4  # with more inputs, every case is far from its neighbours


@dataclass(frozen=True)
class Reach:
    """The range of one numeric input, and the wide empty stretches inside it."""

    low: float
    high: float
    gaps: tuple[tuple[float, float], ...] = ()

    @classmethod
    def of(cls, values: Floats, *, logged: bool = False) -> "Reach":
        """With `logged`, gaps are judged on a scale of logarithms."""
        if logged:
            gaps = tuple((math.exp(start), math.exp(end)) for start, end in cls.of(np.log(values)).gaps)
            return cls(float(values.min()), float(values.max()), gaps)
        ordered = np.sort(values)
        low, high = float(ordered[0]), float(ordered[-1])
        steps = np.diff(ordered)
        # Among few rows, wide gaps arise by chance.
        wide = steps > (high - low) * max(_GAP_SHARE, 4 / len(ordered))
        starts, widths = ordered[:-1][wide], steps[wide]
        edges = zip(starts + _GAP_MARGIN * widths, starts + (1 - _GAP_MARGIN) * widths, strict=True)
        return cls(low, high, tuple((float(start), float(end)) for start, end in edges))

    def outside(self, values: Floats) -> Mask:
        return (values < self.low) | (values > self.high)

    def in_gap(self, values: Floats) -> Mask:
        inside = np.zeros(np.shape(values), dtype=bool)
        for start, end in self.gaps:
            inside |= (values > start) & (values < end)
        return inside


class NormalScores:
    """Where values stand among the known ones, on a bell-shaped scale that tames long tails."""

    def __init__(self, known: Floats) -> None:
        from mlcore.stats.evidence import normal_scores  # slow to import, and not needed for one input

        self._values, first = np.unique(known, return_index=True)
        self._scores = normal_scores(known)[first]

    def __call__(self, values: Floats) -> Floats:
        return np.asarray(np.interp(values, self._values, self._scores))


class Cloud:
    """Known amounts (rows, inputs) as a cloud of points, which a new combination of them may lie outside.

    With `dummies` for the rows' labels, each amount is measured from the usual for its labels. The cloud's shape is
    learned from the rows in `sample`, and its edge from them all.
    """

    def __init__(self, amounts: Floats, dummies: Floats | None = None, sample: Ints | slice = slice(None)) -> None:
        dummies = _or_none(dummies, amounts)
        known = amounts[sample].T
        self._scales = [NormalScores(each) for each in known]
        self._usual = [
            fit_linear(dummies[sample], scale(each)) for scale, each in zip(self._scales, known, strict=True)
        ]
        residuals = self._residuals(amounts, dummies)
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(residuals[sample].T)))
        self._whitener = axes / np.sqrt(np.maximum(variances, 1e-4))
        points = residuals @ self._whitener
        self._radius = _MARGIN * np.linalg.norm(points, axis=1).max()  # a Mahalanobis distance
        self._identities = _Identities(amounts, sample)
        self._neighbours = None
        if 1 < len(known) <= _MOST_FOR_NEIGHBOURS:
            from mlcore.stats.neighbours import Neighbours  # slow to import, and not needed for one input

            self._neighbours = Neighbours(points[sample], np.zeros(known.shape[1], dtype=int))
            self._gap = max(_MARGIN * self._neighbours.widest_gap(), 1.0)

    def _residuals(self, amounts: Floats, dummies: Floats) -> Floats:
        inputs = zip(self._scales, self._usual, amounts.T, strict=True)
        return np.column_stack([scale(each) - usual.predict(dummies) for scale, usual, each in inputs])

    def excludes(self, amounts: Floats, dummies: Floats | None = None) -> Mask:
        points = self._residuals(amounts, _or_none(dummies, amounts)) @ self._whitener
        outside = (np.linalg.norm(points, axis=1) > self._radius) | self._identities.broken_by(amounts)
        if self._neighbours:
            outside |= self._neighbours.poll(points, 1).distances[:, 0] > self._gap
        return np.asarray(outside)


class _Identities:
    """Sums of the amounts that are the same in every known row, as parts less their total are. Ranks blur them."""

    def __init__(self, amounts: Floats, sample: Ints | slice) -> None:
        known = amounts[sample]
        self._centre, scales = known.mean(axis=0), known.std(axis=0)
        scales = np.where(scales > 0, scales, np.inf)
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(((known - self._centre) / scales).T)))
        self._axes = axes[:, (variances < _EXACT) & (len(known) > 2 * len(scales))] / scales[:, None]
        self._slack = 2 * self._off(amounts).max(axis=0) + 1e-6

    def _off(self, amounts: Floats) -> Floats:
        return np.abs((amounts - self._centre) @ self._axes)

    def broken_by(self, amounts: Floats) -> Mask:
        return np.asarray((self._off(amounts) > self._slack).any(axis=1))


def _or_none(dummies: Floats | None, amounts: Floats) -> Floats:
    return np.zeros((len(amounts), 1)) if dummies is None else dummies
