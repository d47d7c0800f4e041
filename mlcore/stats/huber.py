"""Huber's robust regression, with the spread of the residuals at each row."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.spread import Spread, fit_weighted

_HUBER = 1.5


@dataclass(frozen=True, eq=False)
class HuberFit:
    residuals: Floats
    spreads: Floats  # of each residual, up to one factor


def robust_scale(residuals: Floats) -> float:
    """A standard deviation that ignores the largest fifth."""
    return float(np.quantile(np.abs(residuals), 0.8) / 1.28 or np.abs(residuals).mean()) + 1e-300


def fit_huber(basis: Floats, target: Floats, ols_residuals: Floats) -> HuberFit:
    """Huber's fit, with each row weighted by the spread at its place on the line."""
    residuals = ols_residuals
    spreads: Floats = np.ones(len(target))
    for turn in range(5):
        if turn in (1, 3):
            fitted = target - residuals
            spreads = Spread.learn(fitted, residuals, worth=2)(fitted)
        scaled = np.abs(residuals) / spreads
        discounted = spreads * np.sqrt(np.maximum(scaled / (_HUBER * robust_scale(scaled)), 1))
        residuals = ols_residuals - basis @ fit_weighted(basis, ols_residuals, discounted)
    return HuberFit(residuals, spreads)
