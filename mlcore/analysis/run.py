"""The way in: settle the columns, and hand over to the right kind of analysis."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from mlcore.analysis.about_groups import group_names, is_amount
from mlcore.analysis.audit.amounts import AmountAudit
from mlcore.analysis.audit.base import likely_columns
from mlcore.analysis.audit.flags import FlagAudit
from mlcore.analysis.base import Analysis
from mlcore.analysis.comparison import Comparison, ShareComparison
from mlcore.analysis.logistic import Logistic
from mlcore.analysis.over_time import Forecasting, LineOverTime
from mlcore.analysis.regression import Regression
from mlcore.analysis.result import Result
from mlcore.errors import InputError
from mlcore.models.blanks import cut_by_blanks
from mlcore.models.choosing import choose_inputs, choose_outcome, with_time
from mlcore.models.event import has_two_answers
from mlcore.models.forecast import forecast_request
from mlcore.models.request import Request
from mlcore.models.series import is_series
from mlcore.reading.frames import as_table
from mlcore.table import Table
from mlcore.threads import one_blas_thread
from mlcore.words import quoted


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
    settled: Iterable[str] = (),
    event: object = None,
    cutoff: float | None = None,
    model: str | None = None,
    best: bool = False,
    season: str | Iterable[str] | None = None,
) -> Analysis:
    """Predict `y` from `x` in a Table, a DataFrame or a mapping of columns. Columns left as None are chosen.

    With `best`, it searches for the most accurate readable model, and `x` limits the columns tried.
    """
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
        settled=tuple(settled),
        event=None if event is None else str(event),
        cutoff=cutoff,
        model=model,
        best=best,
        season=names(season),
    )
    return run(as_table(data), request).predictor


def compare(
    data: Any,
    y: str,
    group: str | Sequence[str],
    allow_for: str | Iterable[str] | None = None,
    *,
    reference: object = None,
    event: object = None,
    log_y: bool = False,
    degree: int = 1,
    without_rows: Iterable[int] = (),
    settled: Iterable[str] = (),
) -> Result:
    """The gap in `y` between each group and the reference, raw and allowing for other columns. Two groups cross."""
    request = Request(
        question="compare",
        y=str(y),
        **group_names(group),
        allow_for=names(allow_for),
        reference=_label(reference),
        event=_label(event),
        log_y=log_y,
        degree=degree,
        without_rows=tuple(without_rows),
        settled=tuple(settled),
    )
    return run(as_table(data), request)


def audit(
    data: Any,
    score: str,
    outcome: str | None = None,
    group: str | Sequence[str] | None = None,
    *,
    cutoff: float | None = None,
    event: object = None,
    reference: object = None,
    without_rows: Iterable[int] = (),
    settled: Iterable[str] = (),
) -> Result:
    """Check someone's predictions as they stand. A score at or above `cutoff` is a flag."""
    request = Request(
        question="audit",
        score=str(score),
        y=_label(outcome) or "",
        **group_names(group),
        cutoff=cutoff,
        reference=_label(reference),
        event=_label(event),
        without_rows=tuple(without_rows),
        settled=tuple(settled),
    )
    return run(as_table(data), request)


def _label(value: object) -> str | None:
    return None if value is None else str(value)


def names(columns: str | Iterable[str] | None) -> tuple[str, ...]:
    return () if columns is None else (columns,) if isinstance(columns, str) else tuple(map(str, columns))


def settle(table: Table, request: Request) -> Request:
    """With each column under the table's own name for it, and any that the question still needs chosen."""
    if not len(table):
        raise InputError("The table has no data rows.")
    request = request.renamed(lambda name: table.column(name).name)
    if request.question == "compare":
        return Comparison.settle(table, request)
    if request.question == "audit":
        return likely_columns(table, request)
    outcome = request.y or choose_outcome(table, request.x)
    if request.best:
        others = tuple(name for name in table.by_name if name not in (outcome, request.group))
        return replace(request, y=outcome, x=request.x or others)
    inputs = request.x or choose_inputs(table, table.column(outcome))
    return with_time(table, replace(request, y=outcome, x=inputs))


def kind_of(table: Table, request: Request) -> type[Result]:
    """The class that answers a settled request. The only place that chooses between models."""
    if request.question == "compare":
        return Comparison if is_amount(table.column(request.y)) else ShareComparison
    if request.question == "audit":
        return AmountAudit if request.y and is_amount(table.column(request.y)) else FlagAudit
    outcome, model = table.column(request.y), request.model
    # Logarithms or a line through zero treat two prices, say, as the amounts that they are.
    as_amount = (
        (request.log_y or not request.intercept) and outcome.kind == "number" and not (outcome.values <= 1).any()
    )
    two_answers = has_two_answers(outcome) and not as_amount
    if (request.event is not None or model == "logistic") and not two_answers:
        raise InputError(
            f"{quoted(outcome.name)} does not have exactly two answers, so there is no event to give the chance of.",
            option="model" if request.event is None else "event",
        )
    if request.best:
        return _searcher(table, request, two_answers)
    if model == "line" or not (two_answers or outcome.kind == "category"):
        if outcome.kind == "category":
            raise InputError(f"A line needs numbers to predict, and {quoted(outcome.name)} has labels.", option="model")
        if model == "neighbours":
            raise InputError(f"Neighbours vote on labels, and {quoted(outcome.name)} is an amount.", option="model")
        return LineOverTime if is_series(table, request) else Regression
    if two_answers and model != "neighbours":
        return Logistic
    from mlcore.analysis.classification import Classification, NeighbourChance  # the search tree is slow to import

    return NeighbourChance if two_answers else Classification


def _searcher(table: Table, request: Request, two_answers: bool) -> type[Result]:
    from mlcore.analysis.best.amount import BestAmount  # imported here, so that the plain line never waits for it
    from mlcore.analysis.best.chance import BestChance

    outcome = table.column(request.y)
    if outcome.kind == "category" and not two_answers and outcome.varies:
        raise InputError(
            f"The search is for an amount or a yes or no, and {quoted(outcome.name)} has more than two labels.",
            option="y",
        )
    return BestChance if two_answers else Forecasting if forecast_request(table, request) else BestAmount


def run(table: Table, request: Request, progress: Callable[[float], object] = lambda share: None) -> Result:
    request = settle(table, request)
    try:
        with one_blas_thread(rows=len(table)):
            return kind_of(table, request).with_progress(table, request, progress)
    except InputError as refusal:
        if request.question != "predict":
            raise
        cause = not (refusal.option or request.best) and cut_by_blanks(
            [*map(table.column, request.x)], table.column(request.y)
        )
        if not cause or type(refusal) is not InputError:
            raise
        raise InputError(f"{cause} {refusal}", option="x") from None
