"""Are the misses the same size all along the line?"""

from dataclasses import replace

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, Finding
from mlcore.checks.shape import other_shapes
from mlcore.models.line import Line
from mlcore.models.sentences import gap
from mlcore.stats import evidence
from mlcore.words import number, quoted

_UNEVEN = 1.8
_SMALL_FILE = 50


def _unevenness(line: Line) -> tuple[float, float]:
    """How many times larger the misses are at the wide end, and the chance of that by luck."""
    misses = line.huber.residuals
    thirds = np.array_split(np.argsort(line.fitted, kind="stable"), 3)
    sizes = np.empty(len(line))
    for third in thirds:
        sizes[third] = np.abs(misses[third] - np.median(misses[third]))
    # The mean of the smallest nine in ten, so that one wild miss is not a wide end.
    low, high = (np.sort(sizes[third])[: -(-9 * len(third) // 10)].mean() for third in (thirds[0], thirds[2]))
    ratio = max(low, high) / max(min(low, high), 1e-9 * max(low, high), 1e-300)
    luck = evidence.correlation_p(evidence.normal_scores(sizes), evidence.normal_scores(line.fitted))
    # With few rows the steady fit hugs whichever end is narrow by luck, and the test fires three times too often.
    return float(ratio), luck * (3 if len(line) < _SMALL_FILE else 1)


def uneven_spread(line: Line, tidied: Line) -> Finding | None:
    """`tidied` has any bend and any dominating rows dealt with, since those also make misses look uneven."""
    if tidied.exact or tidied.residuals_are_rounding:
        return None
    ratio, luck = _unevenness(tidied)
    low, _, high = (
        np.abs(line.residuals[third]).mean() for third in np.array_split(np.argsort(line.fitted, kind="stable"), 3)
    )
    if ratio < _UNEVEN or luck >= ALPHA or max(low, high) < 1.3 * min(low, high):
        return None
    evener = [
        shape
        for shape in other_shapes(line)
        if shape.changes["degree"] == 1 and shape.changes["log_y"] != line.request.log_y
    ]
    remedy = min(evener, key=lambda shape: shape.miss).remedy if evener and (high > low) != line.request.log_y else None
    times = f"{number(max(low, high) / min(low, high), 2)} times" if min(low, high) > 1e-6 * max(low, high) else "far"
    return Finding(
        "uneven_spread",
        f"The typical miss is {gap(line, low)} for the lowest third of predicted {quoted(line.request.y)}, "
        f"and {gap(line, high)} for the highest.",
        f"It is {times} larger at one end, so no single margin suits every case, and the line heeds that end most.",
        "Quote each case's own range" + (", or change the scale to even out the misses." if remedy else "."),
        replace(pictures.scatter(pictures.along(line), pictures.misses(line)), log_x=pictures.logged_along(line)),
        remedy,
    )
