"""Made-up viewers who rate one film out of 100: a weighted sum of their tastes, plus a mood rolled with dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.chance.dice import Dice
from mlcore.teaching.examples import Examples
from mlcore.teaching.weighted_sum import Weights, best_weights

TASTES = ("Action", "Comedy", "Romance")  # each from 0 to 10
TRUE_WEIGHTS = np.array([7.0, 4.0, -2.0])
POINTS_A_SPOT = 2
MOST_DICE = 5

_SWING = POINTS_A_SPOT * (Dice(MOST_DICE).average - MOST_DICE)
_ALL_TASTES = np.indices((11,) * len(TASTES), dtype=float).reshape(len(TASTES), -1).T
# Only people whom no mood can push off the scale, so a rating is never cut short.
EVERYONE = _ALL_TASTES[np.abs(_ALL_TASTES @ TRUE_WEIGHTS - 50) <= 50 - _SWING]


@dataclass(frozen=True)
class Mood:
    """Points added to a rating: 2 for each spot by which the dice beat their average, or fall short of it."""

    dice: Dice

    @property
    def shifts(self) -> Floats:
        return POINTS_A_SPOT * (self.dice.totals - self.dice.average)

    def roll(self, times: int, rng: np.random.Generator) -> Floats:
        return POINTS_A_SPOT * (self.dice.roll(times, rng) - self.dice.average)

    def expected_absolute_error(self, offsets: Floats | float) -> float:
        """The exact mean absolute error, over every mood, of predictions that are `offsets` from the true opinions."""
        return float(np.mean(np.abs(np.subtract.outer(offsets, self.shifts)) @ self.dice.chances))

    @property
    def irreducible_error(self) -> float:
        """The error of a prediction that is exactly the true opinion. Moods are symmetric, so none does better."""
        return self.expected_absolute_error(0.0)


def opinion(tastes: Floats) -> Floats:
    """The rating with no mood in it."""
    return np.asarray(tastes @ TRUE_WEIGHTS)


def audience(viewers: int, mood: Mood, *, seed: int) -> Examples:
    """One rating from each viewer. A larger audience starts with the same people and ratings."""
    tastes = EVERYONE[np.random.default_rng([seed, 0]).integers(len(EVERYONE), size=viewers)]
    return Examples(tastes, opinion(tastes) + mood.roll(viewers, np.random.default_rng([seed, 1])))


def ask_again(tastes: Floats, days: int, mood: Mood, *, seed: Sequence[int]) -> Floats:
    """One person's rating on each of several days."""
    return opinion(tastes) + mood.roll(days, np.random.default_rng([*seed, 2, 1]))


def expected_absolute_error(weights: Weights, mood: Mood) -> float:
    """A model's exact mean absolute error over every possible viewer and mood."""
    return mood.expected_absolute_error(EVERYONE @ (np.asarray(weights) - TRUE_WEIGHTS))


def learning_curve(sizes: Sequence[int], mood: Mood, *, seed: int) -> Floats:
    """The expected error of the weights learned from the first so many viewers."""
    crowd = audience(max(sizes), mood, seed=seed)
    learned = (best_weights(crowd[:size]) for size in sizes)
    # Nine decimals clear the rounding dust from a model that is exact.
    return np.round([expected_absolute_error(weights, mood) for weights in learned], 9)
