"""Revision, mock exam and final exam: marking a model on examples it has and has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.fees.costs import Cost
from mlcore.teaching.fees.model import Examples, Model, fit

_CLEAR = 2  # standard errors


@dataclass(frozen=True)
class Exams:
    training: Examples
    validation: Examples
    test: Examples

    @classmethod
    def split(cls, examples: Examples, most: int) -> "Exams":
        """Train on up to `most` of the first half. The last two quarters are the exams, whatever `most` is."""
        half, third_quarter = len(examples) // 2, 3 * len(examples) // 4
        return cls(examples[: min(most, half)], examples[half:third_quarter], examples[third_quarter:])


def mark(model: Model, examples: Examples) -> float:
    """The typical miss."""
    return mean_absolute_error(model.misses(examples), 0)


def mark_near(model: Model, examples: Examples, x: float) -> float:
    """The typical miss on the third of the examples nearest to `x`, since bigger cases have bigger misses."""
    nearest = np.argsort(np.abs(examples.x - x), kind="stable")[: max(1, len(examples) // 3)]
    return mean_absolute_error(model.misses(examples)[nearest], 0)


def marks_by_degree(exams: Exams, cost: Cost, columns: Sequence[int], most: int) -> Floats:
    """The training and validation marks, shaped (2, degrees), from a straight line up to degree `most`."""
    models = [fit(exams.training, cost, columns=columns, degree=degree) for degree in range(1, most + 1)]
    distinct = [model for degree, model in enumerate(models, 1) if degree in (1, model.degree)]
    return np.array([[mark(model, paper) for model in distinct] for paper in (exams.training, exams.validation)])


@dataclass(frozen=True)
class Worth:
    """How much lower the typical miss is with one input than without it."""

    column: int
    training: float
    validation: float
    margin: float  # how far luck in the choice of validation examples could move `validation`

    @property
    def helps(self) -> bool:
        return self.validation > self.margin


def worth_of_inputs(exams: Exams, cost: Cost, degree: int) -> list[Worth]:
    """Train on every column, then again without each in turn, and compare."""
    columns = range(exams.training.inputs.shape[1])
    complete = fit(exams.training, cost, columns=columns, degree=degree)

    def worth(column: int) -> Worth:
        without = fit(exams.training, cost, columns=[other for other in columns if other != column], degree=degree)
        seen, unseen = (
            np.abs(without.misses(paper)) - np.abs(complete.misses(paper))
            for paper in (exams.training, exams.validation)
        )
        margin = _CLEAR * unseen.std(ddof=1) / np.sqrt(len(unseen))
        return Worth(column, float(seen.mean()), float(unseen.mean()), float(margin))

    return [worth(column) for column in columns]
