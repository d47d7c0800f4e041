"""The scale on which a model adds up, and what a miss on it costs."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.logistic import chance_of, log_odds_of

_ROUND, _SHARP = 2.0, 0.7  # where the cost of a miss turns from its square to its size, in typical misses
_PAST_A_LIMIT = 0.05  # the weight of a row that is predicted rightly because it is held at a limit
_OVERSHOT = 1.1
_LONGEST_LEAP = 6  # in log-odds


@dataclass(frozen=True)
class Step:
    """One round of reweighted least squares. Each weight is the reciprocal of a variance."""

    residuals: Floats
    weights: Floats


@dataclass(frozen=True)
class Amounts:
    """Plain amounts or, with a `shift`, logarithms of the amount plus that. Predictions stay within the limits."""

    shift: float | None = None
    floor: float = -np.inf
    ceiling: float = np.inf

    def slack(self, rows: int) -> float:
        """The deviance that a piece must save. In a large table it must matter, and not merely be real."""
        return max(2, rows / 400)

    def measured(self, y: Floats) -> Floats:
        return y if self.shift is None else np.log(y + self.shift)

    def in_units(self, total: Floats) -> Floats:
        amounts = total if self.shift is None else np.exp(np.clip(total, -200, 200)) - self.shift
        return np.clip(amounts, self.floor, self.ceiling)

    def start(self, y: Floats) -> float:
        """The best that one figure can do for every case."""
        return float(self.measured(np.median(y, keepdims=True))[0])

    def variance(self, y: Floats) -> float:
        """What the sizes of pieces are measured against."""
        return float(1 / self.step(y, np.full(len(y), self.start(y)), 1).weights.mean())

    def errors(self, y: Floats, predicted: Floats) -> Floats:
        return np.abs(y - predicted)

    def overshot(self, y: Floats, before: Floats, after: Floats) -> bool:
        """Reweighted least squares never does, on this cost."""
        return False

    def step(self, y: Floats, total: Floats, spare: float, *, last: bool = False) -> Step:
        """On the pseudo-Huber cost, which nears the typical miss in the `last` rounds.

        `spare` is the share of the rows' degrees of freedom that the model has not spent.
        """
        target = self.measured(y)
        held = ((y <= self.floor) & (total < target)) | ((y >= self.ceiling) & (total > target))
        held &= not held.all()
        residuals = np.where(held, 0, target - total)
        sizes = np.abs(residuals[~held])
        typical = max(float(np.minimum(sizes, 5 * sizes.mean()).mean()), 1e-7 * float(np.ptp(target)), 1e-100)
        corner = (_SHARP if last else _ROUND) * typical
        weights = 1 / np.sqrt(1 + (residuals / corner) ** 2)
        counted = weights[~held]
        squares = counted**2
        pull, stiffness = max(1 - squares.mean(), 0.01), squares @ counted / len(counted)
        variance = corner**2 * pull / stiffness**2 / spare  # of a row, as an M-estimate feels it
        weights[held] = _PAST_A_LIMIT
        if self.shift is not None:  # the same miss in per cent costs more on a large case
            size = np.exp(np.clip(total - total.mean(), -3, 3) / 2)
            weights *= size / size.mean()
        return Step(residuals, weights / (counted.mean() * variance))


@dataclass(frozen=True)
class Chances:
    """Log-odds of the event."""

    def slack(self, rows: int) -> float:
        return max(0.2, rows / 20_000)

    def measured(self, chances: Floats) -> Floats:
        return log_odds_of(chances)

    def in_units(self, total: Floats) -> Floats:
        return chance_of(total)

    def start(self, y: Floats) -> float:
        return float(np.log((y.sum() + 0.5) / (len(y) - y.sum() + 0.5)))

    def variance(self, y: Floats) -> float:
        return 4.0

    def errors(self, y: Floats, predicted: Floats) -> Floats:
        return (y - predicted) ** 2

    def overshot(self, y: Floats, before: Floats, after: Floats) -> bool:
        """Whether a step made the fit far worse, as Newton's can where some chances are all but certain."""
        old, new = (np.logaddexp(0, (1 - 2 * y) * each).sum() for each in (before, after))
        return bool(new > _OVERSHOT * old + 10)

    def step(self, y: Floats, total: Floats, spare: float, *, last: bool = False) -> Step:
        chances = chance_of(total)
        misses = y - chances
        weights = np.maximum(chances * (1 - chances), np.abs(misses) / _LONGEST_LEAP + 1e-6)
        return Step(misses / weights, weights)


Scale = Amounts | Chances
