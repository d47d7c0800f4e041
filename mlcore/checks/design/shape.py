"""Is the line the right shape?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.fairness import furthest_off
from mlcore.checks.findings import ALPHA, Finding, Remedy
from mlcore.checks.runs import Runs, find_runs
from mlcore.models.cases import is_logged
from mlcore.models.design import Amount
from mlcore.models.line import Line
from mlcore.models.request import HIGHEST_DEGREE, Request
from mlcore.stats import evidence
from mlcore.stats.least_squares import Powers
from mlcore.stats.scoring import mean_absolute_error
from mlcore.words import about, quoted

_BETTER = 0.92  # of the present typical miss
_FAR_BETTER = 0.8  # a very bendy curve can trace clumps of rows, so it must earn more
_NEARLY_AS_GOOD = 1.06  # a simpler shape this close to the best is preferred
_MOST_INPUTS = 10
_MOST_WEIGHTS = 200
_FEWEST_TO_TRIM = 50


@dataclass(frozen=True, eq=False)
class Refit:
    line: Line
    changes: dict[str, Any]

    @property
    def loo_error(self) -> float:
        line = self.line
        return mean_absolute_error(line.cases.outcome.values, line.in_units(line.target - line.loo_residuals))

    @property
    def remedy(self) -> Remedy:
        request = self.line.request
        if request.log_x or request.log_y:
            return Remedy("Use logarithms" if request.degree == 1 else "Use a curve on logarithms", self.changes)
        return Remedy("Use a curve" if request.degree > 1 else "Use a plain straight line", self.changes)


def bend_p_value(line: Line) -> float:
    """The p-value of the clearest bend, allowing for growing spread and for rows with high leverage."""
    spreads = line.huber.spreads
    model, _ = np.linalg.qr(line.basis / spreads[:, None])
    residuals = line.residuals / spreads
    residuals = residuals - model @ (model.T @ residuals)
    leverage, p_values = (model**2).sum(axis=1), []
    for bend in _bends(line):
        bend = bend / spreads
        own = bend - model @ (model.T @ bend)
        if (length := np.linalg.norm(own)) > 1e-7 * np.linalg.norm(bend):
            own /= length
            size = own @ residuals
            rest = residuals - size * own
            # The larger of the textbook and the HC3 standard error.
            standard_error = max(np.linalg.norm(own * rest / np.maximum(1 - leverage - own**2, 1e-6)), rest.std())
            p_values.append(
                evidence.t_test_p(size / standard_error, line.fit.df_residual - 1) if standard_error else 0.0
            )
    return min(1.0, min(p_values, default=1.0) * len(p_values) / 2) if p_values else 1.0


def _bends(line: Line) -> Iterator[Floats]:
    amounts = [part for part in line.design.parts if isinstance(part, Amount)]
    for part in amounts[:_MOST_INPUTS]:
        measured = part.measured(part.column.values)
        centred = (measured - measured.mean()) / (measured.std() or 1)
        yield from Powers(part.width + 2, 0, 1)(centred).T[-2:]
        ranked = evidence.normal_scores(measured)
        yield ranked
        if len(line) >= _FEWEST_TO_TRIM:  # waves, which powers miss
            yield from (np.cos(turns * np.pi * special.ndtr(ranked)) for turns in (3, 4))
        if measured.min() > 0:
            yield np.log(measured)
    if len(line.design.parts) > 1:
        yield ((line.fitted - line.fitted.mean()) / (line.fitted.std() or 1)) ** 2
    if not line.fit.has_intercept:
        yield np.ones(len(line))


def refits(line: Line, *, more_degrees: Sequence[int] = ()) -> Iterator[Refit]:
    """Straight lines with and without logarithms, then bendier curves."""
    request, cases = line.request, line.cases
    numbers = [column for column in cases.inputs if column.kind == "number" and not column.holds_years]
    on_logs = Request(request.x, request.y, log_x=True)
    logged = [column for column in numbers if is_logged(cases.table.by_name[column.name], on_logs)]
    can_x, can_y = bool(logged) and all(each.values.min() > 0 for each in logged), cases.outcome.values.min() > 0
    options = [
        (1, x, y) for x, y in ((False, False), (True, True), (True, False), (False, True)) if can_x >= x and can_y >= y
    ]
    options += [(request.degree + more, request.log_x, request.log_y) for more in more_degrees]
    for degree, log_x, log_y in options:
        changes = {"degree": degree, "log_x": log_x, "log_y": log_y, "intercept": True}
        same = all(getattr(request, name) == value for name, value in changes.items())
        if not same and degree <= HIGHEST_DEGREE and (degree == 1 or 4 * degree * line.design.width < len(line)):
            yield Refit(line.reshaped(**changes), changes)


def find_waves(line: Line) -> Runs | None:
    """Waves, steps and kinks, which no one power or logarithm resembles."""
    waves = find_runs(line, [column for column in line.cases.inputs if column.holds_figures][:_MOST_INPUTS])
    if waves and line.design.width <= _MOST_WEIGHTS and (worst := furthest_off(line)):
        # Clumps of different groups look like waves, and the warning about the groups names the cause.
        groups = worst[0]
        allowed = line.only(groups.known).reshaped(x=(*line.request.x, groups.name))
        return waves if find_runs(allowed, [allowed.cases.column(waves.column.name)]) else None
    return waves


def _clearly_bends(line: Line) -> bool:
    # A few remote rows make the test cautious, so the rest get a hearing of their own.
    central = line.leverage <= np.quantile(line.leverage, 0.96)
    return bend_p_value(line) < ALPHA or (len(line) >= _FEWEST_TO_TRIM and bend_p_value(line.only(central)) < ALPHA)


def better_shape(line: Line, waves: Runs | None) -> Refit | None:
    """The simplest shape that predicts materially better, if the bend is clear."""
    if line.residuals_are_rounding or not (waves or _clearly_bends(line)):
        return None
    for more_degrees, better in (((1, 2), _BETTER), ((3, 4, 5), _FAR_BETTER)):
        errors = {refit: refit.loo_error for refit in refits(line, more_degrees=more_degrees)}
        enough = min(better * Refit(line, {}).loo_error, _NEARLY_AS_GOOD * min(errors.values(), default=0))
        if best := next((refit for refit, error in errors.items() if error <= enough), None):
            return best
    return None


def wavy(line: Line, waves: Runs) -> Finding:
    column = waves.column
    seasons = "a season or cycle, " if column.kind == "date" or column.holds_years else ""
    shown = np.unique(np.linspace(0, len(waves.rows) - 1, 200).astype(int))
    picture = pictures.scatter(column, pictures.residuals(line))
    local = column.values[waves.rows[shown]], pictures.as_shown(line, waves.smooth[shown])
    return Finding(
        "curved",
        f"Along {quoted(column.name)}, the {line.request.shape} runs too high in some stretches and too low in others.",
        f"Those stretches make up {about(waves.cut)} of the typical miss, and no simple curve follows them.",
        f"Look for {seasons}a threshold or different kinds of case, and add a column for it.",
        replace(picture, lines={"The line": (local[0], 0 * local[1]), "Nearby rows": local}),
    )


def curved(line: Line, better: Refit) -> Finding:
    unit, now = line.cases.outcome.unit, Refit(line, {}).loo_error
    had_logs, has_logs = (each.request.log_x or each.request.log_y for each in (line, better.line))
    shape = better.line.request.shape + " without logarithms" * (had_logs and not has_logs)
    return Finding(
        "curved",
        f"The {line.request.shape} runs too high in some stretches and too low in others.",
        f"A {shape} would cut the typical miss by {about(1 - better.loo_error / now)}, "
        f"or {unit.apart(now - better.loo_error, 2)} a case.",
        "Use that shape, and do not take it beyond the data.",
        pictures.around(line, better={"A better shape": better.line}),
        better.remedy,
    )


def rescaled(line: Line) -> Remedy | None:
    """The best straight line with the outcome on the other scale."""
    others = [each for each in refits(line) if each.line.request.log_y != line.request.log_y]
    return min(others, key=lambda each: each.loo_error).remedy if others else None
