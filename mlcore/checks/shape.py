"""Is the line the right shape, and are its misses the same size all along it?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore import evidence
from mlcore.analysis.cases import is_logged
from mlcore.analysis.design import Amount
from mlcore.analysis.line import Line
from mlcore.analysis.request import HIGHEST_DEGREE, Request
from mlcore.analysis.sentences import gap
from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.findings import Finding, Remedy
from mlcore.checks.steady import steady_fit
from mlcore.least_squares import Powers
from mlcore.scoring import typical_miss
from mlcore.words import number, percent, quoted

LUCK = 0.002
_BETTER = 0.92  # of the present typical miss
_NEARLY_AS_GOOD = 1.06  # a simpler shape this close to the best is preferred
_UNEVEN = 1.8
_MOST_INPUTS = 10
_FEWEST_TO_TRIM = 50


@dataclass(frozen=True, eq=False)
class Shape:
    line: Line
    changes: dict[str, Any]

    @property
    def miss(self) -> float:
        line = self.line
        return typical_miss(line.cases.outcome.values, line.in_units(line.target - line.lone_misses))

    @property
    def remedy(self) -> Remedy:
        request = self.line.request
        if request.log_x or request.log_y:
            return Remedy("Use logarithms" if request.degree == 1 else "Use a curve on logarithms", self.changes)
        return Remedy("Use a curve" if request.degree > 1 else "Use a straight line", self.changes)


def luck_of_bend(line: Line) -> float:
    """The chance of so clear a bend if there were none, allowing for growing spread and for rows with high leverage."""
    spreads = steady_fit(line).spreads
    model, _ = np.linalg.qr(line.basis / spreads[:, None])
    misses = line.misses / spreads
    misses = misses - model @ (model.T @ misses)
    leverage, lucks = (model**2).sum(axis=1), []
    for bend in _bends(line):
        bend = bend / spreads
        own = bend - model @ (model.T @ bend)
        if (length := np.linalg.norm(own)) > 1e-7 * np.linalg.norm(bend):
            own /= length
            size = own @ misses
            left = misses - size * own
            # The larger of the textbook and the HC3 standard error.
            error = max(np.linalg.norm(own * left / np.maximum(1 - leverage - own**2, 1e-6)), left.std())
            lucks.append(evidence.luck_of_t(size / error, line.fit.spare_rows - 1) if error else 0.0)
    return min(1.0, min(lucks, default=1.0) * len(lucks) / 2) if lucks else 1.0


def _bends(line: Line) -> Iterator[Floats]:
    amounts = [part for part in line.design.parts if isinstance(part, Amount)]
    for part in amounts[:_MOST_INPUTS]:
        measured = part.measured(part.column.values)
        centred = (measured - measured.mean()) / (measured.std() or 1)
        yield from Powers(part.width + 2, 0, 1)(centred).T[-2:]
        yield evidence.scores(measured)
        if measured.min() > 0:
            yield np.log(measured)
    if len(line.design.parts) > 1:
        yield ((line.fitted - line.fitted.mean()) / (line.fitted.std() or 1)) ** 2
    if not line.fit.has_intercept:
        yield np.ones(len(line))


def _other_shapes(line: Line) -> Iterator[Shape]:
    """Simplest first."""
    request, cases = line.request, line.cases
    numbers = [column for column in cases.inputs if column.kind == "number" and not column.holds_years]
    on_logs = Request(request.x, request.y, log_x=True)
    logged = [column for column in numbers if is_logged(cases.table.by_name[column.name], on_logs)]
    can_x, can_y = bool(logged) and all(each.values.min() > 0 for each in logged), cases.outcome.values.min() > 0
    options = [
        (1, x, y) for x, y in ((False, False), (True, True), (True, False), (False, True)) if can_x >= x and can_y >= y
    ]
    options += [(request.degree + more, request.log_x, request.log_y) for more in (1, 2)]
    for degree, log_x, log_y in options:
        changes = {"degree": degree, "log_x": log_x, "log_y": log_y, "intercept": True}
        same = all(getattr(request, name) == value for name, value in changes.items())
        if not same and degree <= HIGHEST_DEGREE and (degree == 1 or 4 * degree * line.design.width < len(line)):
            yield Shape(line.reshaped(**changes), changes)


def better_shape(line: Line) -> Shape | None:
    """The simplest shape that predicts materially better, if the bend is clear."""
    # A few remote rows make the test cautious, so the rest get a hearing of their own.
    central = line.leverage <= np.quantile(line.leverage, 0.96)
    if luck_of_bend(line) >= LUCK and (len(line) < _FEWEST_TO_TRIM or luck_of_bend(line.only(central)) >= LUCK):
        return None
    misses = {shape: shape.miss for shape in _other_shapes(line)}
    enough = min(_BETTER * Shape(line, {}).miss, _NEARLY_AS_GOOD * min(misses.values(), default=0))
    return next((shape for shape, miss in misses.items() if miss <= enough), None)


def curved(line: Line, better: Shape | None) -> Finding | None:
    if better is None:
        return None
    unit, now = line.cases.outcome.unit, Shape(line, {}).miss
    return Finding(
        "curved",
        f"The {line.request.shape} runs too high in some stretches and too low in others.",
        f"A {better.line.request.shape} would cut the typical miss by about {percent(1 - better.miss / now)}, "
        f"or {unit(now - better.miss, 2)} a case.",
        "Use that shape, and do not take it beyond the data.",
        pictures.around(line, better={"A better shape": better.line}),
        better.remedy,
    )


def _unevenness(line: Line) -> tuple[float, float]:
    """How many times larger the misses are at the wide end, and the chance of that by luck."""
    misses = steady_fit(line).misses
    thirds = np.array_split(np.argsort(line.fitted, kind="stable"), 3)
    sizes = np.empty(len(line))
    for third in thirds:
        sizes[third] = np.abs(misses[third] - np.median(misses[third]))
    # The mean of the smallest nine in ten, so that one wild miss is not a wide end.
    low, high = (np.sort(sizes[third])[: -(-9 * len(third) // 10)].mean() for third in (thirds[0], thirds[2]))
    ratio = max(low, high) / max(min(low, high), 1e-9 * max(low, high), 1e-300)
    return float(ratio), evidence.luck_of_trend(evidence.scores(sizes), evidence.scores(line.fitted))


def uneven_spread(line: Line, tidied: Line) -> Finding | None:
    """`tidied` has any bend and any dominating rows dealt with, since those also make misses look uneven."""
    if tidied.exact:
        return None
    ratio, luck = _unevenness(tidied)
    low, _, high = (
        np.abs(line.misses[third]).mean() for third in np.array_split(np.argsort(line.fitted, kind="stable"), 3)
    )
    if ratio < _UNEVEN or luck >= LUCK or max(low, high) < 1.3 * min(low, high):
        return None
    evener = [
        shape
        for shape in _other_shapes(line)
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
        pictures.scatter(pictures.along(line), pictures.misses(line)),
        remedy,
    )
