"""Rows under the header that hold no data: blanks, notes, units and repeated headers."""

import re
from collections.abc import Iterable

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading import arrow
from mlcore.reading.body import Body
from mlcore.reading.kinds import is_figure, kind_of
from mlcore.table import BLANK, NO_FIGURES, REPEATED_HEADER, Column

_THOUSANDS = r"^(\D*[^\d.])?000(\D*)$"  # as in £000 and ('000)
_ROWS_OF_UNITS, _ROWS_COMPARED = 2, 200
_COLUMN_NUMBER = re.compile(r"(?P<bracket>[(\[])?(?P<number>[0-9]{1,3})(?(bracket)[)\]])")
_YEAR = re.compile(r"(19|20)\d\d")


def rows_without_data(body: Body) -> dict[str, Mask]:
    """A mask for each reason."""
    columns, figures, bare = list(body.columns.values()), body.figures, body.bare
    filled = filled_cells(columns, bare)
    blank = bare & (filled == 0)
    # A header of years has figures, so then any row could repeat it.
    repeated = _repeats(body, ~blank if any(map(is_figure, body.typed_names)) else bare & ~blank)
    note = np.zeros(len(bare), dtype=bool)
    if figures and bare.any():
        at_foot = np.logical_and.accumulate(bare[::-1])[::-1]
        only_lacks_figures = (filled == len(columns) - len(figures)) & (filled_cells(figures, at_foot) == 0)
        lacks_one = only_lacks_figures & ~at_foot & (len(figures) == 1)
        note = bare & ~blank & (((filled == 1) & ~lacks_one) | (at_foot & ~only_lacks_figures))
        note[1:] |= blank[:-1] & (filled_cells(figures, bare)[1:] == len(figures)) & (len(figures) > 1)
    units = _thousands(figures, ~blank & ~repeated)
    for row in range(min(_ROWS_OF_UNITS, len(body)) if figures else 0):
        cells = [column.cells[row] for column in figures] if bare[: row + 1].all() else []
        note[row] |= any(kind_of(cell) == "text" or "---" in cell for cell in cells)
    found = {BLANK: blank, REPEATED_HEADER: repeated, NO_FIGURES: note, "gives the units, such as thousands": units}
    for row in range(min(_ROWS_OF_UNITS, len(body) - 2) if len(figures) > 1 else 0):
        if _heads_columns(body, row):
            found["numbers or dates the columns"] = np.arange(len(body)) == row
    return found


def _heads_columns(body: Body, row: int) -> bool:
    """Whether it is (1), (2), (3), as in official tables, or has no label and nothing but a year over each amount."""
    cells, below = ([cell.strip() for cell in body.row(each)] for each in (row, row + 1))
    numbered = [found for cell in cells if (found := _COLUMN_NUMBER.fullmatch(cell))]
    if len(numbered) == sum(map(is_figure, cells)) > 1:
        numbers = [int(each["number"]) for each in numbered]
        if numbers[0] <= 3 and set(np.diff(numbers)) == {1}:
            return all(each["bracket"] for each in numbered) or _is_no_case(body, row, len(numbers))
    years = [[bool(_YEAR.fullmatch(cell)) for cell in each] for each in (cells, below)]
    return sum(years[0]) == sum(map(bool, cells)) == len(body.figures) and not any(years[1]) and not cells[0]


def _is_no_case(body: Body, row: int, numbers: int) -> bool:
    """A bare 1, 2, 3 could be data, unless it has a mere "A" where the rest have names, or a figure far too small."""
    below = np.arange(row + 1, min(row + 1 + _ROWS_COMPARED, len(body)))
    labels = [each.cells for each in body.columns.values() if not each.holds_figures]
    if any(len(cells[row]) > 2 for cells in labels):
        return False
    if any(cells[row] and min(map(len, filter(None, cells.take(below))), default=0) > 2 for cells in labels):
        return True
    return numbers > 2 and any(10 * each.values[row] < np.fmin.reduce(each.values[below]) for each in body.figures)


def filled_cells(columns: Iterable[Column], among: Mask) -> Ints:
    """How many cells hold something, in each of the rows `among`."""
    counts = np.zeros(len(among), dtype=np.int16)
    for column in columns if among.any() else ():
        counts += arrow.filled(column.cells.texts, among)
    return counts


def _repeats(body: Body, among: Mask) -> Mask:
    """The rows that name the columns of figures again. A section may put its own name over a column of words."""
    pairs = list(zip(body.columns.values(), body.typed_names, strict=True))
    of_figures = [(column, name) for column, name in pairs if column.holds_figures and name and not is_figure(name)]
    rows = np.flatnonzero(among & any(body.typed_names))
    for column, name in of_figures or pairs:
        if len(rows):
            spellings = {name, name.upper(), name.lower(), name.title()}
            rows = rows[arrow.is_one_of(arrow.trimmed(arrow.take(column.cells.texts, rows)), spellings)]
    repeated = np.zeros(len(among), dtype=bool)
    repeated[rows] = True
    return repeated


def _thousands(figures: list[Column], among: Mask) -> Mask:
    """The rows whose only figures are the zeros of £000."""
    rows = among.copy()
    for column in figures:
        if rows.any():
            rows &= ~column.known if column.ends[0] > 0 else ~column.known | (column.values == 0)
    found = np.zeros(len(among), dtype=bool)
    places = np.flatnonzero(rows)
    for column in figures if len(places) else ():
        texts = arrow.take(column.cells.texts, places)
        marked = arrow.matches(texts, r"[^\d\s]") | ((places == 0) & (len(figures) > 1))  # a bare 000 may be a code
        found[places] |= arrow.matches(texts, _THOUSANDS) & marked
    return found
