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

    def best_weights(self, features: Floats, y: Floats) -> Floats:
        """The exact minimum for `y ≈ features @ weights`, from the dual of its linear programme."""
        from scipy.optimize import linprog  # slow to import, and most visits never get here

        size = float(np.abs(y).max()) or 1.0
        dual = linprog(-y / size, A_eq=features.T, b_eq=np.zeros(features.shape[1]), bounds=(-1, self.under))
        return np.asarray(-dual.eqlin.marginals * size)


Cost = Squared | Absolute
