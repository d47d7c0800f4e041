"""A model whose cost has two valleys: one favourite film length, fitted to a viewer who has two."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.descent import History, descend

SHORTEST, LONGEST = 70, 180  # minutes
_BASE, _PEAK, _WIDTH = 30.0, 55.0, 15.0
_RATE, _STEPS = 0.2, 120


def _hump(lengths: Floats, favourite: Floats | float) -> Floats:
    return np.asarray(np.exp(-0.5 * (np.subtract.outer(favourite, lengths) / _WIDTH) ** 2))


def predict(lengths: Floats, favourite: Floats | float) -> Floats:
    """Ratings that peak at the favourite length. Several favourites give a row each."""
    return _BASE + _PEAK * _hump(lengths, favourite)


@dataclass(frozen=True)
class Diary:
    """One viewer's rating of each film, by its length."""

    lengths: Floats
    ratings: Floats

    def cost(self, favourite: Floats | float) -> Floats:
        """The mean squared error."""
        return np.asarray(((predict(self.lengths, favourite) - self.ratings) ** 2).mean(axis=-1))

    def gradient(self, favourite: float) -> float:
        residuals = self.ratings - predict(self.lengths, favourite)
        change = _PEAK * _hump(self.lengths, favourite) * (self.lengths - favourite) / _WIDTH**2
        return float(-2 * np.mean(residuals * change))

    def roll(self, start: float) -> History:
        return descend(
            lambda at: float(self.cost(at[0])),
            lambda at: np.array([self.gradient(at[0])]),
            [start],
            rate=_RATE,
            steps=_STEPS,
        )


def made_up_diary() -> Diary:
    """Someone who likes a short comedy, and loves an epic."""
    lengths = np.arange(SHORTEST - 10.0, LONGEST + 11, 3)
    liking = _BASE + 0.6 * _PEAK * _hump(lengths, 93) + _PEAK * _hump(lengths, 157)
    return Diary(lengths, (liking + np.random.default_rng(0).normal(0, 4, len(lengths))).round())
