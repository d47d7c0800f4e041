"""Do the misses come in runs, too high for a stretch and then too low, when the rows are put in some order?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks.findings import ALPHA
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.table import Column

_SWINGS = (4, 6, 9, 13, 19, 28, 42, 64, 96)  # the most half-waves that each smooth version of the misses may have
_ROWS_A_SWING = 4
_FEWEST_ROWS = 36
_LEAST_CUT = 0.1  # of the typical miss


@dataclass(frozen=True, eq=False)
class Runs:
    column: Column
    rows: Ints  # in the column's order
    smooth: Floats  # the local level of their misses
    cut: float  # the share of the typical miss that following it would save, on rows left out in turn


def find_runs(line: Line, columns: Sequence[Column]) -> Runs | None:
    """Along the column where they matter most, if they are beyond luck and large enough."""
    if line.exact or line.residuals_are_rounding:
        return None
    found = (_runs_along(line, column, len(columns)) for column in columns)
    return max(filter(None, found), key=lambda runs: runs.cut, default=None)


def _runs_along(line: Line, column: Column, tries: int) -> Runs | None:
    # Shuffled first, or a file sorted by its outcome would show runs wherever the column has ties.
    rows = np.random.default_rng(0).permutation(np.flatnonzero(column.known))
    rows = rows[np.argsort(column.values[rows], kind="stable")]
    options = [swings for swings in _SWINGS if _ROWS_A_SWING * swings <= len(rows)]
    misses = line.residuals[rows]
    if len(rows) < _FEWEST_ROWS or not np.ptp(misses) or _luck(misses, options) * tries >= ALPHA:
        return None
    # Where the spread grows, the wide end tilts the line by luck, and the narrow end then misses all on one side.
    if _luck((line.huber.residuals / line.huber.spreads)[rows], options) * tries >= ALPHA:
        return None
    cosines, found = _cosines(misses), []
    # From the middle miss, so that a lopsided spread does not pass for a gain.
    now = np.abs(misses - np.median(misses)).mean()
    for swings in options:
        smooth = np.fft.irfft(cosines[: swings + 1], 2 * len(rows))[: len(rows)]
        left = np.abs(misses - smooth).mean() / (1 - swings / len(rows))  # as if each row were left out in turn
        found.append(Runs(column, rows, smooth, float(1 - left / now)))
    best = max(found, key=lambda runs: runs.cut)
    return best if best.cut >= _LEAST_CUT else None


def _luck(misses: Floats, options: Sequence[int]) -> float:
    """The chance that slow waves would account for so much of the misses, were they in no order."""
    rows = len(misses)
    shares = np.cumsum(np.abs(_cosines(evidence.normal_scores(misses))[: options[-1] + 1]) ** 2) / (2 * rows**2)
    return len(options) * min(evidence.f_test_p(shares[swings], swings, rows - swings - 1) for swings in options)


def _cosines(values: Floats) -> np.ndarray:
    """The values as a sum of ever faster half-waves. Mirroring keeps one end from being joined to the other."""
    return np.fft.rfft(np.concatenate([values, values[::-1]]))
