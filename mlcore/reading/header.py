"""Finding the row that names the columns, under any titles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from mlcore.errors import Ambiguous, InputError
from mlcore.reading.grid import Grid
from mlcore.reading.kinds import is_figure, kinds_in_column
from mlcore.reading.roles import name_figures, names_an_id
from mlcore.words import quoted

SPARE_COLUMN = "Column with no name"
_ROWS_SEARCHED = 60
_LONGEST_PREAMBLE = 4  # rows of figures, such as "Matters, 24", that may stand above the table
_YEAR = re.compile(r"(18|19|20)\d\d")
# What a row under the names says about them: a unit, or a survey tool's own remarks.
_RESPONSE = re.compile("(open-ended )?response", re.I)
_UNIT = re.compile(rf"[(\[{{].*[)\]}}]|.{{0,3}}|hours|days|years|number|decimal|date|in .*|{_RESPONSE.pattern}", re.I)


@dataclass(frozen=True)
class Header:
    row: int  # as numbered in the spreadsheet, or 0 if there is none
    start: int  # the position of the first row below it, or below the titles
    typed: Sequence[str]
    names: Sequence[str]  # one of its own for every column
    named: Sequence[bool]
    width: int  # how many cells a row should have
    notes: Sequence[str] = ()


def find_header(grid: Grid, row: int | None, readings: Mapping[str, str]) -> Header:
    """`row` is the user's choice, if they made one."""
    if not len(grid):
        raise InputError("The file is empty.")
    if row is None:
        row, start = _Layout(grid.rows(0, _ROWS_SEARCHED)).header()
    elif 0 <= row <= len(grid):
        start = row
    else:
        raise InputError(f"The header cannot be row {row:,}: the last row is {len(grid):,}.", option="header_row")
    typed = grid.rows(row - 1, row)[0] if row else [""] * len(grid.columns)
    full = _with_row_above(typed, grid.rows(row - 2, row - 1)[0]) if row > 1 else typed
    width, notes = _width(grid, row, start, full), []
    if unnamed := _spare_column(grid, start, full[:width], readings.get(SPARE_COLUMN, "")) if row else "":
        width += 1
        notes = [f"The header has one name too few, so the {unnamed} column was taken to have none."]
    if unnamed == "first":
        typed, full = ["", *typed[:-1]], ["", *full[:-1]]
    return Header(row, start, typed, column_names(full), list(map(bool, full)), width, notes)


def _width(grid: Grid, row: int, start: int, names: Sequence[str]) -> int:
    if grid.widths is None or start >= len(grid):
        return len(names)
    named = max((place for place, name in enumerate(names, 1) if name), default=0)  # the upper row can be the longer
    return int(max(named, grid.widths[row - 1]) if row else np.bincount(grid.widths[start:]).argmax())


def _spare_column(grid: Grid, start: int, names: Sequence[str], answer: str) -> str:
    """Which end has no name, when every row has a cell more than the header. R leaves out the first."""
    if len(grid.columns) <= len(names):
        return ""
    rows = [row[: len(names) + 1] for row in grid.rows(start, start + _ROWS_SEARCHED) if sum(map(bool, row)) > 1]
    widths = [] if grid.widths is None else grid.widths[start : start + _ROWS_SEARCHED].tolist()
    if (
        len(rows) < 2
        or widths.count(len(names) + 1) < 0.9 * len(rows)
        or 2 * sum(bool(row[-1]) for row in rows) < len(rows)
    ):
        return ""
    if answer in ("first", "last"):
        return answer
    columns = list(zip(*rows, strict=True))
    figures = [2 * sum(map(is_figure, column)) > sum(map(bool, column)) for column in columns]
    unique = len(set(columns[0])) == len(rows)
    counts_up = all(map(str.isdecimal, columns[0])) and 0 < int(columns[0][-1]) - int(columns[0][0]) < 3 * len(rows)
    row_names = not figures[0] and (grid.quoted or (figures[1] and name_figures(names[:1])))
    if unique and ((counts_up and not names_an_id(names[0])) or row_names):
        return "first"
    # Otherwise a delimiter inside a value is the likelier cause, and each row is mended or refused by itself.
    cut_words = any(not (left or right) for left, right in pairwise(figures))
    cut_amounts = grid.source.delimiter == "," and any(
        all(
            re.fullmatch(r"\D{0,3}\d{1,3},\d{3}(\.\d+)?\D?|\D{0,3}\d+,\d\d\D+", f"{a},{b}")
            for a, b in zip(*pair, strict=True)
        )
        for pair in pairwise(columns)
    )
    cents = (
        grid.source.delimiter == ","
        and any(  # the 05 of 12,05
            all(re.fullmatch(r"\d\d", cell) for cell in column) and min(column) < "10" for column in columns[1:]
        )
    )
    if cut_words or cut_amounts or cents:
        return ""
    meanings = {
        end: f"{quoted(rows[0][place])} as the first {quoted(names[0])}" for end, place in (("first", 1), ("last", 0))
    }
    raise Ambiguous(SPARE_COLUMN, meanings, "The first or the last column has no name")


def _with_row_above(own: Sequence[str], above: Sequence[str]) -> Sequence[str]:
    """In a header of two rows, the upper one supplies missing names and tells repeated ones apart: "2024 Fees"."""
    if sum(map(bool, above)) < 2:
        return own
    # A merged cell is saved in its first column only.
    groups = list(accumulate(above, lambda left, cell: str(cell or left)))
    own = ["" if upper and _RESPONSE.fullmatch(name) else name for name, upper in zip(own, above, strict=True)]
    times = Counter(own)
    return [
        f"{group} {name}".strip() if name and times[name] > 1 else name or upper
        for name, upper, group in zip(own, above, groups, strict=True)
    ]


