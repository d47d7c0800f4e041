"""The two ways a yes-or-no answer can be wrong, and how firmly a count pins down a rate."""

import math
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.stats.margin import Margin

_Z = 1.959963984540054  # 95% of a bell curve lies within this many standard deviations
_PLENTY = 50  # expected in every cell of a table, past which the bell curve is as good as an exact test


@dataclass(frozen=True)
class Rate:
    """`cases` out of `total`. A rate out of nobody has a share of 0, and could be anything."""

    cases: int
    total: int
    design_effect: float = 1.0  # how many rows are worth one separate case, where people appear more than once

    @property
    def share(self) -> float:
        return self.cases / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for a handful of cases."""
        if not self.total:
            return 0.0, 1.0
        cases, total = self.cases / self.design_effect, self.total / self.design_effect
        middle, reach = cases + _Z**2 / 2, _Z * math.sqrt(cases * (1 - self.share) + _Z**2 / 4)
        low, high = ((middle + side * reach) / (total + _Z**2) for side in (-1, 1))
        return (low if self.cases else 0.0), (high if self.cases < self.total else 1.0)

    @property
    def margin(self) -> Margin:
        return Margin(self.share, *self.interval)

    def less(self, other: "Rate") -> Margin:
        """The gap between two rates, with Newcombe's 95% interval."""
        (low, high), (other_low, other_high), gap = self.interval, other.interval, self.share - other.share
        down, up = (
            math.hypot(self.share - low, other_high - other.share),
            math.hypot(high - self.share, other.share - other_low),
        )
        return Margin(gap, gap - down, gap + up, p_value=_same_rate_p(self, other))

    def over(self, other: "Rate") -> Margin:
        """The ratio to a rate above zero, with Donner and Zou's 95% interval from the same two Wilson intervals."""
        (low, high), (other_low, other_high), product = self.interval, other.interval, self.share * other.share

        def root(own: float, theirs: float) -> float:
            return product + math.sqrt(max(product**2 - own * theirs, 0))

        own_low, own_high = (end * (2 * self.share - end) for end in (low, high))
        their_low, their_high = (end * (2 * other.share - end) for end in (other_low, other_high))
        lowest = own_low / root(own_low, their_high) if self.cases else 0.0
        return Margin(self.share / other.share, lowest, root(own_high, their_low) / their_low)

    def differs_from(self, other: "Rate") -> bool:
        """Whether the gap is wider than chance."""
        return self.less(other).excludes_zero


def _same_rate_p(one: Rate, other: Rate) -> float:
    """Twice the smaller mid-p tail of Fisher's exact test, or for large counts the usual z test."""
    own, first, theirs, second = (
        round(number / rate.design_effect) for rate in (one, other) for number in (rate.cases, rate.total)
    )
    events, total = own + theirs, first + second
    if not first or not second or events in (0, total):
        return 1.0
    if min(first, second) * min(events, total - events) / total >= _PLENTY:
        variance = events * (total - events) / (total * first * second)
        return math.erfc(abs(own / first - theirs / second) / math.sqrt(2 * variance))
    counts = np.arange(max(0, events - second), min(first, events) + 1.0)
    steps = (first - counts[:-1]) * (events - counts[:-1]) / (counts[1:] * (second - events + counts[1:]))
    logs = np.append(0, np.cumsum(np.log(steps)))
    chances = np.exp(logs - logs.max())
    smaller = min(chances[counts <= own].sum(), chances[counts >= own].sum()) - chances[counts == own].sum() / 2
    return float(min(1, 2 * smaller / chances.sum()))


def stratified_gap(one: Ints, other: Ints, design_effect: float = 1.0) -> Margin | None:
    """Mantel and Haenszel's gap between two groups' rates within strata, with Sato's variance.

    Each group's counts are (strata, 2): without the event, and with it. None if the groups share no stratum.
    """
    shared = (one.sum(axis=1) > 0) & (other.sum(axis=1) > 0)
    if not shared.any():
        return None
    a, c = one[shared, 1].astype(float), other[shared, 1].astype(float)
    n, m = one[shared].sum(axis=1).astype(float), other[shared].sum(axis=1).astype(float)
    total, weight = n + m, float((n * m / (n + m)).sum())
    excess = float(((a * m - c * n) / total).sum())
    gap = excess / weight
    skewed = ((n * n * c - m * m * a + n * m * (m - n) / 2) / total**2).sum()
    sato = (gap * skewed + ((a * (m - c) + c * (n - a)) / (2 * total)).sum()) / weight**2
    if_same = float((n * m * (a + c) * (total - a - c) / (total**2 * (total - 1))).sum())
    error = math.sqrt(design_effect * max(sato, if_same / weight**2)) or 1 / weight
    z = max(abs(excess) - 0.5, 0) / math.sqrt(design_effect * if_same) if if_same else 0.0
    return Margin(gap, max(gap - _Z * error, -1), min(gap + _Z * error, 1), error, math.erfc(z / math.sqrt(2)))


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
