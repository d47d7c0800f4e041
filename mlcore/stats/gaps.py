"""How far each group's average lies from a reference group's, among rows that are alike in other ways."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.least_squares import LinearFit, fit_linear
from mlcore.stats.margin import Margin
from mlcore.stats.rates import Rate
from mlcore.stats.sandwich import Sandwich, linear_sandwich

# How often fair data may be called unfair, over all the comparisons made. It is under 5% because the tests are
# approximate for small, skewed groups.
FAMILY_ALPHA = 0.03
_FEW_EVENTS = 10
_DETECTABLE = 2.8 / 1.96  # times the margin: the gap that would be found four times in five


@dataclass(frozen=True)
class GapFit:
    """Least squares on the columns allowed for, then one yes-or-no column for each group but the reference."""

    gaps: Sequence[Margin | None]  # of groups 1, 2, …; None where the columns allowed for give the group away
    fit: LinearFit
    sandwich: Sandwich

    def pulls(self, group: int) -> Floats:
        """Roughly how far each row moves that group's gap."""
        sandwich = self.sandwich
        return sandwich.basis @ sandwich.to_coefficients[group - 1 - len(self.gaps)] * sandwich.residuals


def fit_gaps(
    y: Floats, codes: Ints, allowed: Floats | None = None, *, clusters: Ints | None = None, yes_or_no: bool = False
) -> GapFit:
    """`codes` numbers the groups from 0, the reference, with none skipped. `allowed` is (rows, columns)."""
    width, others = 0 if allowed is None else allowed.shape[1], int(codes.max())
    matrix = np.empty((len(y), width + others), order="F")
    if allowed is not None:
        matrix[:, :width] = allowed
    np.equal(codes, np.arange(1, others + 1)[:, None], out=matrix[:, width:].T)
    fit = fit_linear(matrix, y)
    sandwich = linear_sandwich(fit, matrix, y, clusters=clusters)
    gaps = sandwich.margins(np.eye(1 + width + others)[1 + width :])
    dust = 1e-11 * (abs(fit.level) + (fit.ss_total / len(y)) ** 0.5)
    gaps = [replace(gap, estimate=0.0) if abs(gap.estimate) <= dust else gap for gap in gaps]
    gaps = [Margin(0, 0, 0, 0, 1) if max(-gap.low, gap.high) <= dust else gap for gap in gaps]
    if yes_or_no:
        gaps = _for_few_events(gaps, y, codes, fit, clustered=clusters is not None)
    estimable = _estimable(fit, matrix, width)
    return GapFit([gap if known else None for gap, known in zip(gaps, estimable, strict=True)], fit, sandwich)


def _estimable(fit: LinearFit, matrix: Floats, width: int) -> Mask:
    """A group has no gap of its own if it takes part in making some group's column redundant."""
    estimable = fit.kept.copy()
    for lost in width + np.flatnonzero(~fit.kept[width:]):
        estimable[:lost] &= np.abs(fit_linear(matrix[:, :lost], matrix[:, lost]).weights) < 1e-6
    return estimable[width:]


def _for_few_events(gaps: list[Margin], y: Floats, codes: Ints, fit: LinearFit, *, clustered: bool) -> list[Margin]:
    """A handful of events says little about the spread: a group with none would seem certain.

    Such a gap takes Newcombe's margin for two rates, stretched by as much as allowing for other columns stretches it.
    """
    rates = [
        Rate(round(events), int(rows)) for events, rows in zip(np.bincount(codes, y), np.bincount(codes), strict=True)
    ]
    within = sum(rate.cases * (1 - rate.share) for rate in rates) / max(len(y) - len(rates), 1)
    errors, reference = fit.standard_errors[-len(gaps) :], rates[0]
    found = []
    for gap, rate, error in zip(gaps, rates[1:], errors, strict=True):
        if min(min(each.cases, each.total - each.cases) for each in (rate, reference)) < _FEW_EVENTS:
            plain, raw_error = rate.less(reference), (within * (1 / rate.total + 1 / reference.total)) ** 0.5
            stretch = max(float(error / raw_error), 0.7) if raw_error else 1.0
            down, up = stretch * (plain.estimate - plain.low), stretch * (plain.high - plain.estimate)
            if clustered:
                down, up = max(down, gap.estimate - gap.low), max(up, gap.high - gap.estimate)
            beyond = max(abs(gap.estimate) - 0.5 / min(rate.total, reference.total), 0)  # continuity correction
            p_value = 2 * float(special.ndtr(-1.96 * beyond / ((down if gap.estimate > 0 else up) or np.inf)))
            if len(fit.weights) == len(gaps) and not clustered:
                p_value = plain.p_value
            gap = replace(gap, low=gap.estimate - down, high=gap.estimate + up, p_value=p_value)
        found.append(gap)
    return found


def holm(p_values: Sequence[float], alpha: float = FAMILY_ALPHA) -> list[bool]:
    """Which p-values stand out, when the chance of any false alarm among them all must stay under `alpha`."""
    clear = [False] * len(p_values)
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if not p_values[place] * (len(p_values) - rank) < alpha:
            break
        clear[place] = True
    return clear


def detectable(gap: Margin) -> float:
    """The smallest true gap that these rows would usually show. Anything less could well be missed."""
    return _DETECTABLE * (gap.high - gap.low) / 2


def mean_with_margin(values: Floats, clusters: Ints | None = None, skewness: float = 0) -> Margin:
    """`skewness` is that of a wider set of such values. A few often lack the rare large ones that would show it."""
    if len(values) < 2:
        return Margin(float(values.mean()), -np.inf, np.inf, np.inf, 1.0)
    ones = np.ones((len(values), 1))
    sandwich = linear_sandwich(fit_linear(ones, values, intercept=False), ones, values, clusters=clusters)
    return replace(sandwich, skewness=max(abs(skewness), abs(sandwich.skewness))).margins()[1]
