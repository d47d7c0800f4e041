"""Sorting rows into groups, and whether other columns give a group away."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Design, Labels
from mlcore.reading.order import has_order
from mlcore.stats.chances import Ranking
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.rates import Rate
from mlcore.table import Column, loosely
from mlcore.words import count, listing, percent, quoted

ENOUGH_ROWS = 10
_MOST_VALUES = 12  # a number with more than this is cut into thirds
_MOST_TESTED = 12
_MOST_GROUPS = 200
_MOST_NUMBERS = 60_000_000  # rows × columns
_MOST_COLUMNS = 1_200
_ROWS_TESTED = 10_000
_FOLDS = 5
_BARE = re.compile(r"yes|no|true|false|none|.|[^a-z]*( to [^a-z]*)?", re.I)  # means nothing without its column


def as_groups(column: Column, most_values: int = _MOST_VALUES) -> Column:
    """A category as it is; a number or date by its values if they are few, or else in thirds."""
    if column.problem:
        raise column.problem.with_traceback(None)
    if column.kind == "text" or not column.known.any() or not column.within_reason:
        raise InputError(f"{quoted(column.name)} cannot form groups: it needs labels that repeat.", option="group")
    if column.kind == "category":
        return column
    values = np.unique(column.values[column.known])
    if len(values) <= most_values:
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


@dataclass(frozen=True, eq=False)
class Grouping:
    """The rows that have a group. Group 0 is the reference, and the rest follow from the largest down."""

    name: str
    labels: Sequence[str]
    sizes: Sequence[int]
    codes: Ints
    known: Mask | slice  # which of the rows `codes` is for
    listed: Sequence[int] = (0,)  # the order to show them in: their own, if the labels have one

    @classmethod
    def of(cls, column: Column, crossed: Column | None = None, reference: str | None = None) -> "Grouping":
        ordered = crossed is not None or column.kind != "category" or has_order(column.labels)
        column = as_groups(column) if crossed is None else _cross(as_groups(column), as_groups(crossed))
        known = slice(None) if column.known.all() else column.known
        codes = column.values[known].astype(np.intp)
        sizes = np.bincount(codes)
        order = [code for code in np.argsort(-sizes, kind="stable").tolist() if sizes[code]]
        if len(order) > _MOST_GROUPS:
            raise InputError(
                f"{quoted(column.name)} makes {len(order):,} groups, and the limit is {_MOST_GROUPS}.", option="group"
            )
        if reference is not None:
            order.insert(0, order.pop(_place_of(reference, [column.labels[code] for code in order], column.name)))
        places = np.zeros(len(sizes), dtype=np.intp)
        places[order] = np.arange(len(order))
        labels, listed = [column.labels[code] for code in order], places[sorted(order) if ordered else order].tolist()
        return cls(column.name, labels, sizes[order].tolist(), places[codes], known, listed)

    def __len__(self) -> int:
        return len(self.labels)

    def shown(self, most: int, first: Sequence[int] = ()) -> list[int]:
        """As listed. If there are too many, those in `first` are kept, and then the largest."""
        kept = sorted(range(len(self)), key=lambda group: group not in first)[:most]
        return [group for group in self.listed if group in kept]

    def named(self, group: int) -> str:
        """A group's label, with its column's name where the label alone would say nothing."""
        label = self.labels[group]
        return f"{self.name}: {label}" if _BARE.fullmatch(label) else label

    def who(self, group: int) -> str:
        return quoted(self.named(group))

    def means(self, values: Floats) -> Floats:
        return np.bincount(self.codes, values[self.known]) / self.sizes


def _cross(first: Column, second: Column) -> Column:
    def said(column: Column) -> list[str]:
        return [f"{column.name} {each}" if _BARE.fullmatch(each) else each for each in column.labels]

    labels = [f"{one}, {other}" for one in said(first) for other in said(second)]
    values = first.values * len(second.labels) + second.values
    return Column(f"{first.name} by {second.name}", "category", values, labels=labels)


def _place_of(asked: str, labels: Sequence[str], name: str) -> int:
    for key in (str, loosely, lambda text: re.sub(r"\.0+$|[\s,]", "", loosely(text))):
        if key(asked) in (keys := [key(label) for label in labels]):
            return keys.index(key(asked))
    choices = listing(map(quoted, labels), most=8)
    raise InputError(f"No usable row of {quoted(name)} is {quoted(asked)}. There are {choices}.", option="reference")


def check_size(cases: Cases, columns: int) -> None:
    if columns * len(cases) > _MOST_NUMBERS or columns > _MOST_COLUMNS:
        raise InputError(
            f"{columns:,} groups and labels on {count(len(cases), 'row')} is past the limit. Choose fewer.",
            option="group",
        )


def encoded(cases: Cases, names: Sequence[str], degree: int = 1, *, room: int = 0) -> tuple[Floats, list[int]]:
    """Those columns as least squares takes them, and where each one ends. `room` more columns must fit beside them."""
    columns = [cases.column(name) for name in names]
    parts = [
        Labels(each) if each.kind == "category" else Amount(each, degree, logged=cases.is_logged(each))
        for each in columns
    ]
    ends = np.cumsum([0, *(part.width for part in parts)]).tolist()
    check_size(cases, ends[-1] + room)
    matrix = Design(parts).encode([each.values for each in columns]) if parts else np.empty((len(cases), 0))
    return matrix, ends[1:]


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
    """In words, how well the inputs alone can pick out a group."""
    if name in cases.request.x:
        return f"{quoted(name)} is one of the inputs, so the model treats its groups differently on purpose."
    sample = cases.at_most(_ROWS_TESTED)
    grouping = Grouping.of(sample.column(name)) if sample.column(name).known.any() else None
    sizes = grouping.sizes[:_MOST_TESTED] if grouping else []
    testable = [group for group, size in enumerate(sizes) if ENOUGH_ROWS <= size <= sum(sizes) - ENOUGH_ROWS]
    if not grouping or not testable:
        return f"The groups are too small to tell whether the inputs stand in for {quoted(name)}."
    matrix = encoded(sample, sample.request.x)[0][grouping.known]
    found = {group: _picks_out(matrix, grouping.codes == group) for group in testable[len(sizes) == 2 :]}
    group = max(found, key=lambda each: found[each][0] - found[each][1])
    share, luck = found[group]
    if share < max(0.55, 0.5 + luck):
        return f"The inputs show no clear sign of standing in for {quoted(name)}."
    return (
        f"The inputs {'stand' if share >= 0.65 else 'partly stand'} in for {quoted(name)}, although it is not in the "
        f"model. Shown one {quoted(grouping.labels[group])} row and one other, they pick the right one "
        f"{percent(share)} of the time, where a coin gets 50%."
    )


def _picks_out(matrix: Floats, members: Mask) -> tuple[float, float]:
    """The AUC on unseen rows, and how far luck could raise it. Each fold is ranked alone, so equal rows stay tied."""
    shuffled = np.random.default_rng(0).permutation(len(members))
    folds = np.empty(len(members), dtype=np.intp)
    folds[shuffled[np.argsort(members[shuffled], kind="stable")]] = np.arange(len(members)) % _FOLDS
    shares = []
    for fold in range(_FOLDS):
        held = folds == fold
        guesses = fit_linear(matrix[~held], members[~held].astype(float)).predict(matrix[held])
        shares.append(Ranking.of(members[held], guesses.round(10)).auc)
    inside = int(members.sum())
    return float(np.mean(shares)), 3 * ((len(members) + 1) / (12 * inside * (len(members) - inside))) ** 0.5
