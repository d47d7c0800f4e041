"""Do the residuals move with a date, so that the past misleads about the future?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, Finding, Remedy, material_gap, require_small
from mlcore.checks.groups import ENOUGH_ROWS
from mlcore.checks.runs import Runs, find_runs
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import about, quoted

_ALIKE = 0.4  # correlation of each residual with the next
_FAINTLY_ALIKE = 0.2
_FEWEST_IN_SERIES = 20


def drift(scored: Scored, *, straight: bool, tidied: Scored | None = None) -> Finding | None:
    """Runs are looked for only if the pattern is `straight`, since a bend in an input that grows makes them too."""
    dates = [column for column in scored.cases.others() if _is_time(column)]
    usable = [column for column in dates if column.known.sum() >= 2 * ENOUGH_ROWS and column.varies]
    wanders = _wandering(scored, tidied or scored, [*usable, *filter(_is_time, scored.cases.inputs)], straight)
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


def _wandering(scored: Scored, tidied: Scored, times: Sequence[Column], straight: bool) -> Finding | None:
    """Two series that each wander often go together by luck. With no date, the file's order is taken for time."""
    cases = tidied.cases
    if len(tidied) < _FEWEST_IN_SERIES or tidied.exact or cases.clients is not None or cases.outcome.kind == "category":
        return None
    time = next((each for each in times if each.known.all() and 2 * len(np.unique(each.values)) > len(scored)), None)
    order = np.argsort(cases.column(time.name).values, kind="stable") if time else np.arange(len(tidied))
    target, fitted = tidied.target[order], tidied.fitted[order]
    if _is_sorted(fitted) or not _is_serial(tidied.residual_scores[order], _FAINTLY_ALIKE):
        return None
    # Where the predictions mostly rise down the file, a slight flaw in their shape lines up the residuals too.
    least = max(0.7 if _is_sorted(fitted, 0.9) else _ALIKE, 2.4 / len(order) ** 0.5)
    steps = evidence.normal_scores(np.diff(target)), evidence.normal_scores(np.diff(fitted))
    holds = steps[0] @ steps[1] > 0 and evidence.correlation_p(*steps) < 0.01
    if not holds and all(_is_serial(each, 0.5) and not _is_sorted(each, 0.9) for each in (target, fitted)):
        least = _FAINTLY_ALIKE  # a short walk can look steady by luck
    if not _is_serial(tidied.residual_scores[order], least):
        return None
    if not straight and any(_is_sorted(each.values[order]) for each in (*cases.inputs, cases.outcome)):
        return None
    # Sorting by the outcome also lines up the residuals, but not what the outcome leaves of the predictions.
    ranks = evidence.normal_scores(target), evidence.normal_scores(fitted)
    both = [tidied.residual_scores[order], ranks[1] - ranks[0] * (ranks[0] @ ranks[1] / len(order))]
    # Nor is a file that is sorted into groups a series.
    blocks = [
        np.cumsum(np.diff(each.values[order], prepend=0) != 0)
        for each in (*cases.inputs, *cases.others())
        if each.kind == "category"
    ]
    for block in [
        np.zeros(len(order), dtype=int),
        *(each for each in blocks if each[-1] < len(order) / 5 and not time),
    ]:
        if not all(
            _is_serial(each - (np.bincount(block, each) / np.maximum(np.bincount(block), 1))[block], least) for each in both
        ):
            return None
    along = cases.column(time.name) if time else Column("Row", "number", cases.row_numbers.astype(float))
    return Finding(
        "drift",
        f"{f'In order of {quoted(time.name)}' if time else 'Going down the rows'}, {quoted(scored.request.y)} and the "
        "inputs wander like a series in time, and the line is too high for a spell and then too low.",
        "Their changes from row to row do go together, but neighbouring rows are not separate evidence."
        if holds
        else "Their changes from row to row show no clear link. Two things that each wander often go together by luck.",
        "Fit the change in one to the change in the other, and test it on later rows before relying on it.",
        pictures.scatter(along, pictures.residuals(tidied)),
        grave=not holds,
        harms=("explain",) if holds and not time else (),
    )


def _is_sorted(values: Floats, share: float = 1) -> bool:
    steps = np.diff(values)
    return bool(max(np.mean(steps >= 0), np.mean(steps <= 0)) >= share)


def _is_serial(values: Floats, least: float) -> bool:
    centred = values - values.mean()
    correlation = centred[1:] @ centred[:-1] / (centred @ centred or 1)
    return bool(correlation >= least)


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
    start = f"From {column.say(since)}"
    return Finding(
        "drift",
        f"{start} in {quoted(column.name)}, {pictures.outcome_name(scored)} runs {change(scored, shift)} "
        f"than it did up to {column.say(until)}, for the same inputs.",
        f"The model averages over the past, so it is likely to be too {'low' if shift > 0 else 'high'} for new cases.",
        "Allow for the date, or use only recent rows, and fit again regularly.",
        pictures.scatter(column, pictures.residuals(scored), column.values >= since, start),
        Remedy.allowing_for(scored.request, column.name),
    )
