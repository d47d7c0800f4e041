"""The rows that an analysis can use, and why the others cannot be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.clients import find_clients
from mlcore.models.copies import case_numbers
from mlcore.models.request import Request
from mlcore.models.restatements import restatements
from mlcore.reading.categories import MOST_CATEGORIES
from mlcore.stats import evidence
from mlcore.stats.scoring import assign_folds
from mlcore.table import Column, LeftOut, Table
from mlcore.words import count, quoted

FEWEST_ROWS = 3
FEWEST_TO_SEARCH = 15


@dataclass(frozen=True, eq=False)
class Cases:
    table: Table
    request: Request
    rows: Ints  # positions in the table
    gaps: Sequence[LeftOut] = ()  # rows that lacked something the request needs
    found: dict[tuple[object, ...], Any] = field(default_factory=dict)  # about the table; subsets share it
    constant_inputs: tuple[str, ...] = ()  # asked for, but set aside

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> Column:
        """A column of the table, for these rows only."""
        whole = self.table.by_name[name]
        return whole if len(self) == len(self.table) else replace(whole, values=whole.values[self.rows], cells=None)

    @cached_property
    def outcome(self) -> Column:
        return self.column(self.request.y)

    @cached_property
    def inputs(self) -> list[Column]:
        return [self.column(name) for name in self.request.x]

    @property
    def row_numbers(self) -> Ints:
        return self.table.row_numbers[self.rows]

    @property
    def all_vary(self) -> bool:
        return all(column.varies for column in (*self.inputs, self.outcome))

    @cached_property
    def _case_numbers(self) -> Ints | None:
        return case_numbers(self.inputs, self.outcome)

    @cached_property
    def originals(self) -> Ints | None:
        """If the rows are largely copies, the position of the first of each."""
        return None if self._case_numbers is None else np.sort(np.unique(self._case_numbers, return_index=True)[1])

    @property
    def different(self) -> int:
        """How many rows there are, not counting copies."""
        return len(self if self.originals is None else self.originals)

    @cached_property
    def _clients(self) -> tuple[str, Ints] | None:
        """Found once for the whole table, so that every sample and refit agrees."""
        key = ("clients", self.table, self.request.x, self.request.y, self.request.group)
        if key not in self.found:
            self.found[key] = find_clients(self.table, self.request)
        return self.found[key]

    @property
    def client_column(self) -> str | None:
        return self._clients[0] if self._clients else None

    @cached_property
    def clients(self) -> Ints | None:
        """If rows share a client, a number from 0 for each row's."""
        if not self._clients:
            return None
        numbers = self._clients[1][self.rows]
        present = np.cumsum(np.bincount(numbers) > 0)
        return np.asarray(present[numbers] - 1) if present[-1] >= FEWEST_ROWS else None

    @property
    def restatements(self) -> dict[str, str]:
        """The columns that are the outcome over again, or a part of it."""
        key = ("restatements", self.table, self.request.y)
        if key not in self.found:
            self.found[key] = restatements(self.table, self.table.by_name[self.request.y])
        return self.found[key]

    @property
    def clusters(self) -> Ints | None:
        """If rows go together, as copies or as one client's, a number from 0 for each row's cluster."""
        return self._case_numbers if self.clients is None else self.clients

    @property
    def folds(self) -> Ints:
        """Each row's turn to be held back. A cluster goes together, or its rows would not be unseen."""
        numbers = np.arange(len(self)) if self.clusters is None else self.clusters
        return assign_folds(int(numbers.max()) + 1, self.request.folds, seed=self.request.shuffle)[numbers]

    def others(self) -> Iterator[Column]:
        """The columns outside the model that are worth examining."""
        for name, column in self.table.by_name.items():
            if name != self.request.y and name not in self.request.x and column.informative:
                own = self.column(name)
                if own.known.any():  # it may be filled in only for rows that were left out
                    yield own

    def is_logged(self, column: Column) -> bool:
        return is_logged(self.table.by_name[column.name], self.request)

    def only(self, which: Ints | Mask) -> "Cases":
        return replace(self, rows=self.rows[which])

    def at_most(self, rows: int) -> "Cases":
        return self if len(self) <= rows else self.only(evidence.spaced(len(self), rows))


def is_logged(column: Column, request: Request) -> bool:
    """Logarithms of the inputs skip dates, years, and yes-or-no or count columns that are often zero."""
    if column.name == request.y:
        return request.log_y
    if not request.log_x or column.kind != "number":
        return False
    return len(request.x) == 1 or not (column.holds_years or np.mean(column.values <= 0) > 0.1)


def no_logarithm(column: Column) -> str:
    return f"{quoted(column.name)} is zero or less, which has no logarithm"


def select(table: Table, request: Request) -> Cases:
    columns = [table.by_name[name] for name in (*request.x, request.y)]
    if fewer := _without_constants(table, request, columns[:-1]):
        return fewer
    for column in columns:
        _check_column(column)
    if request.y in request.x:
        raise InputError(f"{quoted(request.y)} cannot be both an input and the thing to predict.", option="x")
    if columns[-1].kind == "date":
        raise InputError(f"{quoted(request.y)} holds dates. Predict a number of days instead.", option="y")
    usable = ~np.isin(table.row_numbers, request.without_rows)
    gaps = []
    for column in columns:
        needs = {f"no {'label' if column.kind == 'category' else column.kind} in {quoted(column.name)}": column.known}
        if column.kind == "number" and is_logged(column, request):
            needs[no_logarithm(column)] = column.values > 0
        for reason, met in needs.items():
            if (lacking := usable & ~met).any():
                gaps.append(LeftOut(reason, table.row_numbers[lacking]))
                usable &= met
    cases = Cases(table, request, np.flatnonzero(usable), gaps)
    if len(cases) < FEWEST_ROWS:
        worst = max(gaps, key=lambda gap: len(gap.rows), default=None)
        why = f" {count(len(worst.rows), 'row')} had to be left out: {worst.reason}." if worst else ""
        raise InputError(
            f"There are too few rows: {len(cases)} can be used, and at least {FEWEST_ROWS} are needed.{why}"
        )
    if fewer := _without_constants(table, request, cases.inputs):
        return fewer
    for column in (*cases.inputs, cases.outcome):
        if not column.varies:
            same, rows = column.say(column.values[0], 12), "usable row" if len(cases) < len(table) else "row"
            raise InputError(
                f"{quoted(column.name)} is constant: it is {same} in every {rows}, so there is nothing to learn."
            )
    return cases


def _without_constants(table: Table, request: Request, inputs: Sequence[Column]) -> Cases | None:
    """None unless some inputs never vary and others do."""
    constant = tuple(each.name for each in inputs if not each.varies and each.kind != "text" and not each.problem)
    if len(constant) in (0, len(inputs)):
        return None
    cases = select(table, replace(request, x=tuple(name for name in request.x if name not in constant)))
    return replace(cases, constant_inputs=(*constant, *cases.constant_inputs))


def _check_column(column: Column) -> None:
    name = quoted(column.name)
    if column.problem:
        raise column.problem.with_traceback(None)
    if not column.known.any():
        raise InputError(f"{name} is empty: it has no values that can be used.")
    if column.kind == "text":
        raise InputError(
            f"{name} is free text. A column needs numbers, dates, or at most {MOST_CATEGORIES} labels that repeat.",
            option="readings",
        )
    if not column.within_reason:
        raise InputError(f"{name} has numbers too large or too small to work with. Rescale it in the spreadsheet.")
