"""The two ways a yes-or-no answer can be wrong, and how firmly a count pins down a rate."""

import math
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Mask

_Z = 1.959963984540054  # 95% of a bell curve lies within this many standard deviations


@dataclass(frozen=True)
class Rate:
    """`cases` out of `total`. A rate out of nobody has a share of 0, and could be anything."""

    cases: int
    total: int

    @property
    def share(self) -> float:
        return self.cases / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for a handful of cases."""
        if not self.total:
            return 0.0, 1.0
        middle = self.cases + _Z**2 / 2
        reach = _Z * math.sqrt(self.cases * (1 - self.share) + _Z**2 / 4)
        low, high = ((middle + side * reach) / (self.total + _Z**2) for side in (-1, 1))
        return (low if self.cases else 0.0), (high if self.cases < self.total else 1.0)

    def differs_from(self, other: "Rate") -> bool:
        """Whether the gap is wider than chance: Newcombe's 95% interval for it leaves out zero."""
        lower, higher = sorted((self, other), key=lambda rate: rate.share)
        doubt = math.hypot(lower.interval[1] - lower.share, higher.share - higher.interval[0])
        return higher.share - lower.share > doubt


@dataclass(frozen=True)
class Outcomes:
    """How many cases had each pairing of answer and truth."""

    hits: int  # said yes, was yes
    false_alarms: int  # said yes, was no
    misses: int  # said no, was yes
    all_clears: int  # said no, was no

    @classmethod
    def of(cls, said: Mask, truth: Mask) -> "Outcomes":
        hits, yeses, positives = (int(np.count_nonzero(mask)) for mask in (said & truth, said, truth))
        return cls(hits, yeses - hits, positives - hits, len(truth) - yeses - positives + hits)

    @property
    def total(self) -> int:
        return self.hits + self.false_alarms + self.misses + self.all_clears

    @property
    def accuracy(self) -> Rate:
        return Rate(self.hits + self.all_clears, self.total)

    @property
    def base_rate(self) -> Rate:
        return Rate(self.hits + self.misses, self.total)

    @property
    def false_alarm_rate(self) -> Rate:
        return Rate(self.false_alarms, self.false_alarms + self.all_clears)

    @property
    def miss_rate(self) -> Rate:
        return Rate(self.misses, self.misses + self.hits)

    @property
    def precision(self) -> Rate:
        """How often a yes is right."""
        return Rate(self.hits, self.hits + self.false_alarms)
