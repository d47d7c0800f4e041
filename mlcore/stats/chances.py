"""Scoring chances against what happened: how well they rank, and whether they come true.

`happened` holds ones and zeros, or is a mask.
"""

from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.rates import Rate

_MOST_BANDS = 10
_ROWS_A_BAND = 25


def brier(happened: Floats | Mask, chances: Floats | float) -> float:
    """The mean squared miss of the chances."""
    return float(np.mean((np.asarray(happened, dtype=float) - chances) ** 2))


@dataclass(frozen=True)
class Ranking:
    """The AUC: how often a case with the event scores above one without, ties counted half. NaN without both."""

    auc: float
    standard_error: float  # DeLong's
    events: int
    others: int

    @classmethod
    def of(cls, happened: Floats | Mask, scores: Floats) -> "Ranking":
        yes, no = np.sort(scores[happened == 1]), np.sort(scores[happened == 0])
        if not len(yes) or not len(no):
            return cls(np.nan, np.nan, len(yes), len(no))
        above, below = _placements(yes, no), _placements(no, yes)
        variance = sum(each.var() / max(len(each) - 1, 1) for each in (above, below))
        return cls(float(above.mean()), float(np.sqrt(variance)), len(yes), len(no))

    @classmethod
    def within(cls, folds: Ints, happened: Floats | Mask, scores: Floats) -> "Ranking":
        """From pairs in the same fold. Across folds, a row's own absence from its fit would count against it."""
        pooled = cls.of(happened, scores)
        each = [cls.of(happened[folds == fold], scores[folds == fold]) for fold in np.unique(folds)]
        pairs = np.array([one.events * one.others for one in each])
        aucs = np.nan_to_num([one.auc for one in each])
        return replace(pooled, auc=float(pairs @ aucs / pairs.sum())) if pairs.any() else pooled

    @property
    def interval(self) -> tuple[float, float]:
        """95%: Wilson's, for as many cases as the standard error implies. A perfect ranking still has a margin."""
        if not self.events or not self.others:
            return 0.0, 1.0
        fewer = min(self.events, self.others)
        spread = self.auc * (1 - self.auc)
        cases = spread / self.standard_error**2 if spread and self.standard_error else fewer
        cases = min(cases, 3 * fewer)  # all that even a useless score is worth
        middle, reach = cases * self.auc + 1.92, 1.96 * np.sqrt(cases * spread + 0.96)
        return max(0.0, float(middle - reach) / (cases + 3.84)), min(1.0, float(middle + reach) / (cases + 3.84))


def _placements(scores: Floats, among: Floats) -> Floats:
    """The share of sorted `among` that each score beats."""
    return (np.searchsorted(among, scores, "left") + np.searchsorted(among, scores, "right")) / (2 * len(among))


def auc(happened: Floats | Mask, scores: Floats) -> float:
    return Ranking.of(happened, scores).auc


@dataclass(frozen=True)
class Band:
    """Cases with similar scores, and how often the event happened to them."""

    low: float
    high: float
    mean: float
    happened: Rate

    @property
    def surprise(self) -> float:
        """For chances, its part of a chi-squared. One stray event among tiny chances counts for little."""
        expected = self.mean * self.happened.total
        return float((self.happened.cases - expected) ** 2 / (expected * (1 - self.mean) + 1))


def bands(happened: Floats | Mask, scores: Floats, most: int | None = None, *, by: Floats | None = None) -> list[Band]:
    """For a calibration picture: up to `most` bands of about equal size, lowest first. Ties stay together.

    With `by`, a weight for each row, the bands hold equal shares of that instead.
    """
    most = most or int(np.clip(len(scores) // _ROWS_A_BAND, 2, _MOST_BANDS))
    order = np.argsort(scores)
    scores, events = scores[order], np.asarray(happened, dtype=float)[order]
    starts = np.flatnonzero(np.append(True, scores[1:] > scores[:-1]))
    if len(starts) > most:
        running = np.arange(1.0, len(scores) + 1) if by is None else np.cumsum(by[order])
        cuts = np.searchsorted(running, running[-1] * np.arange(most) / most, "right")
        starts = np.unique(np.searchsorted(scores, scores[np.append(0, cuts[1:]).clip(max=len(scores) - 1)]))
    return [
        Band(
            float(scores[start]),
            float(scores[end - 1]),
            float(scores[start:end].mean()),
            Rate(int(events[start:end].sum()), int(end - start)),
        )
        for start, end in zip(starts, [*starts[1:], len(scores)], strict=True)
    ]


def rows_and_evidence(chances: Floats) -> Floats:
    """For `bands`. Half go by rows and half by evidence, or a rare event's whole rise would fall in one."""
    evidence = chances * (1 - chances) + 1e-12
    return 1 + evidence / evidence.mean()


def calibration_bands(happened: Floats | Mask, chances: Floats) -> list[Band]:
    return bands(happened, chances, by=rows_and_evidence(chances))
