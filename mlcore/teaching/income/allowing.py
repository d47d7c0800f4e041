"""The slope of one input among cases that are alike in other ways."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import fit_linear
from mlcore.teaching.income.samples import Sample


@dataclass(frozen=True)
class Allowed:
    slope: float
    standard_error: float
    levelled: Sample  # each outcome as if its other inputs were average; its own straight line has `slope`

    @property
    def margin(self) -> float:
        """Two standard errors: about a 95% range, given some dozens of rows."""
        return 2 * self.standard_error

    @property
    def within_noise(self) -> bool:
        return abs(self.slope) <= self.margin


def allow_for(cases: Sample, others: Sequence[Floats]) -> Allowed:
    """Fit the input together with `others`, leaving out rows where any of them is NaN."""
    inputs = np.column_stack([cases.x, *others])
    known = ~np.isnan(inputs).any(axis=1)
    inputs, y = inputs[known], cases.y[known]
    fit = fit_linear(inputs, y)
    levelled = Sample(inputs[:, 0], y - (inputs - fit.centre)[:, 1:] @ fit.weights[1:])
    return Allowed(float(fit.weights[0]), float(fit.standard_errors[0]), levelled)
