"""Regression whose weights drift over time, so that recent rows count most: a Kalman filter.

How fast they drift is not known, so every speed on a grid is followed at once, and each is trusted as far as it has
foreseen recent rows. The weights after a row therefore owe nothing to any later row.
"""

import itertools

import numpy as np

from mlcore.arrays import Floats, Mask

# Variances added at each step, as multiples of the noise in one row.
_LEVEL = (0, 0.02, 0.1, 0.4, 1.5, 8)
_SLOPE = (0, 1e-4, 3e-3)
_SEASON = (0, 0.003, 0.015, 0.06, 0.3)
_MEMORY = 0.97  # of the evidence for a speed, from one row to the next: series change their ways
_UNKNOWN = 1e7  # the variance of a weight before any row is seen


def follow(steps: Floats, columns: Floats, y: Floats, seasonal: Mask) -> tuple[Floats, Floats]:
    """`y ≈ level + slope × steps since + columns @ weights`, for rows in order of `steps`.

    The level, the slope and the `seasonal` columns' weights drift. Returns (rows, 2 + columns): after each row, the
    level at that step, the slope, and a weight for each column. Also the covariance of the last of them.
    """
    speeds = np.array(list(itertools.product(_LEVEL, _SLOPE, _SEASON)))
    size = 2 + columns.shape[1]
    wander = np.column_stack([speeds[:, :2], np.outer(speeds[:, 2], seasonal)])
    weights, covariance = np.zeros((len(speeds), size)), np.tile(_UNKNOWN * np.eye(size), (len(speeds), 1, 1))
    weights[:, 0] = y[0]
    diagonal, history = np.arange(size), np.empty((len(y), size))
    squares, log_variances, rows = np.full(len(speeds), 1e-200), np.zeros(len(speeds)), 0.0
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
        if variance[0] < 1e-3 * _UNKNOWN:  # the earlier rows could foresee this one
            squares = _MEMORY * squares + miss**2 / variance
            log_variances = _MEMORY * log_variances + np.log(variance)
            rows = _MEMORY * rows + 1
        costs = rows * np.log(squares) + log_variances
        trust = np.exp((costs.min() - costs) / 2)
        trust /= trust.sum()
        history[row] = trust @ weights
    apart = weights - history[-1]
    return history, np.tensordot(trust * squares / max(rows, 1), covariance, 1) + (apart.T * trust) @ apart
