"""A spreadsheet once it has been read: named columns of one kind each, and a record of how they were read."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, Literal

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.words import Unit, listing, number, quoted

EXCEL_1970 = 25_569  # Excel's number for 1 January 1970
BLANK, ABOVE_THE_TABLE = "blank", "above the table"  # reasons to leave out a row that never held data
NO_FIGURES, REPEATED_HEADER, BY_YOU = "a note or heading, with no figures", "repeats the header", "left out by you"
_LARGEST = 1e60  # squares and products of anything larger overflow
Kind = Literal["number", "date", "category", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds numbers, days since 1970, or positions in `labels`, with NaN where a cell gave none."""

    name: str
    kind: Kind
    values: Floats
    unit: Unit = number
    labels: Sequence[str] = ()
    cells: Any = None  # the reader's Cells that it was read from, if any
    reading: str = ""  # the ways chosen, such as "day first" or "decimal comma, DR negative"
    problem: InputError | None = None  # raised only if the column is used
    identifier: bool = False
    note: str = ""  # what was assumed in reading it, to be said beside the result
    gap_codes: tuple[float, ...] = ()  # numbers, such as 999, that stand for no value

    @property
    def known(self) -> Mask:
        """Not kept for a mostly blank column, where it would take more room than the cells."""
        return np.isfinite(self.values) if self.cells is not None and self.cells.sparse else self._known

    @cached_property
    def _known(self) -> Mask:
        return np.isfinite(self.values)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """Its lowest and highest value, or NaN if it has none."""
        low, high = (float(each.reduce(self.values, initial=np.nan)) for each in (np.fmin, np.fmax))
        return low, high

    @property
    def varies(self) -> bool:
        return self.ends[0] < self.ends[1]

    @property
    def holds_figures(self) -> bool:
        return self.kind in ("number", "date")

    @cached_property
    def within_reason(self) -> bool:
        size = max(map(abs, self.ends))
        return bool(size == 0 or 1 / _LARGEST < size < _LARGEST)

    @property
    def informative(self) -> bool:
        """Whether it is worth examining unasked: not an ID, free text, a constant, in doubt or too huge to square."""
        return (
            self.kind != "text" and not self.identifier and self.problem is None and self.varies and self.within_reason
        )

    def take(self, rows: Ints) -> "Column":
        cells = None if self.cells is None else self.cells.take(rows)
        return replace(self, values=self.values[rows], cells=cells)

    def say(self, value: float, digits: int = 3) -> str:
        """A value as a person would say it."""
        if not np.isfinite(value):
            return ""
        if self.kind == "category":
            return self.labels[int(value)]
        if self.kind == "date":
            day = to_date(value)
            return f"{day.day} {day:%b} {day.year}"
        return (
            f"{value:.0f}"
            if self.holds_years and value == round(value)
            else self.unit(value, digits, whole=self.holds_years)
        )

    @cached_property
    def holds_years(self) -> bool:
        plain = self.kind == "number" and self.unit == number and self.varies
        return plain and "year" in f"{self.name} {self.reading}".lower() and self.ends[0] > 1000

    def texts(self, rows: Ints | None = None) -> list[str]:
        """The cells as they were typed."""
        column = self if rows is None else self.take(rows)
        if column.cells is None:
            return [self.say(value, 12) for value in column.values]
        return list(column.cells)


def to_date(days: float) -> date:
    return date(1970, 1, 1) + timedelta(days=float(np.clip(np.floor(days), -719_162, 2_932_896)))


@dataclass(frozen=True, eq=False)
class LeftOut:
    reason: str
    rows: Ints  # as numbered in the user's spreadsheet


@dataclass(frozen=True)
class Source:
    """How the file was opened. Text files have an encoding and a delimiter; workbooks have sheets."""

    encoding: str = ""
    delimiter: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    telling_words: bytes = b""  # whose spelling depends on the encoding, if that is not Unicode
    day_zero: int = -EXCEL_1970  # the date that a workbook numbers 0, in days since 1970


@dataclass(frozen=True, eq=False)
class Table:
    by_name: Mapping[str, Column]
    row_numbers: Ints  # as in the user's spreadsheet, from 1
    header_row: int = 0  # 0 if there is none
    left_out: Sequence[LeftOut] = ()
    source: Source = field(default_factory=Source)
    notes: Sequence[str] = ()  # what was assumed about the file, to be said beside the result
    answers: Mapping[str, str] = field(default_factory=dict)  # the readings that the user asked for
    slipped: Ints = field(default_factory=lambda: np.arange(0))  # numbers of rows kept though their values may have

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def columns(self) -> list[str]:
        return list(self.by_name)

    @property
    def naming_columns(self) -> list[Column]:
        """The IDs and free text, by which a person would know a row."""
        return [each for each in self.by_name.values() if each.identifier or each.kind == "text"]

    def column(self, name: str) -> Column:
        """The column called `name`, forgiving capitals and spacing."""
        if name in self.by_name:
            return self.by_name[name]
        alike = [each for each in self.by_name if loosely(each) == loosely(name)]
        if len(alike) == 1:
            return self.by_name[alike[0]]
        near = difflib.get_close_matches(name, self.columns, 1)
        hint = (
            f"Did you mean {quoted(near[0])}?" if near else f"There are {listing(map(quoted, self.by_name), most=12)}."
        )
        raise InputError(f"There is no column called {quoted(name)}. {hint}")

    def take(self, rows: Ints) -> "Table":
        columns = {name: column.take(rows) for name, column in self.by_name.items()}
        return replace(self, by_name=columns, row_numbers=self.row_numbers[rows])


def loosely(text: str) -> str:
    """What is left of a name or label without its capitals, spacing, closing full stop and ways of encoding."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold().removesuffix(".")
