"""Which remedies to offer, so that following them one after another comes to an end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.checks.groups import as_groups
from mlcore.errors import InputError
from mlcore.models.calendar import CYCLES
from mlcore.models.cases import FEWEST_ROWS, Cases, select
from mlcore.models.line import within_limits
from mlcore.models.request import Request

_ROWS_A_TERM = 10
_MOST_LOST = 0.3  # of the rows, to the blanks in a new input


def vetted(changes: Mapping[str, Any], cases: Cases, code: str) -> dict[str, Any] | None:
    """With a note of what they settle. None if they change nothing, go back on an earlier remedy, or cannot stand."""
    request = cases.request
    decided = [*_decisions(request, changes, code)]
    if not decided or set(decided) & set(request.settled):
        return None
    if "without_rows" in changes and not _can_spare(cases, changes["without_rows"]):
        return None
    # The search sets aside for itself any column that it cannot use.
    if request.question == "predict" and not request.best and not _can_stand(cases, replace(request, **changes)):
        return None
    return {**changes, "settled": (*request.settled, *decided)}


def _decisions(request: Request, changes: Mapping[str, Any], code: str) -> Iterator[str]:
    """Each column that goes in or out, each setting that changes, and leaving out rows for one kind of warning."""
    for name, value in changes.items():
        if value == (old := getattr(request, name)):
            continue
        if name == "without_rows":
            yield code
        elif isinstance(value, tuple):
            yield from (f"{name}={each}" for each in sorted(set(value) ^ set(old)))
        else:
            yield name


def _can_spare(cases: Cases, numbers: Sequence[int]) -> bool:
    rest = cases.only(~np.isin(cases.row_numbers, numbers))
    if len(rest) < max(FEWEST_ROWS, len(cases) / 2) or not rest.outcome.varies:
        return False
    try:
        for name in filter(None, (cases.request.group, cases.request.crossed)):
            as_groups(rest.column(name))
    except InputError:
        return False
    return cases.request.question == "predict" or rest.all_vary


def _can_stand(cases: Cases, request: Request) -> bool:
    try:
        after = select(cases.table, request)
    except InputError:
        return False
    terms, before = _terms(after), _terms(cases)
    if not request.intercept and not any(each.holds_figures for each in after.inputs):
        return False
    if set(request.x) > set(cases.request.x):  # the next warning would only ask for it to be taken out again
        return within_limits(len(after), terms) and len(after) >= max(
            (1 - _MOST_LOST) * len(cases), _ROWS_A_TERM * terms
        )
    seasonal = sum(min(len(CYCLES[name].labels), len(after)) - 1 for name in request.season)
    return len(after) > terms + seasonal + 1 and (terms <= before or within_limits(len(after), terms))


def _terms(cases: Cases) -> int:
    columns = (cases.table.by_name[name] for name in cases.request.x)
    return sum(len(each.labels) - 1 if each.labels else cases.request.degree for each in columns)
