"""The made-up audience at given settings: viewers as lists of numbers, their moods, and your weights."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.chance import ratings
from mlcore.teaching.chance.dice import Dice
from mlcore.teaching.examples import Examples
from mlcore.teaching.weighted_sum import mean_absolute_error, predict
from mlcore.words import fixed, number
from plainfit.kit.lesson import Settings
from plainfit.lessons.chance.controls import AUDIENCE, MOOD, SHUFFLE, VIEWER, WEIGHTS


def points(miss: float) -> str:
    return f"{fixed(miss, 1)} points"


def mood(settings: Settings) -> ratings.Mood:
    return ratings.Mood(Dice(settings[MOOD]))


@dataclass(frozen=True)
class Screening:
    """The audience, your weights, and the viewer being looked at."""

    audience: Examples
    weights: tuple[float, ...]
    row: int

    @property
    def name(self) -> str:
        return f"Viewer {self.row + 1}"

    @property
    def tastes(self) -> Floats:
        return np.asarray(self.audience.inputs[self.row])

    @property
    def vector(self) -> str:
        return f"({', '.join(map(number, self.tastes))})"

    @property
    def predicted(self) -> str:
        return number(predict(self.audience, self.weights)[self.row], 4)

    @property
    def actual(self) -> str:
        return number(self.audience.y[self.row])

    @property
    def miss(self) -> float:
        return mean_absolute_error(self.audience, self.weights)

    def sum_rows(self) -> list[tuple[str, ...]]:
        terms = zip(ratings.TASTES, self.tastes, self.weights, strict=True)
        rows = [(name, number(like), f"× {fixed(weight, 1)}", number(like * weight)) for name, like, weight in terms]
        return [*rows, ("Prediction", "", "", self.predicted), ("Rating given", "", "", self.actual)]

    def takeaway(self) -> tuple[str, str]:
        return (
            f"To the model, {self.name.lower()} is {self.vector}, and a prediction is a weighted sum.",
            f"Your weights say {self.predicted}; the viewer gave {self.actual}.",
        )


@lru_cache(maxsize=128)
def audience(dice: int, seed: int) -> Examples:
    return ratings.audience(AUDIENCE, ratings.Mood(Dice(dice)), seed=seed)


def screening(settings: Settings) -> Screening:
    viewers = audience(settings[MOOD], settings[SHUFFLE])
    weights = tuple(round(settings[weight], 1) for weight in WEIGHTS)  # as shown, so the sum adds up
    return Screening(viewers, weights, settings[VIEWER] - 1)
