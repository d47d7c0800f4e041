"""The way in: settle the columns, and hand over to the right kind of analysis."""

from collections.abc import Iterable
from typing import Any

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.checks.groups import as_groups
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
    table = as_table(data)
    if not len(table):
        raise InputError("The table has no data rows.")
    asked = [] if x is None else [x] if isinstance(x, str) else x
    inputs = tuple(dict.fromkeys(table.column(str(name)).name for name in asked))
    outcome = table.column(choose_outcome(table, inputs) if y is None else str(y))
    request = Request(
        inputs or choose_inputs(table, outcome),
        outcome.name,
        None if group is None else table.column(str(group)).name,
        degree,
        intercept,
        log_x,
        log_y,
        held_back,
        shuffle,
        tuple(without_rows),
    )
    return run(table, request)


def run(table: Table, request: Request) -> Analysis:
    cases = select(table, request)
    if request.group == request.y:
        raise InputError("The groups cannot be the column that is being predicted.", option="group")
    if request.group:
        as_groups(cases.column(request.group))  # refuses a column that cannot form groups
    if cases.outcome.kind == "category":
        from mlcore.analysis.classification import Classification  # its search tree is slow to import

        return Classification(cases)
    return Regression(cases)
