"""Ranges read from the misses on rows that played no part in the search, wider where those misses were."""

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.models.best.scales import Amounts
from mlcore.stats.spread import Spread

_ROWS_A_BAND = 300
_MOST_BANDS = 8


class HeldOutRanges:
    """With rows enough, each band of predictions has its own percentiles: misses near zero are unlike the rest."""

    def __init__(self, scale: Amounts, actual: Floats, predicted: Floats) -> None:
        self._scale, fitted = scale, scale.measured(predicted)
        residuals = scale.measured(actual) - fitted
        self._spread = Spread.learn(fitted, residuals)
        scaled = residuals / self._spread(fitted)
        order = np.argsort(fitted, kind="stable")
        bands = np.array_split(order, int(np.clip(len(order) // _ROWS_A_BAND, 1, _MOST_BANDS)))
        middles = np.array([np.median(fitted[band]) for band in bands])
        self._middles = np.unique(middles)
        self._scaled = [
            scaled[np.concatenate([band for band, own in zip(bands, middles, strict=True) if own == middle])]
            for middle in self._middles
        ]

    def below(self, predicted: Floats, share: float) -> Floats:
        """The amount that this share of such cases come in under."""
        fitted = self._scale.measured(predicted)
        percentiles = np.interp(fitted, self._middles, [_percentile(each, share) for each in self._scaled])
        return self._scale.in_units(fitted + percentiles * self._spread(fitted))

    def around(self, predicted: Floats, coverage: float) -> tuple[Floats, Floats]:
        if not 0 < coverage < 1:
            raise InputError("The coverage must be between 0 and 1, such as 0.9.", option="coverage")
        low, high = (self.below(predicted, (1 + side * coverage) / 2) for side in (-1, 1))
        return np.minimum(low, predicted), np.maximum(high, predicted)


def _percentile(scaled: Floats, share: float) -> float:
    seen = float(np.quantile(scaled, share, method="weibull"))
    if min(share, 1 - share) * (len(scaled) + 1) >= 1:
        return seen
    # Too few rows to have seen so rare a miss: allow at least what a bell curve would.
    bell = float(special.stdtrit(len(scaled), share) * np.sqrt(np.mean(scaled**2)))
    return max(seen, bell) if share > 0.5 else min(seen, bell)


def held(scale: Amounts, actual: Floats, predicted: Floats, folds: Ints, coverage: float) -> Mask:
    """Whether each row fell inside a range learned from the other folds' misses, in order of its prediction."""
    inside, rounding = np.zeros(len(actual), dtype=bool), 1e-9 * np.abs(actual).max()
    for fold in np.unique(folds):
        own = folds == fold
        low, high = HeldOutRanges(scale, actual[~own], predicted[~own]).around(predicted[own], coverage)
        inside[own] = (actual[own] >= low - rounding) & (actual[own] <= high + rounding)
    return inside[np.argsort(predicted, kind="stable")]
