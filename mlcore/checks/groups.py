"""How a model treats each group in a column, and whether its inputs give the group away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats
from mlcore.errors import InputError
from mlcore.models.cases import Cases, within_reason
from mlcore.models.design import Design, part_for
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.rates import Rate
from mlcore.table import Column
from mlcore.words import percent, quoted

ENOUGH_ROWS = 10
_MOST_VALUES = 12  # a number with more than this is cut into thirds
_MOST_TESTED = 12


def as_groups(column: Column) -> Column:
    """A category as it is; a number or date by its values if they are few, or else in thirds."""
    if column.problem:
        raise column.problem.with_traceback(None)
    if column.kind == "text" or not column.known.any() or not within_reason(column):
        raise InputError(f"{quoted(column.name)} cannot form groups: it needs labels that repeat.", option="group")
    if column.kind == "category":
        return column
    values = np.unique(column.values[column.known])
    if len(values) <= _MOST_VALUES:
        tops, labels = values, [column.say(value, 12) for value in values]
    else:
        tops = np.unique(np.quantile(column.values[column.known], [1 / 3, 2 / 3, 1], method="lower"))
        bottoms = [values[0], *values[np.searchsorted(values, tops[:-1]) + 1]]
        borders = list(zip(tops, bottoms[1:], strict=False))
        # Enough digits that no group seems to begin where the last one ends.
        digits = next((n for n in range(3, 15) if all(column.say(a, n) != column.say(b, n) for a, b in borders)), 15)
        labels = [f"{column.say(a, digits)} to {column.say(b, digits)}" for a, b in zip(bottoms, tops, strict=True)]
    codes = np.where(column.known, np.searchsorted(tops, column.values), np.nan)
    return replace(column, kind="category", values=codes, labels=labels, cells=None)


def group_columns(cases: Cases) -> Iterator[Column]:
    """The chosen group, and every other category or yes-or-no column outside the model."""
    chosen = cases.request.group
    if chosen:
        yield as_groups(cases.column(chosen))
    for column in cases.others():
        if column.name != chosen and (column.kind == "category" or _has_two_values(column)):
            yield as_groups(column)


def _has_two_values(column: Column) -> bool:
    return (
        column.kind == "number"
        and len(np.unique(column.values[:200])) <= 3
        and len(np.unique(column.values[column.known])) == 2
    )


@dataclass(frozen=True)
class Group:
    code: int
    label: str
    rows: int
    mean: float
    margin: float | None  # 95% either side of the mean; None for a single row

    @property
    def thin(self) -> bool:
        return self.rows < ENOUGH_ROWS

    @property
    def rate(self) -> Rate:
        """For a mean of ones and zeros, how many rows had a one."""
        return Rate(round(self.mean * self.rows), self.rows)


def summarise(column: Column, values: Floats) -> list[Group]:
    """The average of `values` in each group, largest group first."""
    codes, values = column.values[column.known].astype(np.intp), values[column.known]
    rows = np.bincount(codes)
    means = np.bincount(codes, values) / np.maximum(rows, 1)
    spare = np.maximum(rows - 1, 1)
    margins = special.stdtrit(spare, 0.975) * np.sqrt(
        np.bincount(codes, (values - means[codes]) ** 2) / spare / np.maximum(rows, 1)
    )
    return [
        Group(
            code,
            column.labels[code],
            int(rows[code]),
            float(means[code]),
            float(margins[code]) if rows[code] > 1 else None,
        )
        for code in np.argsort(-rows, kind="stable").tolist()
        if rows[code]
    ]


def stand_in(cases: Cases, name: str) -> str:
    """In words, how well the inputs alone can pick out a group: the area under its curve, on rows left out in turn."""
    if name in cases.request.x:
        return f"{quoted(name)} is one of the inputs, so the model treats its groups differently on purpose."
    sample = cases.at_most(5_000)
    sample = sample.only(sample.column(name).known)
    column = as_groups(sample.column(name)) if len(sample) else None
    groups = summarise(column, np.zeros(len(sample))) if column else []
    testable = [group for group in groups if ENOUGH_ROWS <= group.rows <= len(sample) - ENOUGH_ROWS][:_MOST_TESTED]
    if not column or not testable:
        return f"The groups are too small to tell whether the inputs stand in for {quoted(name)}."
    matrix = Design([part_for(each) for each in sample.inputs]).encode([each.values for each in sample.inputs])
    share, group = max(
        ((_picks_out(matrix, column.values == each.code), each) for each in testable), key=lambda pair: pair[0]
    )
    luck = 3 * np.sqrt((len(sample) + 1) / (12 * group.rows * (len(sample) - group.rows)))
    if share < max(0.65, 0.5 + luck):
        return f"The inputs show no clear sign of standing in for {quoted(name)}."
    return (
        f"The inputs stand in for {quoted(name)}, although it is not in the model. Shown one {quoted(group.label)} row "
        f"and one other, they pick the right one {percent(share)} of the time, where a coin gets 50%."
    )


def _picks_out(matrix: Floats, members: np.ndarray) -> float:
    fit = fit_linear(matrix, members.astype(float))
    guesses = members - (members - fit.predict(matrix)) / np.maximum(1 - fit.leverage(matrix), 1e-9)
    others = np.sort(guesses[~members])
    beaten = np.searchsorted(others, guesses[members], "left") + np.searchsorted(others, guesses[members], "right")
    return float(beaten.mean() / 2 / len(others))
