"""The simplest model: each input times its weight, added up. With one input it is a line through zero.

The functions that return arrays take one set of weights, or a row for each of several.
"""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import fit_linear
from mlcore.teaching.descent import History, descend
from mlcore.teaching.examples import Examples

Weights = Sequence[float] | Floats


def predict(examples: Examples, weights: Weights) -> Floats:
    return np.asarray(weights, dtype=float) @ examples.inputs.T


def ss_residual(examples: Examples, weights: Weights) -> Floats:
    return np.asarray(((examples.y - predict(examples, weights)) ** 2).sum(axis=-1))


def mean_absolute_error(examples: Examples, weights: Weights) -> float:
    return float(np.abs(examples.y - predict(examples, weights)).mean())


def best_weights(examples: Examples) -> Floats:
    return fit_linear(examples.inputs, examples.y, intercept=False).weights


def gradient_descent(examples: Examples, start: Weights, *, stride: float, steps: int) -> History:
    """On the residual sum of squares.

    A `stride` of 1 reaches the valley's floor in one step down its steepest side. Between 1 and 2 it overshoots
    and still settles.
    """
    gram, moments = examples.inputs.T @ examples.inputs, examples.inputs.T @ examples.y
    return descend(
        lambda weights: float(ss_residual(examples, weights)),
        lambda weights: 2 * (gram @ weights - moments),
        start,
        rate=stride / (2 * float(np.linalg.eigvalsh(gram)[-1])),
        steps=steps,
    )
