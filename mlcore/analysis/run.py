"""The way in: settle the columns, and hand over to the right kind of analysis."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.analysis.result import Result
from mlcore.errors import InputError
from mlcore.models.cases import select
from mlcore.models.choosing import choose_inputs, choose_outcome
from mlcore.models.request import Request
from mlcore.reading.frames import as_table
from mlcore.table import Table


def analyse(
    data: Any,
    x: str | Iterable[str] | None = None,
    y: str | None = None,
    group: str | None = None,
    degree: int = 1,
    intercept: bool = True,
    *,
    log_x: bool = False,
    log_y: bool = False,
    held_back: float = 0.2,
    shuffle: int = 0,
    without_rows: Iterable[int] = (),
) -> Analysis:
    """Predict `y` from `x` in a Table, a DataFrame or a mapping of columns. Columns left as None are chosen."""
    request = Request(
        x=names(x),
        y="" if y is None else str(y),
        group=None if group is None else str(group),
        degree=degree,
        intercept=intercept,
        log_x=log_x,
        log_y=log_y,
        held_back=held_back,
        shuffle=shuffle,
        without_rows=tuple(without_rows),
    )
    return run(as_table(data), request).predictor


def names(columns: str | Iterable[str] | None) -> tuple[str, ...]:
    return () if columns is None else (columns,) if isinstance(columns, str) else tuple(map(str, columns))


def settle(table: Table, request: Request) -> Request:
    """With each column under the table's own name for it, and any that the question still needs chosen."""
    if not len(table):
        raise InputError("The table has no data rows.")
    request = request.renamed(lambda name: table.column(name).name)
    outcome = request.y or choose_outcome(table, request.x)
    return replace(request, y=outcome, x=request.x or choose_inputs(table, table.column(outcome)))


def kind_of(table: Table, request: Request) -> type[Result]:
    """The class that answers a settled request. The only place that chooses between models."""
    if table.column(request.y).kind == "category":
        from mlcore.analysis.classification import Classification  # its search tree is slow to import

        return Classification
    return Regression


def run(table: Table, request: Request) -> Result:
    request = settle(table, request)
    return kind_of(table, request)(select(table, request))
