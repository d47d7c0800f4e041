"""Is the line the right shape?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.design.bends import FEWEST_FOR_WAVES, Bend, bend_in_line, main_amounts
from mlcore.checks.fairness import furthest_off
from mlcore.checks.findings import ALPHA, BOTH, CannotRun, CannotTell, Finding, Remedy, require_small
from mlcore.checks.runs import Runs, find_runs
from mlcore.models.cases import is_logged
from mlcore.models.line import Line
from mlcore.models.model import WIDE, Scored
from mlcore.models.request import HIGHEST_DEGREE, Request
from mlcore.stats.scoring import mean_absolute_error
from mlcore.words import about, quoted

_BETTER = 0.92  # of the present typical miss
_FAR_BETTER = 0.8  # a very bendy curve can trace clumps of rows, so it must earn more
_FAR_TOO_STRAIGHT = 0.7  # a model that is this easily bettered is a poor one to predict with
_NEARLY_AS_GOOD = 1.06  # a simpler shape this close to the best is preferred
_PLENTY, _NEGLIGIBLE = 2_000, 0.05  # rows, and a multiple correlation that they show to be worth nothing
_CORRELATION = 0.39  # of a bend with the residuals, at which following it would cut the typical miss by 8%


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
    bend = bend_in_line(line)
    return bend.p_value if bend else 1.0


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
        if (
            not same
            and degree <= HIGHEST_DEGREE
            and (degree == 1 or (4 * degree * line.design.width < len(line) and degree * len(numbers) <= 2 * WIDE))
        ):
            yield Refit(line.reshaped(**changes), changes)


def find_waves(line: Line) -> Runs | None:
    """Waves, steps and kinks, which no one power or logarithm resembles."""
    waves = find_runs(line, [part.column for part in main_amounts(line)])
    if waves and line.design.width <= WIDE and (worst := furthest_off(line)):
        # Clumps of different groups look like waves, and the warning about the groups names the cause.
        groups = worst[0]
        allowed = line.only(groups.known).reshaped(x=(*line.request.x, groups.name))
        return waves if find_runs(allowed, [allowed.cases.column(waves.column.name)]) else None
    return waves


def _clearly_bends(line: Line, bend: Bend | None) -> bool:
    if not bend or bend.p_value < ALPHA:
        return bool(bend)
    if len(line) >= _PLENTY and bend.together < _NEGLIGIBLE:
        return False
    # A few remote rows make the test cautious, so the rest get a hearing of their own.
    if len(line) < FEWEST_FOR_WAVES or line.design.width > WIDE or line.leverage.max() < 3 * line.leverage.mean():
        return False
    return bend_p_value(line.only(line.leverage <= np.quantile(line.leverage, 0.96))) < ALPHA


def better_shape(line: Line, bend: Bend | None, waves: Runs | None) -> Refit | None:
    """The simplest shape that predicts materially better, if the bend is clear."""
    if line.residuals_are_rounding:
        return None
    if waves or _clearly_bends(line, bend):
        rounds: list[tuple[tuple[int, ...], float]] = [((1, 2), _BETTER), ((3, 4, 5), _FAR_BETTER)]
    else:  # a few giants can blind the test to a bend that logarithms put beyond doubt
        rounds = [((), _FAR_TOO_STRAIGHT)] if bend and bend.together >= _CORRELATION else []
    for more_degrees, better in rounds:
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
        harms=BOTH if better.loo_error <= _FAR_TOO_STRAIGHT * now else (),
    )


def rescaled(line: Line) -> Remedy | None:
    """The best straight line with the outcome on the other scale."""
    others = [each for each in refits(line) if each.line.request.log_y != line.request.log_y]
    return min(others, key=lambda each: each.loo_error).remedy if others else None


def slight_or_stubborn(line: Line, bend: Bend | None, overall: Bend | None) -> Finding | None:
    """For a line that no shape on offer improves on. Unlike `bend`, `overall` takes in any stray rows."""
    if not bend:
        raise CannotRun("no amount to bend along")
    if line.residuals_are_rounding:
        return None
    if bend.p_value < ALPHA and bend.correlation >= _CORRELATION:
        return bends_along(line, bend, "No one curve or logarithm for all the inputs follows it.", None)
    require_small(bend.correlation, bend.standard_error, _CORRELATION, "there may be a slight bend")
    if overall and overall.together >= 0.8 * _CORRELATION:
        raise CannotTell("a curve might do better")
    return None


def bends_along(scored: Scored, bend: Bend, matters: str, remedy: Remedy | None) -> Finding:
    column = bend.column or pictures.along(scored)
    order = np.argsort(column.values)[:: -(-len(scored) // 200)]
    stops, heights = column.values[order], pictures.as_shown(scored, bend.moves[order])
    picture = pictures.scatter(*pictures.residuals_along(scored, column))
    return Finding(
        "curved",
        f"Along {quoted(bend.column.name) if bend.column else 'its predictions'}, the model runs too high in some "
        "stretches and too low in others.",
        matters,
        "Let it bend, and do not take it beyond the data."
        if remedy
        else "Let Plainfit find the best model, which can bend each input on its own.",
        replace(picture, lines={"The model": (stops, 0 * heights), "The bend": (stops, _smoothed(heights))}),
        remedy,
    )


def _smoothed(heights: Floats) -> Floats:
    window = np.ones(1 + len(heights) // 12)
    return np.convolve(heights, window, "same") / np.convolve(np.ones(len(heights)), window, "same")
