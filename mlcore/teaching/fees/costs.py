"""Ways of turning residuals (each outcome less its prediction, so positive for an under-quote) into one number."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from mlcore.arrays import Floats

Residuals = TypeVar("Residuals", float, Floats)


@dataclass(frozen=True)
class Squared:
    """The root mean squared error. The root restores the outcome's units and leaves the best line alone."""

    quantile = None

    def __call__(self, residuals: Floats) -> Floats:
        return np.sqrt(_mean(residuals**2))

    def negative_gradient(self, residuals: Residuals) -> Residuals:
        """Of half the squared residual, with respect to the prediction."""
        return residuals


@dataclass(frozen=True)
class Absolute:
    """The mean absolute error, with each under-quote counted `under` times: a multiple of the quantile loss."""

    under: float = 1

    @property
    def quantile(self) -> float:
        return self.under / (1 + self.under)

    def __call__(self, residuals: Floats) -> Floats:
        return _mean(np.maximum(-residuals, self.under * residuals))

    def negative_gradient(self, residuals: Residuals) -> Residuals:
        """Scaled so that one learning rate suits any `under`."""
        return (self.under * (residuals > 0) - (residuals < 0)) / math.sqrt(self.under)


Cost = Squared | Absolute


def _mean(amounts: Floats) -> Floats:
    """Of the last axis. On a few dozen numbers, `np.mean` spends most of its time getting ready."""
    return np.asarray(amounts.sum(axis=-1) / amounts.shape[-1])
