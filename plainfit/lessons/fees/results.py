"""From settings to cached results."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.fees import by_hand, exams, optimisers
from mlcore.teaching.fees.costs import Absolute, Cost, Squared
from mlcore.teaching.fees.model import Model, fit
from mlcore.teaching.fees.training import Run, train
from plainfit.kit.lesson import Settings
from plainfit.lessons.fees import controls
from plainfit.lessons.fees.controls import SCHOOLBOOK, SUBJECTS, Subject

_COSTS: dict[str, Cost] = {"squared": Squared(), "absolute": Absolute(), "under": Absolute(controls.UNDER_QUOTE)}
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
        examples = len(exams.Exams.split(subject.examples, settings[controls.EXAMPLES]).training)
        return cls(subject, examples, _COSTS[settings[controls.COST]], settings[controls.DEGREE], columns)

    @property
    def papers(self) -> exams.Exams:
        return exams.Exams.split(self.subject.examples, self.examples)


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
def model(recipe: Recipe) -> Model:
    return fit(recipe.papers.training, recipe.cost, columns=recipe.columns, degree=recipe.degree)


def marks(recipe: Recipe) -> tuple[float, float, float]:
    """The typical miss in revision, in the mock exam and in the final exam."""
    papers, fitted = recipe.papers, model(recipe)
    return exams.mark(fitted, papers.training), exams.mark(fitted, papers.validation), exams.mark(fitted, papers.test)


@lru_cache(maxsize=128)
def marks_by_degree(recipe: Recipe) -> Floats:
    return exams.marks_by_degree(recipe.papers, recipe.cost, recipe.columns, max(controls.DEGREE.stops))


@lru_cache(maxsize=128)
def worth(recipe: Recipe) -> list[exams.Worth]:
    """The most useful input first."""
    return sorted(exams.worth_of_inputs(recipe.papers, recipe.cost, recipe.degree), key=lambda each: -each.validation)


def new_case(settings: Settings) -> Floats:
    return np.array([settings[each.box] for each in SUBJECTS[settings[controls.DATA]].inputs], dtype=float)


def sums() -> exams.Exams:
    """The schoolbook's examples, split as everywhere else."""
    return exams.Exams.split(SCHOOLBOOK.examples, len(SCHOOLBOOK.examples))


def turns(settings: Settings) -> list[by_hand.Turn]:
    start = by_hand.Line(settings[SCHOOLBOOK.start_m], settings[SCHOOLBOOK.start_b])
    return list(by_hand.play(sums().training, start, settings[controls.STEP]))


@lru_cache(maxsize=32)
def readings(schedule: Schedule) -> tuple[list[str], list[str]]:
    """The equation and the cost at every frame."""
    subject, done = schedule.recipe.subject, run(schedule)
    return [*map(subject.equation, done.parameters)], [*map(subject.cost, done.costs())]
