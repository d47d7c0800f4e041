"""What comparing groups and checking predictions share: neither fits a model to predict with."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from mlcore.analysis.result import Result
from mlcore.checks.auditing import OTHERWISE
from mlcore.checks.groups import Grouping
from mlcore.errors import InputError
from mlcore.models.cases import Cases, select
from mlcore.models.event import as_yes_or_no, has_two_answers
from mlcore.models.request import Request
from mlcore.reading.units import words_in
from mlcore.table import Column, Table, loosely
from mlcore.words import listing, quoted

_ABOUT_PEOPLE = (
    re.compile(r"\b(sex|gender|female|male|woman|geschlecht|sexe|sexo)\b"),
    re.compile(r"\b(race|racial|ethnic\w*|minority|black|afam|hispanic|nationality|religion|disab\w*|caste)\b"),
    re.compile(r"\b(group|treat\w*|arm|age (group|band|cat\w*))\b"),
)
_FEW_LABELS = 12


class AboutGroups(Result):
    """Its `cases` treat every column that it needs as an input, while `request` stays as it was asked."""

    @abstractmethod
    def __init__(self, table: Table, request: Request) -> None: ...

    @classmethod
    def of(cls, table: Table, request: Request) -> Self:
        return cls(table, request)

    def _select(self, table: Table, request: Request, outcome: Column, others: Sequence[Column]) -> None:
        """`outcome` and `others` stand in for the table's columns of the same names."""
        grouped = [table.by_name[name] for name in (request.group, request.crossed) if name]
        names = [each.name for each in (*others, *grouped)]
        for name in names:
            if names.count(name) + (name == outcome.name) > 1:
                raise InputError(f"{quoted(name)} is chosen twice over. Each column can play only one part.")
        read = replace(table, by_name={**table.by_name, **{each.name: each for each in (outcome, *others)}})
        logged = request.log_y and "log_y" in self.takes
        Result.__init__(self, select(read, replace(request, x=tuple(names), y=outcome.name, log_x=False, log_y=logged)))
        self.table, self.request = table, request
        if request.question == "audit" and request.score in self.cases.constant_inputs:
            raise InputError(f"{quoted(request.score or '')} is the same in every row, so there is nothing to check.")
        self.grouping = _grouping(self.cases) if grouped else None


def _grouping(cases: Cases) -> Grouping:
    request = cases.request
    columns = [cases.column(name) for name in (request.group, request.crossed) if name]
    grouping = Grouping.of(columns[0], columns[-1] if len(columns) > 1 else None, request.reference)
    if len(grouping) < 2:
        raise InputError(
            f"{quoted(grouping.name)} makes only one group, so there is nothing to compare.", option="group"
        )
    return grouping


def is_amount(column: Column) -> bool:
    return column.kind == "number" and not has_two_answers(column)


def as_outcome(column: Column, event: str | None) -> Column:
    """An amount as it is. Otherwise 1 for the event and 0 for anything else."""
    if column.problem or not column.varies or column.kind == "text":
        return column  # selecting the rows refuses it, with the reason
    if column.kind == "date":
        raise InputError(f"{quoted(column.name)} holds dates. Use a number of days instead.")
    if has_two_answers(column) or (column.kind == "number" and event is not None):
        return as_yes_or_no(column, event)
    if column.kind == "number":
        return column
    keys = [loosely(label) for label in column.labels]
    if event is None or loosely(event) not in keys:
        answers = listing(map(quoted, column.labels), most=6, joiner="or")
        raise InputError(f"{quoted(column.name)} can be {answers}. Say which one to count.", option="event")
    place = keys.index(loosely(event))
    happened = np.where(column.known, column.values == place, np.nan)
    return replace(column, values=happened, labels=(OTHERWISE, column.labels[place]))


def about_people(name: str) -> bool:
    return any(pattern.search(words_in(name)) for pattern in _ABOUT_PEOPLE[:2])


def group_candidates(table: Table) -> list[str]:
    """The columns that can form groups, the likeliest first: those about people, then those with few labels."""

    def place(column: Column) -> tuple[int, ...]:
        words = words_in(column.name)
        named = next((at for at, pattern in enumerate(_ABOUT_PEOPLE) if pattern.search(words)), len(_ABOUT_PEOPLE))
        labelled = column.kind == "category" or has_two_answers(column)
        return not labelled or len(column.labels) > _FEW_LABELS, named, column.kind != "category"

    return [each.name for each in sorted((each for each in table.by_name.values() if each.informative), key=place)]


def group_names(group: str | Sequence[str] | None) -> dict[str, Any]:
    """One column, or two to be crossed, as a request holds them."""
    names = [] if group is None else [str(each) for each in group] if isinstance(group, list | tuple) else [str(group)]
    if len(names) > 2:
        raise InputError("Groups can come from one column, or from two crossed, but no more.", option="group")
    return dict(zip(("group", "crossed"), [*names, None, None], strict=False))
