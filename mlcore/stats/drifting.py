"""Regression whose weights drift over time, so that recent rows count most: a Kalman filter.

How fast they drift is not known, so every speed on a grid is followed at once, and each is trusted as far as it has
foreseen the rows so far. The weights after a row therefore owe nothing to any later row.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Mask

# Variances added at each step, as multiples of the noise in one row.
_LEVEL = (0, 0.02, 0.1, 0.4, 1.5, 8)
_SLOPE = (0, 1e-4, 3e-3)
_SEASON = (0, 0.003, 0.015, 0.06, 0.3)
_UNKNOWN = 1e7  # the variance of a weight before any row is seen


@dataclass(frozen=True)
class Drift:
    weights: Floats  # (rows, 2 + columns): after each row, the level at that step, the slope, and one for each column
    cost: Floats  # (rows,): −2 × the log-likelihood of the rows so far, to compare scales of the outcome
    counted: Floats  # (rows,): 1 for a row that the earlier ones could foresee, else 0


def follow(steps: Floats, columns: Floats, y: Floats, seasonal: Mask, log_stretch: Floats | None = None) -> Drift:
    """`y ≈ level + slope × steps since + columns @ weights`, for rows in order of `steps`.

    The level, the slope and the `seasonal` columns' weights drift. `log_stretch` is the logarithm of how fast `y` moves
    with the outcome at each row, if it is a transform of it.
    """
    speeds = np.array(list(itertools.product(_LEVEL, _SLOPE, _SEASON)))
    size = 2 + columns.shape[1]
    wander = np.column_stack([speeds[:, :2], np.outer(speeds[:, 2], seasonal)])
    weights, covariance = np.zeros((len(speeds), size)), np.tile(_UNKNOWN * np.eye(size), (len(speeds), 1, 1))
    weights[:, 0] = y[0]
    diagonal, history = np.arange(size), np.empty((len(y), size))
    squares, log_variances, rows = np.full(len(speeds), 1e-200), np.zeros(len(speeds)), 0.0
    cost, counted = np.zeros(len(y)), np.zeros(len(y))
    design = np.column_stack([np.ones(len(y)), np.zeros(len(y)), columns])
    for row, (gap, x) in enumerate(zip(np.diff(steps, prepend=steps[0]), design, strict=True)):
        weights[:, 0] += gap * weights[:, 1]
        covariance[:, 0] += gap * covariance[:, 1]
        covariance[:, :, 0] += gap * covariance[:, :, 1]
        covariance[:, diagonal, diagonal] += gap * wander
        pull = covariance @ x
        variance, miss = pull @ x + 1, y[row] - weights @ x
        gain = pull / variance[:, None]
        weights += gain * miss[:, None]
        covariance -= gain[:, :, None] * pull[:, None, :]
        if variance[0] < 1e-3 * _UNKNOWN:
            stretch = 0 if log_stretch is None else 2 * log_stretch[row]
            squares = squares + miss**2 / variance
            log_variances += np.log(variance) - stretch
            rows, counted[row] = rows + 1, 1
        costs = rows * np.log(squares) + log_variances
        cost[row] = costs.min()
        trust = np.exp((cost[row] - costs) / 2)
        history[row] = trust @ weights / trust.sum()
    return Drift(history, cost, counted)
