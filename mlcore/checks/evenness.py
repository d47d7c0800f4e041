"""Are the misses the same size all along the line?"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, Finding, Remedy
from mlcore.models.model import Scored
from mlcore.models.sentences import gap
from mlcore.stats import evidence
from mlcore.words import number, quoted

_UNEVEN = 1.8
_SMALL_FILE = 50


def _unevenness(scored: Scored) -> tuple[float, float]:
    """How many times larger the misses are at the wide end, and the p-value."""
    residuals = scored.huber.residuals
    thirds = np.array_split(np.argsort(scored.fitted, kind="stable"), 3)
    sizes = np.empty(len(scored))
    for third in thirds:
        sizes[third] = np.abs(residuals[third] - np.median(residuals[third]))
    # The mean of the smallest nine in ten, so that one wild miss is not a wide end.
    low, high = (np.sort(sizes[third])[: -(-9 * len(third) // 10)].mean() for third in (thirds[0], thirds[2]))
    ratio = max(low, high) / max(min(low, high), 1e-9 * max(low, high), 1e-300)
    p_value = evidence.correlation_p(evidence.normal_scores(sizes), evidence.normal_scores(scored.fitted))
    # With few rows Huber's fit hugs whichever end is narrow by luck, and the test fires three times too often.
    return float(ratio), p_value * (3 if len(scored) < _SMALL_FILE else 1)


def uneven_spread(scored: Scored, tidied: Scored, rescale: Callable[[], Remedy | None] | None = None) -> Finding | None:
    """`tidied` has any bend and any dominating rows dealt with, since those also make misses look uneven."""
    if tidied.exact or tidied.residuals_are_rounding:
        return None
    ratio, p_value = _unevenness(tidied)
    low, _, high = (
        np.abs(scored.residuals[third]).mean() for third in np.array_split(np.argsort(scored.fitted, kind="stable"), 3)
    )
    if ratio < _UNEVEN or p_value >= ALPHA or max(low, high) < 1.3 * min(low, high):
        return None
    remedy = rescale() if rescale and (high > low) != scored.request.log_y else None
    times = f"{number(max(low, high) / min(low, high), 2)} times" if min(low, high) > 1e-6 * max(low, high) else "far"
    return Finding(
        "uneven_spread",
        f"The typical miss is {gap(scored, low)} for the lowest third of predicted {quoted(scored.request.y)}, "
        f"and {gap(scored, high)} for the highest.",
        f"It is {times} larger at one end, so no single margin suits every case, and the line heeds that end most.",
        "Quote each case's own range" + (", or change the scale to even out the misses." if remedy else "."),
        replace(
            pictures.scatter(pictures.along(scored), pictures.residuals(scored)), log_x=pictures.logged_along(scored)
        ),
        remedy,
    )
