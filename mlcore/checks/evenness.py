"""Are the residuals the same size all along the predictions, and along each input?"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotTell, Finding, Remedy, require_small
from mlcore.models.model import Scored
from mlcore.models.sentences import gap
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import number, quoted

_UNEVEN = 1.8
_SMALL_FILE = 50
_MOST_INPUTS = 10


@dataclass(frozen=True, eq=False)
class _Unevenness:
    """Between the lowest third of the rows and the highest."""

    column: Column | None  # None for the predictions
    ratio: float  # of the wide end's residuals to the narrow end's
    standard_error: float  # of its logarithm
    p_value: float

    @property
    def is_clear(self) -> bool:
        return self.ratio >= _UNEVEN and self.p_value < ALPHA


def _thirds(values: Floats) -> list[Mask]:
    """Equal values stay together, so the middle may be empty."""
    low, high = np.quantile(values, [1 / 3, 2 / 3], method="nearest")
    lowest = values <= low if low < values.max() else values < low
    highest = (values >= high) & ~lowest
    return [lowest, ~lowest & ~highest, highest]


def _unevenness(scored: Scored, residuals: Floats, column: Column | None = None) -> _Unevenness:
    values = scored.fitted if column is None else column.values
    thirds, sizes = _thirds(values), np.zeros(len(scored))
    rows = [int(third.sum()) for third in thirds]
    if min(rows[0], rows[2]) < 3:
        return _Unevenness(column, 1, np.inf if column is None else 0, 1)
    for third in filter(np.any, thirds):
        sizes[third] = np.abs(residuals[third] - np.median(residuals[third]))
    # The mean of the smallest nine in ten, so that one wild residual is not a wide end.
    low, high = (np.sort(sizes[thirds[end]])[: -(-9 * rows[end] // 10)].mean() for end in (0, 2))
    ratio = max(low, high) / max(min(low, high), 1e-9 * max(low, high), 1e-300)
    scores = evidence.normal_scores(sizes), evidence.normal_scores(values)
    share = float(scores[0] @ scores[1] / len(sizes)) ** 2 / scored.design_effect(values)
    # With few rows Huber's fit hugs whichever end is narrow by luck, and the test fires three times too often.
    p_value = evidence.f_test_p(share, 1, len(sizes) - 2) * (3 if len(scored) < _SMALL_FILE else 1)
    return _Unevenness(column, max(float(ratio), 1), (0.7 / rows[0] + 0.7 / rows[2]) ** 0.5, p_value)


def _noise(scored: Scored) -> Floats:
    """Each residual less that of the next prediction up, which no bend affects."""
    order, noise = np.argsort(scored.fitted, kind="stable"), np.empty(len(scored))
    steps = np.diff(scored.residuals[order])
    noise[order] = np.append(steps, steps[-1])
    return noise


def uneven_spread(scored: Scored, tidied: Scored, rescale: Callable[[], Remedy | None] | None = None) -> Finding | None:
    """`tidied` has any bend and any stray rows dealt with, since those can make even noise look uneven."""
    if scored.residuals_are_rounding:
        return None
    found = _unevenness(scored, scored.huber.residuals)
    if tidied is scored:
        real = found.is_clear
    else:
        beneath = not tidied.exact and _unevenness(tidied, tidied.huber.residuals).is_clear
        real = beneath or (found.is_clear and _unevenness(scored, _noise(scored)).is_clear)
    if real and (finding := _finding(scored, None, rescale)):
        return finding
    inputs = [each for each in scored.cases.inputs if each.kind != "category" or len(each.labels) == 2]
    inputs = inputs[:_MOST_INPUTS] if len(scored.cases.inputs) > 1 else []
    others = [_unevenness(scored, scored.huber.residuals, each) for each in inputs]
    others = sorted((each for each in others if each.p_value * len(others) < 0.05), key=lambda each: -each.ratio)
    for each in others:
        if each.ratio >= _UNEVEN and each.p_value * len(inputs) < ALPHA and (finding := _finding(scored, each.column)):
            return finding
    for each in (found, *others):
        require_small(np.log(each.ratio), each.standard_error, np.log(_UNEVEN), "they may be larger at one end")
    # The tests above discount wild residuals, but those too may gather at one end or in the middle.
    sizes = [np.abs(scored.residuals[third]).mean() for third in filter(np.any, _thirds(scored.fitted))]
    if max(sizes) >= _UNEVEN * min(sizes):
        raise CannotTell("they may be larger in one stretch")
    return None


def _finding(
    scored: Scored, column: Column | None, rescale: Callable[[], Remedy | None] | None = None
) -> Finding | None:
    """None if the typical misses that it would quote do not bear it out."""
    lowest, _, highest = _thirds(scored.fitted if column is None else column.values)
    low, high = (np.abs(scored.residuals[third]).mean() for third in (lowest, highest))
    if max(low, high) < 1.3 * min(low, high):
        return None
    remedy = rescale() if rescale and (high > low) != scored.request.log_y else None
    times = f"{number(max(low, high) / min(low, high), 2)} times" if min(low, high) > 1e-6 * max(low, high) else "far"
    ends = f"for the lowest third of predicted {quoted(scored.request.y)}", "for the highest"
    advice = "Quote each case's own range" + (", or change the scale to even out the misses." if remedy else ".")
    if column is not None:
        top, bottom = column.say(column.values[lowest].max()), column.say(column.values[highest].min())
        less, over = (
            (" or less", " or more") if column.kind != "category" and len(np.unique(column.values)) > 2 else ("", "")
        )
        ends = f"where {quoted(column.name)} is {top}{less}", f"where it is {bottom}{over}"
        advice = "Expect its ranges to be too narrow for the one and too wide for the other."
    picture = pictures.scatter(
        pictures.along(scored) if column is None or column.kind == "category" else column, pictures.residuals(scored)
    )
    return Finding(
        "uneven_spread",
        f"The typical miss is {gap(scored, low)} {ends[0]}, and {gap(scored, high)} {ends[1]}.",
        f"It is {times} larger at one end, so no single margin suits every case, and the line heeds that end most.",
        advice,
        replace(picture, log_x=column is None and pictures.logged_along(scored)),
        remedy,
    )
