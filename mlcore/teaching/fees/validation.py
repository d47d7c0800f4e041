"""Training, validation and test sets, and the mean absolute errors that compare models on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.fees.costs import Cost
from mlcore.teaching.polynomial import Polynomial, fit_polynomial

_CLEAR = 2  # standard errors


@dataclass(frozen=True)
class Split:
    training: Examples
    validation: Examples
    test: Examples

    @classmethod
    def of(cls, examples: Examples, most: int) -> "Split":
        """Train on up to `most` of the first half. The last two quarters are held out, whatever `most` is."""
        half, third_quarter = len(examples) // 2, 3 * len(examples) // 4
        return cls(examples[: min(most, half)], examples[half:third_quarter], examples[third_quarter:])


def local_error(model: Polynomial, examples: Examples, x: float) -> float:
    """On the third of the examples nearest to `x`, since bigger cases have bigger residuals."""
    nearest = np.argsort(np.abs(examples.x - x), kind="stable")[: max(1, len(examples) // 3)]
    return model.mean_absolute_error(examples[nearest])


def validation_curve(split: Split, cost: Cost, columns: Sequence[int], most: int) -> Floats:
    """The training and validation errors, shaped (2, degrees), from a straight line up to degree `most`."""
    degrees = range(1, most + 1)
    models = [fit_polynomial(split.training, degree, columns=columns, quantile=cost.quantile) for degree in degrees]
    distinct = [model for degree, model in enumerate(models, 1) if degree in (1, model.degree)]
    return np.array([[each.mean_absolute_error(on) for each in distinct] for on in (split.training, split.validation)])


@dataclass(frozen=True)
class Importance:
    """How much lower the error is with one input than without it."""

    column: int
    training: float
    validation: float
    margin: float  # of sampling error in `validation`

    @property
    def helps(self) -> bool:
        return self.validation > self.margin


def drop_column_importances(split: Split, cost: Cost, degree: int) -> list[Importance]:
    """Train on every column, then again without each in turn, and compare."""
    columns = set(range(split.training.inputs.shape[1]))

    def errors(kept: set[int]) -> list[Floats]:
        model = fit_polynomial(split.training, degree, columns=list(kept), quantile=cost.quantile)
        return [np.abs(model.residuals(on)) for on in (split.training, split.validation)]

    complete, found = errors(columns), []
    for column in sorted(columns):
        seen, unseen = (without - whole for without, whole in zip(errors(columns - {column}), complete, strict=True))
        margin = _CLEAR * unseen.std(ddof=1) / np.sqrt(len(unseen))
        found.append(Importance(column, float(seen.mean()), float(unseen.mean()), float(margin)))
    return found
