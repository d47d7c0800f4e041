"""A first choice of what to predict, and from what."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from mlcore.errors import InputError
from mlcore.models.calendar import can_show
from mlcore.models.event import has_two_answers
from mlcore.models.outcomes import likeliest_outcome
from mlcore.models.request import Request
from mlcore.models.restatements import restatements
from mlcore.reading.units import words_in
from mlcore.stats import evidence
from mlcore.table import Column, Table
from mlcore.words import quoted

_ROWS_COMPARED = 2_000
_MOST_FOR_CATEGORY = 6
_LUCK = 0.01


def _candidates(table: Table) -> list[Column]:
    """Columns in doubt are included, so that the question about them is asked rather than dodged."""
    usable = [column for column in table.by_name.values() if column.kind != "text" and column.varies]
    return [column for column in usable if not column.identifier]


def choose_outcome(table: Table, inputs: tuple[str, ...] = ()) -> str:
    options = [column for column in _candidates(table) if column.name not in inputs and column.kind != "date"]
    if not options:
        raise InputError(_why_nothing(table, "predict"), option="y")
    return likeliest_outcome(table, options).name


def choose_inputs(table: Table, outcome: Column) -> tuple[str, ...]:
    """For an amount or a yes-or-no, the one column that goes with it most closely. For a vote, the best few."""
    restated = restatements(table, outcome) if outcome.within_reason else {}
    ranked = rank_inputs(table, outcome, restated)
    if not ranked:
        # A column that only counts 1, 2, 3 may be a real input when there is nothing else.
        counters = [each for each in table.by_name.values() if each.identifier and each.name != outcome.name]
        hint = f" To use {quoted(counters[0].name)}, which looks like an ID, choose it yourself." if counters else ""
        raise InputError(_why_nothing(table, f"predict {quoted(outcome.name)} from", outcome) + hint, option="x")
    # Every input has an equal say in who the neighbours are, so an unrelated one only does harm.
    rest = ranked[1:_MOST_FOR_CATEGORY] if outcome.kind == "category" and not has_two_answers(outcome) else []
    related = [
        each.name
        for each in rest
        if each.kind == ranked[0].kind and each.name not in restated and _is_related(each, outcome)
    ]
    return (ranked[0].name, *related)


def with_time(table: Table, request: Request) -> Request:
    """With an input that can show each cycle: a date, or else a column that names the month itself."""
    inputs, season = request.x, []
    for cycle in request.season:
        times = [name for name in (*inputs, *table.by_name) if can_show(table.by_name[name], cycle)]
        named = [name for name, each in table.by_name.items() if each.labels and words_in(name) == cycle]
        if not times and not named:
            raise InputError(f"Allowing for the {cycle} needs a column of dates.", option="season")
        inputs = (*times[:1], *inputs) if times and times[0] not in inputs else inputs
        inputs = (*inputs, named[0]) if not times and named[0] not in inputs else inputs
        season += [cycle] * bool(times)
    return replace(request, x=inputs, season=tuple(season))


def _is_related(column: Column, category: Column) -> bool:
    rows = evidence.spaced(len(column.values), _ROWS_COMPARED)
    rows = rows[column.known[rows] & category.known[rows]]
    x, y = column.values[rows], category.values[rows]
    if len(x) < 3:
        return False
    terms = len(np.unique(x if column.kind == "category" else y)) - 1
    link = evidence.link(x, column.kind == "category", y, True)
    return evidence.f_test_p(link, terms, len(x) - terms - 1) < _LUCK


def rank_inputs(table: Table, outcome: Column, restated: Collection[str] = ()) -> list[Column]:
    """Possible inputs, best first: amounts, then dates, then categories, with copies and `restated` columns last."""
    rows = evidence.spaced(len(table), _ROWS_COMPARED)
    y, two_answers = outcome.values[rows], has_two_answers(outcome)

    def merit(column: Column) -> tuple[bool, bool, int, float]:
        x = column.values[rows]
        both = np.isfinite(x) & np.isfinite(y)
        if both.sum() < 3:
            return False, False, 0, 0.0
        link = evidence.link(x[both], column.kind == "category", y[both], outcome.kind == "category")
        copy = column.name in restated or (link > 0.9999 and both.sum() > 30 and column.unit == outcome.unit)
        filled = bool(2 * both.sum() >= np.isfinite(y).sum())
        if two_answers:  # a chance for each label is as plain as an S-curve, so an amount gets only a head start
            luck = max(len(column.labels) - 1, 1) / both.sum()
            return not copy, filled, 0, float(link - luck) * (1 + 2 * (column.kind == "number" and link > 4 * luck))
        return not copy, filled, ("category", "date", "number").index(column.kind), link

    return sorted((column for column in _candidates(table) if column.name != outcome.name), key=merit, reverse=True)


def _why_nothing(table: Table, purpose: str, outcome: Column | None = None) -> str:
    if len(table.columns) == 1:
        return "The file has only one column. Separate at least two with commas, semicolons or tabs."
    if len(table) < 3:
        return "There are too few rows: a line needs at least 3."
    constant = [
        each for each in table.by_name.values() if each.kind != "text" and not each.varies and each is not outcome
    ]
    if constant:
        state = "constant, the same in every row" if constant[0].known.any() else "empty"
        return f"There is no column to {purpose}: {quoted(constant[0].name)} is {state}."
    return f"There is no column to {purpose}: it needs numbers, dates or categories, not IDs or free text."
