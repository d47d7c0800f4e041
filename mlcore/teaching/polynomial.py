"""The exact best weighted sum of chosen inputs, of which the main one may be raised to powers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.extrapolation import Reach
from mlcore.stats.least_squares import LinearFit, Powers, fit_linear
from mlcore.teaching.examples import Examples


@dataclass(frozen=True)
class Polynomial:
    training: Examples
    columns: tuple[int, ...]
    powers: Powers
    least_squares: LinearFit
    weights: Floats
    level: float  # the prediction at the centre of the training examples

    @property
    def degree(self) -> int:
        return self.powers.degree if 0 in self.columns else 0

    def predict(self, inputs: Floats) -> Floats:
        return self.level + (design(inputs, self.columns, self.powers) - self.least_squares.centre) @ self.weights

    def __call__(self, x: Floats, case: Floats | None = None) -> Floats:
        """Predictions as the main input runs through `x`, with the others as in `case` or at their means."""
        inputs = np.tile(self.training.inputs.mean(axis=0) if case is None else case, (len(x), 1))
        inputs[:, 0] = x
        return self.predict(inputs)

    def at(self, case: Floats | float) -> float:
        return float(self.training.tidy(self.predict(np.atleast_2d(case)))[0])

    def residuals(self, examples: Examples) -> Floats:
        """Each outcome less its prediction."""
        return examples.tidy(examples.y - self.predict(examples.inputs))

    def mean_absolute_error(self, examples: Examples) -> float:
        return float(np.abs(self.residuals(examples)).mean())

    @property
    def terms(self) -> list[tuple[int, int]]:
        """The column and the power behind each weight."""
        return [(column, power) for column in self.columns for power in range(1, 2 if column else self.degree + 1)]

    @property
    def coefficients(self) -> Floats:
        """The intercept and then the weight on each of `terms`, in the inputs' own units."""
        weights = self.training.tidy(self.weights)
        intercept = self.level - self.least_squares.centre @ weights
        if self.degree:
            curve = self.powers.unscale(weights[: self.degree])
            weights[: self.degree], intercept = curve[1:], intercept + curve[0]
        return np.append(self.training.tidy(intercept), weights)

    def basis(self, x: Floats) -> Floats:
        """x, 1, and the higher powers made orthogonal to both, so that a curve has a slope and a height of its own."""
        return np.column_stack([x, np.ones(len(x)), self.least_squares.whiten(self.powers(x))[:, 1:]])

    def reach(self, column: int = 0) -> Reach:
        return Reach.of(self.training.inputs[:, column])


def design(inputs: Floats, columns: Sequence[int], powers: Powers) -> Floats:
    blocks = [inputs[:, [column]] if column else powers(inputs[:, 0]) for column in columns]
    return np.hstack([np.empty((len(inputs), 0)), *blocks])


def fit_polynomial(
    training: Examples, degree: int = 1, *, columns: Sequence[int] = (0,), quantile: float | None = None
) -> Polynomial:
    """By least squares, or by quantile regression. `degree` is lowered to the most that the examples can settle."""
    degree = max(1, min(degree, len(np.unique(training.x)) - 1))
    columns, powers = tuple(sorted(columns)), Powers.spanning(training.x, degree)
    features = design(training.inputs, columns, powers)
    linear = fit_linear(features, training.y)
    if quantile is None:
        return Polynomial(training, columns, powers, linear, linear.weights, linear.level)
    best = quantile_regression(np.column_stack([np.ones(len(training)), linear.whiten(features)]), training.y, quantile)
    return Polynomial(training, columns, powers, linear, linear.whitener @ best[1:], float(best[0]))


def quantile_regression(features: Floats, y: Floats, quantile: float) -> Floats:
    """The weights, which are the multipliers of the dual linear programme. If several tie, it returns one of them."""
    from scipy.optimize import linprog  # slow to import, and least squares does without it

    size, zeros = np.abs(y).max() or 1, np.zeros(features.shape[1])
    dual = linprog(-y / size, A_eq=features.T, b_eq=zeros, bounds=(quantile - 1, quantile), options={"presolve": False})
    return np.asarray(-size * dual.eqlin.marginals)
