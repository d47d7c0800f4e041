"""Where the data reaches, and so where a prediction is only a guess."""

import math
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Mask

_GAP_SHARE = 0.25  # of the whole range
_GAP_MARGIN = 0.1  # of the gap, at each edge, still counts as near the data


@dataclass(frozen=True)
class Reach:
    """The range of one numeric input, and the wide empty stretches inside it."""

    low: float
    high: float
    gaps: tuple[tuple[float, float], ...] = ()

    @classmethod
    def of(cls, values: Floats, *, logged: bool = False) -> "Reach":
        """With `logged`, gaps are judged on a scale of logarithms."""
        if logged:
            gaps = tuple((math.exp(start), math.exp(end)) for start, end in cls.of(np.log(values)).gaps)
            return cls(float(values.min()), float(values.max()), gaps)
        ordered = np.sort(values)
        low, high = float(ordered[0]), float(ordered[-1])
        steps = np.diff(ordered)
        # Among few rows, wide gaps arise by chance.
        wide = steps > (high - low) * max(_GAP_SHARE, 4 / len(ordered))
        starts, widths = ordered[:-1][wide], steps[wide]
        edges = zip(starts + _GAP_MARGIN * widths, starts + (1 - _GAP_MARGIN) * widths, strict=True)
        return cls(low, high, tuple((float(start), float(end)) for start, end in edges))

    def outside(self, values: Floats) -> Mask:
        return (values < self.low) | (values > self.high)

    def in_gap(self, values: Floats) -> Mask:
        inside = np.zeros(np.shape(values), dtype=bool)
        for start, end in self.gaps:
            inside |= (values > start) & (values < end)
        return inside
