"""Ranges around predictions that widen where the misses do.

The misses are divided by their spread along the line, and the range is read from the percentiles of what is left, so
no bell curve is assumed. Least squares gives little heed to small cases, so the range has its own centre.
"""

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Mask
from mlcore.errors import InputError
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.stats.spread import Spread, fit_weighted
from mlcore.table import Column

_ROWS_TESTED = 3_000
_ROWS_LEARNED = 50_000
_COST_OF_BEND = 8  # in twice the log-likelihood, so that the centre bends only when it clearly must


def ceiling_of(outcome: Column) -> float:
    """The most that can be expected of amounts written as negatives, a yes or no, or a share."""
    y, highest = outcome.values, outcome.values.max()
    if highest <= 0:
        return 0.0
    if highest == 1 and ((y == 0) | (y == 1)).all():
        return 1.0
    return 100.0 if outcome.unit.suffix == "%" and highest <= 100 and y.min() >= 0 else np.inf


class Ranges:
    def __init__(self, line: Line) -> None:
        self.line = line
        y = line.cases.outcome.values
        self.floor = 0.0 if y.min() >= 0 else -np.inf
        self.ceiling = ceiling_of(line.cases.outcome)
        rows = evidence.spaced(len(line), _ROWS_LEARNED)
        fitted, misses, leverage = line.fitted[rows], line.residuals[rows], line.fit.leverage(line.matrix[rows])
        self._most_leverage = leverage.max()
        self.spread = Spread()
        self._drift: Floats = np.zeros(2)
        off_centre = misses
        for _ in range(0 if line.exact else 3):
            self.spread = Spread.learn(fitted, off_centre)
            if self.spread.power:
                off_centre = self._recentre(fitted, misses)
            else:
                off_centre = misses
                break
        usable = leverage < 1 - 1e-9
        self._scaled = np.sort(
            (off_centre / self.spread(fitted))[usable] / np.sqrt(1 - self._borrowed(leverage[usable]))
        )
        self._spare_rows = max(line.fit.df_residual, 1)

    def _borrowed(self, leverage: Floats) -> Floats:
        """The line's own uncertainty. A range with its own weighted centre owes less to a far row's leverage."""
        return (
            np.minimum(leverage, 4 * self.line.design.width / len(self.line)).clip(max=0.9)
            if self.spread.power
            else leverage
        )

    def _columns(self, fitted: Floats) -> Floats:
        distance = self.spread.distance(fitted)
        return np.column_stack([np.ones(len(fitted)), distance, np.log(distance)])

    def _recentre(self, fitted: Floats, misses: Floats) -> Floats:
        """Learn how far the middle of the cases lies off the line, and return the misses from that middle."""
        spreads, options = self.spread(fitted), []
        for bends in (False, True):
            columns = self._columns(fitted)[:, : 2 + bends]
            drift = fit_weighted(columns, misses, spreads)
            left = misses - columns @ drift
            options.append((np.mean((left / spreads) ** 2) * np.exp(_COST_OF_BEND * bends / len(left)), drift, left))
        _, self._drift, left = min(options, key=lambda option: option[0])
        return np.asarray(left)

    def _percentile(self, share: float) -> float:
        rows = len(self._scaled)
        if not rows:
            return 0.0
        seen = float(np.quantile(self._scaled, share, method="weibull"))
        if min(share, 1 - share) * (rows + 1) >= 1:
            return seen
        # Too few rows to have seen so rare a miss: allow at least what a bell curve would.
        bell = float(special.stdtrit(self._spare_rows, share) * np.sqrt(np.mean(self._scaled**2)))
        return max(seen, bell) if share > 0.5 else min(seen, bell)

    def below(self, matrix: Floats, *shares: float) -> list[Floats]:
        """For each share, the amount that so many such cases come in under."""
        fitted, leverage = self.line.fit.predict(matrix), self.line.fit.leverage(matrix)
        beyond = np.maximum(leverage - self._most_leverage, 0) if self.spread.power else 0
        width = self.spread(fitted) * np.sqrt(1 + self._borrowed(leverage) + beyond)
        centre = fitted + self._columns(fitted)[:, : len(self._drift)] @ self._drift if self.spread.power else fitted
        return [self._possible(centre + self._percentile(share) * width) for share in shares]

    def _possible(self, fitted: Floats) -> Floats:
        return np.clip(self.line.in_units(fitted), self.floor, self.ceiling)

    def around(self, matrix: Floats, coverage: float) -> tuple[Floats, Floats]:
        """The low and high ends, which always take in the prediction unless it is impossible."""
        if not 0 < coverage < 1:
            raise InputError("The coverage must be between 0 and 1, such as 0.9.", option="coverage")
        low, high = self.below(matrix, (1 - coverage) / 2, (1 + coverage) / 2)
        prediction = self._possible(self.line.fit.predict(matrix))
        return np.minimum(low, prediction), np.maximum(high, prediction)


class RangeTrial:
    """The whole method, repeated without each fold, to see how often its ranges hold on rows it has not seen."""

    def __init__(self, line: Line) -> None:
        self._line = line.at_most(_ROWS_TESTED)
        everyone = np.arange(len(self._line))
        self._trials = [(held, Ranges(self._line.only(np.delete(everyone, held)))) for held in self._line.held_back]

    def held(self, coverage: float) -> Mask:
        """Whether each row fell inside its range, in order of its prediction."""
        inside = np.zeros(len(self._line), dtype=bool)
        y = self._line.cases.outcome.values
        for held, ranges in self._trials:
            matrix = ranges.line.design.encode([column.values[held] for column in self._line.cases.inputs])
            low, high = ranges.around(matrix, coverage)
            rounding = 1e-9 * np.abs(y).max()
            inside[held] = (y[held] >= low - rounding) & (y[held] <= high + rounding)
        return inside[np.argsort(self._line.fitted, kind="stable")]
