"""Splitting rows into seen and unseen, and scoring predictions."""

import numpy as np

from mlcore.arrays import Floats, Ints, Mask


def hold_back(rows: int, share: float, *, seed: int | None = 0) -> Mask:
    """True for the rows kept unseen: a seeded random choice, or with `seed=None` the last rows."""
    held = min(max(round(rows * share), int(share > 0)), rows - 1)
    unseen = np.zeros(rows, dtype=bool)
    if seed is None:
        unseen[rows - held :] = True
    else:
        unseen[np.random.default_rng(seed).choice(rows, held, replace=False, shuffle=False)] = True
    return unseen


def assign_folds(rows: int, folds: int = 5, *, seed: int = 0) -> Ints:
    """A fold number for each row: a seeded shuffle into piles of nearly equal size."""
    return np.random.default_rng(seed).permutation(rows) % folds


def mean_absolute_error(actual: Floats, predicted: Floats | float) -> float:
    """The mean absolute error: what "typical miss" means everywhere in Plainfit."""
    return float(np.mean(np.abs(actual - predicted)))


def r_squared(actual: Floats, predicted: Floats, *, guess: float | None = None) -> float:
    """The share of the squared misses of `guess` (by default the average) that the predictions remove."""
    total = float(np.sum((actual - (np.mean(actual) if guess is None else guess)) ** 2))
    return 1 - float(np.sum((actual - predicted) ** 2)) / total if total > 0 else 0.0
