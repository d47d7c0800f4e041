"""The simplest model: each input times its weight, added up. With one input it is a line through zero."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.descent import History, descend

Weights = Sequence[float] | Floats


@dataclass(frozen=True)
class Examples:
    """The methods that return arrays take one set of weights, or a row for each of several."""

    inputs: Floats  # (rows, inputs)
    actual: Floats

    def predict(self, weights: Weights) -> Floats:
        return np.asarray(weights, dtype=float) @ self.inputs.T

    def ss_residual(self, weights: Weights) -> Floats:
        return np.asarray(((self.predict(weights) - self.actual) ** 2).sum(axis=-1))

    def typical_miss(self, weights: Weights) -> float:
        return mean_absolute_error(self.actual, self.predict(weights))

    def best_weights(self) -> Floats:
        return fit_linear(self.inputs, self.actual, intercept=False).weights

    def walk(self, start: Weights, *, stride: float, steps: int) -> History:
        """Gradient descent on the squared misses.

        A `stride` of 1 reaches the valley's floor in one step down its steepest side. Between 1 and 2 it overshoots
        and still settles.
        """
        products, pull = self.inputs.T @ self.inputs, self.inputs.T @ self.actual
        return descend(
            lambda weights: float(self.ss_residual(weights)),
            lambda weights: 2 * (products @ weights - pull),
            start,
            rate=stride / (2 * float(np.linalg.eigvalsh(products)[-1])),
            steps=steps,
        )
