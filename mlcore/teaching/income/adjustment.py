"""The slope of one input among cases that are alike in other ways."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import fit_linear
from mlcore.teaching.examples import Examples


@dataclass(frozen=True)
class AdjustedSlope:
    slope: float
    standard_error: float
    partial_residuals: Examples  # each outcome as if its other inputs were average; its own straight line has `slope`

    @property
    def margin(self) -> float:
        """Two standard errors: about a 95% range, given some dozens of rows."""
        return 2 * self.standard_error

    @property
    def insignificant(self) -> bool:
        return abs(self.slope) <= self.margin


def adjust_for(cases: Examples, others: Sequence[Floats]) -> AdjustedSlope:
    """Fit the input together with `others`, leaving out rows where any of them is NaN."""
    inputs = np.column_stack([cases.x, *others])
    known = ~np.isnan(inputs).any(axis=1)
    inputs, y = inputs[known], cases.y[known]
    fit = fit_linear(inputs, y)
    partial_residuals = Examples(inputs[:, 0], y - (inputs - fit.centre)[:, 1:] @ fit.weights[1:])
    return AdjustedSlope(float(fit.weights[0]), float(fit.standard_errors[0]), partial_residuals)
