"""From settings to cached results."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.extrapolation import Cloud
from mlcore.teaching.fees import by_hand, optimisers
from mlcore.teaching.fees.costs import Absolute, Cost, Squared
from mlcore.teaching.fees.training import Run, train
from mlcore.teaching.fees.validation import Importance, Split, drop_column_importances, validation_curve
from mlcore.teaching.polynomial import Polynomial, fit_polynomial
from plainfit.kit.lesson import Settings
from plainfit.lessons.fees import controls
from plainfit.lessons.fees.controls import SCHOOLBOOK, SUBJECTS, Subject

_COSTS: dict[str, Cost] = {"squared": Squared(), "absolute": Absolute(), "under": Absolute(controls.UNDER_QUOTE)}
_MATERIAL, _FLATTERING = 1.25, 2  # times another error
_OPTIMISERS = {
    "nudge": optimisers.hot_or_cold,
    "gradient": optimisers.gradient_descent,
    "single": optimisers.one_at_a_time,
}


@dataclass(frozen=True)
class Recipe:
    """The choices that settle which model is best."""

    subject: Subject
    examples: int
    cost: Cost
    degree: int
    columns: tuple[int, ...]

    @classmethod
    def of(cls, settings: Settings) -> "Recipe":
        subject = SUBJECTS[settings[controls.DATA]]
        chosen = [place for place, each in enumerate(subject.inputs) if each.box.key in settings[controls.INPUTS]]
        columns = tuple(chosen) if len(subject.inputs) > 1 else (0,)
        examples = len(Split.of(subject.examples, settings[controls.EXAMPLES]).training)
        return cls(subject, examples, _COSTS[settings[controls.COST]], settings[controls.DEGREE], columns)

    @property
    def papers(self) -> Split:
        return Split.of(self.subject.examples, self.examples)


@dataclass(frozen=True)
class Schedule:
    """The choices that settle how the best model is looked for."""

    recipe: Recipe
    optimiser: str
    start: tuple[float, float]
    rate: float
    passes: int

    @classmethod
    def of(cls, settings: Settings) -> "Schedule":
        recipe = Recipe.of(settings)
        subject = recipe.subject
        start = (settings[subject.start_m] / subject.slope_scale, settings[subject.start_b])
        return cls(recipe, settings[controls.OPTIMISER], start, settings[controls.RATE], settings[controls.PASSES])


@lru_cache(maxsize=128)
def run(schedule: Schedule) -> Run:
    recipe = schedule.recipe
    return train(
        recipe.papers.training,
        recipe.cost,
        _OPTIMISERS[schedule.optimiser],
        start=schedule.start,
        rate=schedule.rate,
        passes=schedule.passes,
        degree=recipe.degree,
    )


@lru_cache(maxsize=256)
def model(recipe: Recipe) -> Polynomial:
    return fit_polynomial(recipe.papers.training, recipe.degree, columns=recipe.columns, quantile=recipe.cost.quantile)


def marks(recipe: Recipe) -> list[float]:
    """The typical miss in revision, in the mock exam and in the final exam."""
    papers = recipe.papers
    return [model(recipe).mean_absolute_error(each) for each in (papers.training, papers.validation, papers.test)]


def line_mark(recipe: Recipe) -> float:
    """A straight line's typical miss in the mock exam."""
    return marks(replace(recipe, degree=1))[1]


def loses_to_line(recipe: Recipe) -> bool:
    return model(recipe).degree > 1 and marks(recipe)[1] > _MATERIAL * line_mark(recipe)


def overfits(recipe: Recipe) -> bool:
    """Whether a curve that loses to the line did so by fitting its own examples better than new ones."""
    training, validation, _ = marks(recipe)
    return loses_to_line(recipe) and validation > _MATERIAL * training


def flatters(recipe: Recipe) -> bool:
    training, validation, _ = marks(recipe)
    return validation > _FLATTERING * training


@lru_cache(maxsize=128)
def marks_by_degree(recipe: Recipe) -> Floats:
    return validation_curve(recipe.papers, recipe.cost, recipe.columns, max(controls.DEGREE.stops))


@lru_cache(maxsize=128)
def worth(recipe: Recipe) -> list[Importance]:
    """The most useful input first."""
    return sorted(drop_column_importances(recipe.papers, recipe.cost, recipe.degree), key=lambda each: -each.validation)


@lru_cache(maxsize=64)
def cloud(recipe: Recipe) -> Cloud:
    return Cloud(recipe.papers.training.inputs[:, recipe.columns])


def new_case(settings: Settings) -> Floats:
    return np.array([settings[each.box] for each in SUBJECTS[settings[controls.DATA]].inputs], dtype=float)


def sums() -> Split:
    """The schoolbook's examples, split as everywhere else."""
    return Split.of(SCHOOLBOOK.examples, len(SCHOOLBOOK.examples))


def turns(settings: Settings) -> list[by_hand.Turn]:
    start = by_hand.Line(settings[SCHOOLBOOK.start_m], settings[SCHOOLBOOK.start_b])
    return list(by_hand.play(sums().training, start, settings[controls.STEP]))


@lru_cache(maxsize=32)
def readings(schedule: Schedule) -> tuple[list[str], list[str]]:
    """The equation and the cost at every frame."""
    subject, done = schedule.recipe.subject, run(schedule)
    return [*map(subject.equation, done.parameters)], [*map(subject.cost, done.costs())]