def column_names(header: Sequence[str]) -> list[str]:
    """Each column's own name, "Column 3" for one without, and "Fees (2)" for a repeat."""
    typed = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n").strip("\ufeff\u200b ") for cell in header]
    names: dict[str, None] = {}
    for place, own in enumerate(typed, 1):
        name = base = own or f"Column {place}"
        copy = 1
        while name in names or (name != own and name in typed):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


class _Layout:
    """The top of a grid. A header is a row with words where the rows below it have figures."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows
        self._kinds = list(zip(*map(kinds_in_column, zip(*rows, strict=True)), strict=True))
        self._filled = [sum(map(bool, row)) for row in rows]
        wide = [row for row, filled in enumerate(self._filled) if filled > 1]
        self._usual = sorted(self._filled[row] for row in wide)[len(wide) // 2] if wide else 1
        self._figures: dict[int, str] = {}  # the kind of each column that holds numbers or dates
        self._of_years = set()
        judged = wide or range(len(rows))
        for place in range(len(rows[0])):
            kinds = Counter(self._kinds[row][place] for row in judged)
            words = kinds.pop("text", 0)
            del kinds["missing"]
            if kinds and kinds.total() >= words - 1:
                self._figures[place] = kinds.most_common(1)[0][0]
            if sum(bool(_YEAR.fullmatch(rows[row][place])) for row in judged) > max(1, kinds.total() / 2):
                self._of_years.add(place)

    def header(self) -> tuple[int, int]:
        """The header's row number or 0, and the position where the data starts."""
        rows = range(len(self._rows))
        if not self._figures:
            first = next((row for row in rows if self._filled[row] >= self._usual), 0)
            return first + 1, first + 1
        best: int | None = None
        data_seen = 0
        for row in rows:
            if self._is_names(row):
                if best is None or self._replaces(row, best):
                    best, data_seen = row, 0
            elif self._is_data(row) and self._filled[row] >= min(
                self._usual, np.inf if best is None else self._filled[best]
            ):
                data_seen += 1
                if data_seen > _LONGEST_PREAMBLE:
                    break
        if best is None:
            return 0, next((row for row in rows if self._has_figures(row)), 0)
        return best + 1, best + 1

    def _has_figures(self, row: int) -> int:
        return sum(self._kinds[row][place] not in ("text", "missing") for place in self._figures)

    def _is_data(self, row: int) -> bool:
        return 2 * self._has_figures(row) > len(self._figures)

    def _words(self, row: int) -> int:
        """How many columns of figures have something in this row that could only be their name."""
        return sum(
            self._kinds[row][place] == "text"
            or self._rows[row][place] in ("x", "X")
            or (self._kinds[row][place], kind) == ("date", "number")
            for place, kind in self._figures.items()
        )

    def _numbered(self, row: int) -> int:
        """How many columns are headed by a year above other numbers, or by a pivot table's 1, 2, 3."""
        counting = [self._rows[row][place] for place in self._figures if self._kinds[row][place] == "number"]
        if len(counting) > 2 and "text" in self._kinds[row] and counting == [str(n + 1) for n in range(len(counting))]:
            return len(counting)
        cells = {self._rows[row][place] for place in self._figures.keys() - self._of_years}
        return sum(bool(_YEAR.fullmatch(cell)) for cell in cells)

    def _is_names(self, row: int) -> bool:
        if self._filled[row] < max(min(2, self._usual), self._usual / 2):
            return False
        words = self._words(row)
        above = range(row - 1, -1, -1)
        # Amounts can look like years, and a row of data can hold a stray word, so both count only at a table's top.
        at_top = not next((self._is_data(each) for each in above), False)
        if words == len(self._figures) and (at_top or words > 1):
            return True
        numbered = self._numbered(row) + words == len(self._figures) > 1
        return at_top and (numbered or (2 * words >= len(self._figures) and not self._stray_word(row)))

    def _stray_word(self, row: int) -> bool:
        """Whether the row has as many ordinary figures as words, like "Acme, 12.5, waived"."""
        cells = [self._rows[row][place] for place in self._figures if self._kinds[row][place] == "number"]
        return sum(not _YEAR.fullmatch(cell) for cell in cells) >= self._words(row)

    def _replaces(self, row: int, earlier: int) -> bool:
        """Whether a later row of names is the real header, and the earlier one a title or the upper of two."""
        if sorted(self._rows[row]) == sorted(self._rows[earlier]) or self._rows[row][-1].startswith('{"'):
            return False
        if self._filled[row] > self._filled[earlier]:
            return True
        first, later = ([self._rows[each][place] for place in self._figures] for each in (earlier, row))
        if name_figures(first) and not name_figures(later) and all(first) and len(set(first)) == len(first) > 1:
            return False  # it heads a section
        if not self._filled[row - 1]:
            return self._filled[row] >= self._usual
        cells = [cell for place in self._figures if (cell := self._rows[row][place])]
        if row > earlier + 1 or all(map(_UNIT.fullmatch, cells)):
            return False
        upper = [cell for place in self._figures if (cell := self._rows[earlier][place])]
        spans_columns = len(set(upper)) < len(self._figures)
        return spans_columns or (self._filled[row] == self._filled[earlier] and self._words(row) == len(upper) > 1)
