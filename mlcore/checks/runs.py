"""Do the residuals come in runs, too high for a stretch and then too low, when the rows are put in some order?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks.findings import ALPHA
from mlcore.models.model import Scored
from mlcore.stats import evidence
from mlcore.table import Column

_HALF_WAVES = (4, 6, 9, 13, 19, 28, 42, 64, 96)  # the most in each smooth version of the residuals
_ROWS_A_HALF_WAVE = 4
_FEWEST_ROWS = 36
_LEAST_CUT = 0.1  # of the typical miss


@dataclass(frozen=True, eq=False)
class Runs:
    column: Column
    rows: Ints  # in the column's order
    smooth: Floats  # the local level of their residuals
    cut: float  # the share of the typical miss that following it would save, on rows left out in turn


def find_runs(scored: Scored, columns: Sequence[Column]) -> Runs | None:
    """Along the column where they matter most, if they are beyond luck and large enough."""
    if scored.exact or scored.residuals_are_rounding:
        return None
    found = (_runs_along(scored, column, len(columns)) for column in columns)
    return max(filter(None, found), key=lambda runs: runs.cut, default=None)


def _runs_along(scored: Scored, column: Column, comparisons: int) -> Runs | None:
    # Shuffled first, or a file sorted by its outcome would show runs wherever the column has ties.
    rows = np.random.default_rng(0).permutation(np.flatnonzero(column.known))
    rows = rows[np.argsort(column.values[rows], kind="stable")]
    options = [half_waves for half_waves in _HALF_WAVES if _ROWS_A_HALF_WAVE * half_waves <= len(rows)]
    residuals, effect = scored.residuals[rows], scored.design_effect(column.values)
    if len(rows) < _FEWEST_ROWS or not np.ptp(residuals) or _p_value(residuals, options, effect) * comparisons >= ALPHA:
        return None
    # Where the spread grows, the wide end tilts the line by luck, and the narrow end then misses all on one side.
    if _p_value((scored.huber.residuals / scored.huber.spreads)[rows], options, effect) * comparisons >= ALPHA:
        return None
    cosines, found = _cosines(residuals), []
    # From the middle miss, so that a lopsided spread does not pass for a gain.
    now = np.abs(residuals - np.median(residuals)).mean()
    for half_waves in options:
        smooth = np.fft.irfft(cosines[: half_waves + 1], 2 * len(rows))[: len(rows)]
        left = np.abs(residuals - smooth).mean() / (1 - half_waves / len(rows))  # as if each row were left out in turn
        found.append(Runs(column, rows, smooth, float(1 - left / now)))
    best = max(found, key=lambda runs: runs.cut)
    return best if best.cut >= _LEAST_CUT else None


def _p_value(residuals: Floats, options: Sequence[int], design_effect: float) -> float:
    """The p-value for slow waves accounting for so much of the residuals."""
    rows = len(residuals)
    shares = np.cumsum(np.abs(_cosines(evidence.normal_scores(residuals))[: options[-1] + 1]) ** 2) / (2 * rows**2)
    shares /= design_effect
    return len(options) * min(
        evidence.f_test_p(shares[half_waves], half_waves, rows - half_waves - 1) for half_waves in options
    )


def _cosines(values: Floats) -> np.ndarray:
    """The values as a sum of ever faster half-waves. Mirroring keeps one end from being joined to the other."""
    return np.fft.rfft(np.concatenate([values, values[::-1]]))
