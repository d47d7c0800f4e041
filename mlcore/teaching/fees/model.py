"""The exact best model for a cost: a weighted sum of chosen inputs, of which the first column may bend."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.extrapolation import Reach
from mlcore.stats.least_squares import LinearFit, Powers, fit_linear
from mlcore.teaching.fees.costs import Absolute, Cost
from mlcore.teaching.fees.least_absolute import least_absolute

_DUST = 1e-9  # of the largest outcome: anything smaller is the computer's rounding


@dataclass(frozen=True)
class Examples:
    inputs: Floats  # (rows, columns)
    y: Floats

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: slice) -> "Examples":
        return Examples(self.inputs[rows], self.y[rows])

    @property
    def x(self) -> Floats:
        """The main input, which charts put along the bottom."""
        return self.inputs[:, 0]

    def tidy(self, amounts: Floats) -> Floats:
        """Amounts in the outcome's units, with rounding dust swept to zero."""
        return np.where(np.abs(amounts) > _DUST * np.abs(self.y).max(), amounts, 0.0)


@dataclass(frozen=True)
class Terms:
    """What gets a weight: each chosen column, and the powers of column 0 if it is among them."""

    columns: tuple[int, ...]
    powers: Powers

    def __call__(self, inputs: Floats) -> Floats:
        blocks = [inputs[:, [column]] if column else self.powers(inputs[:, 0]) for column in self.columns]
        return np.hstack([np.empty((len(inputs), 0)), *blocks])

    @property
    def names(self) -> list[tuple[int, int]]:
        """The column and the power behind each weight."""
        powers = range(1, self.powers.degree + 1)
        return [(column, power) for column in self.columns for power in ([1] if column else powers)]


@dataclass(frozen=True)
class Model:
    training: Examples
    terms: Terms
    least_squares: LinearFit
    weights: Floats
    level: float  # the prediction at the centre of the training examples

    @property
    def degree(self) -> int:
        return self.terms.powers.degree if 0 in self.terms.columns else 0

    def predict(self, inputs: Floats) -> Floats:
        return self.level + (self.terms(inputs) - self.least_squares.centre) @ self.weights

    def quote(self, case: Floats) -> float:
        return float(self.training.tidy(self.predict(case[None]))[0])

    def misses(self, examples: Examples) -> Floats:
        return examples.tidy(self.predict(examples.inputs) - examples.y)

    def along(self, x: Floats, case: Floats | None = None) -> Floats:
        """Predictions as the main input runs through `x`, with the others as in `case` or at their averages."""
        inputs = np.tile(self.training.inputs.mean(axis=0) if case is None else case, (len(x), 1))
        inputs[:, 0] = x
        return self.predict(inputs)

    def parameters(self) -> tuple[float, dict[tuple[int, int], float]]:
        """The intercept, and the weight on each (column, power), in the inputs' own units."""
        weights = self.training.tidy(self.weights)
        intercept = self.level - self.least_squares.centre @ weights
        if self.degree:
            curve = self.terms.powers.unscale(weights[: self.degree])
            weights[: self.degree], intercept = curve[1:], intercept + curve[0]
        return float(self.training.tidy(intercept)), dict(zip(self.terms.names, map(float, weights), strict=True))

    def reach(self, column: int) -> Reach:
        return Reach.of(self.training.inputs[:, column])

    def strange_mix(self, case: Floats) -> bool:
        """Whether the chosen inputs, taken together, lie further from the usual than in any training example."""
        columns = list(self.terms.columns)
        seen = self.training.inputs[:, columns]
        spread = fit_linear(seen, self.training.y)
        return bool(spread.leverage(case[None, columns])[0] > spread.leverage(seen).max() * (1 + _DUST))


def fit(training: Examples, cost: Cost, *, columns: Sequence[int] = (0,), degree: int = 1) -> Model:
    """`degree` is lowered to the most that the examples can settle."""
    degree = max(1, min(degree, len(np.unique(training.x)) - 1))
    terms = Terms(tuple(sorted(columns)), Powers.spanning(training.x, degree))
    features = terms(training.inputs)
    linear = fit_linear(features, training.y)
    if not isinstance(cost, Absolute):
        return Model(training, terms, linear, linear.weights, linear.level)
    best = least_absolute(np.column_stack([np.ones(len(training)), linear.whiten(features)]), training.y, cost.under)
    return Model(training, terms, linear, linear.whitener @ best[1:], float(best[0]))
