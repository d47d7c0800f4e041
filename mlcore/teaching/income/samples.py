"""Comparing one sample with another."""

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.polynomial import Polynomial


def grown(cases: Examples, rate: float, years: float) -> Examples:
    """The same cases after every outcome has changed by the share `rate` each year."""
    return Examples(cases.inputs, cases.y * (1 + rate) ** years)


def bias(curve: Polynomial, cases: Examples) -> float:
    """How far the curve's predictions for these cases are too high, on average."""
    return -float(curve.residuals(cases).mean())


def probability_of_superiority(first: Floats, second: Floats) -> float:
    """Of all pairs with one value from each, the share in which the first is strictly larger."""
    return float(np.searchsorted(np.sort(second), first, side="left").mean() / len(second))
