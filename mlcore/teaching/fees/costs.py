"""Ways of turning many misses into one number. A miss is the guess less the real value: an under-quote is negative."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from mlcore.arrays import Floats

Misses = TypeVar("Misses", float, Floats)


@dataclass(frozen=True)
class Squared:
    """The root of the average squared miss. The root restores the outcome's units and leaves the best line alone."""

    def __call__(self, misses: Floats) -> Floats:
        return np.sqrt(_average(misses**2))

    def pull(self, misses: Misses) -> Misses:
        """How hard each example pulls on the guess: the gradient of half its squared miss."""
        return misses


@dataclass(frozen=True)
class Absolute:
    """The average size of a miss, with each under-quote counted `under` times."""

    under: float = 1

    def __call__(self, misses: Floats) -> Floats:
        return _average(np.maximum(misses, -self.under * misses))

    def pull(self, misses: Misses) -> Misses:
        """How hard each example pulls on the guess. Scaled so that one learning rate suits any `under`."""
        return ((misses > 0) - self.under * (misses < 0)) / math.sqrt(self.under)


Cost = Squared | Absolute


def _average(amounts: Floats) -> Floats:
    """Of the last axis. On a few dozen numbers, `np.mean` spends most of its time getting ready."""
    return np.asarray(amounts.sum(axis=-1) / amounts.shape[-1])
