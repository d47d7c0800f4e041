"""The total of several fair dice: exactly, and by rolling them."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints

SIDES = 6


@dataclass(frozen=True)
class Dice:
    how_many: int

    @property
    def totals(self) -> Ints:
        return np.arange(self.how_many, SIDES * self.how_many + 1)

    @property
    def ways(self) -> Ints:
        """How many of the equally likely rolls give each total."""
        ways = np.ones(1, dtype=np.int64)
        for _ in range(self.how_many):
            ways = np.convolve(ways, np.ones(SIDES, dtype=np.int64))
        return ways

    @property
    def outcomes(self) -> int:
        return int(SIDES**self.how_many)

    @property
    def chances(self) -> Floats:
        return self.ways / self.outcomes

    @property
    def average(self) -> float:
        return self.how_many * (SIDES + 1) / 2

    @property
    def likeliest(self) -> int:
        """The lowest of the totals that share the best chance."""
        return int(self.totals[self.ways.argmax()])

    def roll(self, times: int, rng: np.random.Generator) -> Ints:
        """The total of each roll. Rolling more times from the same seed keeps the earlier rolls."""
        return np.asarray(rng.integers(1, SIDES, (times, self.how_many), endpoint=True).sum(axis=1))

    def shares(self, rolled: Ints) -> Floats:
        """How often each total came up."""
        return np.bincount(rolled - self.how_many, minlength=len(self.totals)) / len(rolled)
