"""Do the residuals move with a date, so that the past misleads about the future?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, Finding, Remedy, material_gap, require_small
from mlcore.checks.groups import ENOUGH_ROWS
from mlcore.checks.runs import Runs, find_runs
from mlcore.checks.wandering import wandering
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import about, quoted


def drift(scored: Scored, *, straight: bool, tidied: Scored | None = None) -> Finding | None:
    """Runs are looked for only if the pattern is `straight`, since a bend in an input that grows makes them too."""
    dates = [column for column in scored.cases.others() if _is_time(column)]
    usable = [column for column in dates if column.known.sum() >= 2 * ENOUGH_ROWS and column.varies]
    wanders = wandering(tidied or scored, [*usable, *filter(_is_time, scored.cases.inputs)], straight=straight)
    if wanders and (wanders.grave or not usable):
        return wanders
    if not usable:
        raise CannotRun("too few dates" if dates else "no date column outside the model")
    material, shifts = material_gap(scored), [shift for column in usable for shift in _shifts(scored, column)]
    for shift in shifts:
        if shift.p_value * len(shifts) < ALPHA and abs(shift.size) >= material:
            return _finding(scored, shift)
    if straight and scored.cases.outcome.kind != "category" and (runs := find_runs(scored, usable)):
        return _in_spells(scored, runs)
    if wanders:
        return wanders
    for shift in shifts:
        if shift.steady or shift.p_value < 0.01:
            require_small(abs(shift.size), shift.standard_error, material, "the latest rows may differ")
    return None


def _is_time(column: Column) -> bool:
    return column.kind == "date" or column.holds_years


@dataclass(frozen=True, eq=False)
class _Shift:
    """In the mean residual, from the rows up to one date to those from another."""

    column: Column
    until: float
    since: float
    size: float
    standard_error: float
    p_value: float
    steady: bool  # a slide from the first third to the last, or else a recent jump


def _shifts(scored: Scored, column: Column) -> Iterator[_Shift]:
    when, residuals = column.values[column.known], scored.residuals[column.known]
    scores, effect = scored.residual_scores[column.known], scored.design_effect(column.values)
    early, late, *recent = np.quantile(when, [1 / 3, 2 / 3, 0.8, 0.9], method="nearest")
    looks = [(when <= early, (when >= late) & (when > early)), *((when < start, when >= start) for start in recent)]
    for place, (before, after) in enumerate(looks):
        if before.any() and after.any():
            along = evidence.normal_scores(after.astype(float) if place else when)
            p_value = evidence.f_test_p(float(scores @ along / len(when)) ** 2 / effect, 1, len(when) - 2)
            size = residuals[after].mean() - residuals[before].mean()
            standard_error = residuals.std() * np.sqrt(effect / before.sum() + effect / after.sum())
            yield _Shift(column, when[before].max(), when[after].min(), size, standard_error, p_value, not place)


def _in_spells(scored: Scored, runs: Runs) -> Finding:
    return Finding(
        "drift",
        f"In order of {quoted(runs.column.name)}, the line is too high for a spell and then too low. "
        f"Those spells make up {about(runs.cut)} of the typical miss.",
        "Rows close in time are not separate evidence: two things that each wander often go together by luck.",
        "Look for a season or an event behind the spells, and test the line on later rows before relying on it.",
        pictures.scatter(runs.column, pictures.residuals(scored)),
    )


def _finding(scored: Scored, found: _Shift) -> Finding:
    column, until, since, shift = found.column, found.until, found.since, found.size
    dates, residuals = pictures.residuals_along(scored, column)
    start = f"From {column.say(since)}"
    return Finding(
        "drift",
        f"{start} in {quoted(column.name)}, {pictures.outcome_name(scored)} runs {change(scored, shift)} "
        f"than it did up to {column.say(until)}, for the same inputs.",
        f"The model averages over the past, so it is likely to be too {'low' if shift > 0 else 'high'} for new cases.",
        "Allow for the date, or use only recent rows, and fit again regularly.",
        pictures.scatter(dates, residuals, dates.values >= since, start),
        Remedy.allowing_for(scored.request, column.name),
    )
