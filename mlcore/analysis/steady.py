"""A version of the line that wild rows cannot pull, with the size of miss to expect at each row."""

from dataclasses import dataclass

import numpy as np

from mlcore.analysis.spread import Spread, fit_weighted
from mlcore.arrays import Floats

_HUBER = 1.5


@dataclass(frozen=True, eq=False)
class Steady:
    misses: Floats
    spreads: Floats  # of each miss, up to one factor


def typical_size(misses: Floats) -> float:
    """A standard deviation that ignores the largest fifth."""
    return float(np.quantile(np.abs(misses), 0.8) / 1.28 or np.abs(misses).mean()) + 1e-300


def steady_fit(basis: Floats, target: Floats, plain_misses: Floats) -> Steady:
    """Huber's fit, with each row weighted by the spread at its place on the line."""
    misses = plain_misses
    spreads: Floats = np.ones(len(target))
    for turn in range(5):
        if turn in (1, 3):
            fitted = target - misses
            spreads = Spread.learn(fitted, misses, worth=2)(fitted)
        scaled = np.abs(misses) / spreads
        discounted = spreads * np.sqrt(np.maximum(scaled / (_HUBER * typical_size(scaled)), 1))
        misses = plain_misses - basis @ fit_weighted(basis, plain_misses, discounted)
    return Steady(misses, spreads)
