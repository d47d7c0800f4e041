"""Ways of turning many misses into one number. A miss is the guess less the real value: an under-quote is negative."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats


@dataclass(frozen=True)
class Squared:
    """The root of the average squared miss. The root restores the outcome's units and leaves the best line alone."""

    def __call__(self, misses: Floats) -> Floats:
        return np.sqrt(np.mean(misses**2, axis=-1))

    def pull(self, misses: Floats) -> Floats:
        """How hard each example pulls on the guess: the gradient of half its squared miss."""
        return misses


@dataclass(frozen=True)
class Absolute:
    """The average size of a miss, with each under-quote counted `under` times."""

    under: float = 1

    def __call__(self, misses: Floats) -> Floats:
        return np.mean(np.maximum(misses, -self.under * misses), axis=-1)

    def pull(self, misses: Floats) -> Floats:
        """How hard each example pulls on the guess. Scaled so that one learning rate suits any `under`."""
        return np.asarray(((misses > 0) - self.under * (misses < 0)) / self.under**0.5)


Cost = Squared | Absolute
