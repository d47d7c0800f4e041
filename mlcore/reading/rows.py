"""Which rows under the header are not data: blanks, notes, repeated headers, a second table and totals."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading import arrow
from mlcore.reading.kinds import kind_of
from mlcore.reading.totals import find_totals
from mlcore.table import BLANK, Column, loosely

_HEADERS_TRIED = 200


def rows_that_are_not_data(columns: Sequence[Column], header: Sequence[str], dropped: Mask) -> dict[str, Mask]:
    """A mask for each reason. `header` has each column's name as typed."""
    figures = [column for column in columns if column.holds_figures]
    bare = _without_figures(columns)
    filled = _filled(columns, bare)
    blank = bare & (filled == 0)
    # A header of years has figures, so then any row could repeat it.
    suspects = ~blank if any(kind_of(name) in ("number", "date") for name in header) else bare & ~blank
    repeated = _repeats(columns, header, suspects)
    note = np.zeros(len(bare), dtype=bool)
    if figures:
        at_foot = np.logical_and.accumulate(bare[::-1])[::-1]
        only_lacks_figures = (filled == len(columns) - len(figures)) & (_filled(figures, at_foot) == 0)
        note = bare & ~blank & ((filled == 1) | (at_foot & ~only_lacks_figures))
    note |= _units_row(figures, bare & ~blank)
    return {
        "left out by you": dropped,
        BLANK: blank,
        "repeats the header": repeated,
        "a note or heading, with no figures": note,
        "a total or summary of other rows": find_totals(columns, ~(blank | repeated | note)),
    }


def second_table(columns: Sequence[Column], header: Sequence[str]) -> int | None:
    """Where another table starts: after a blank row, with different words above the figures."""
    figures = [place for place, column in enumerate(columns) if column.holds_figures]
    bare = _without_figures(columns)
    above_figures = np.flatnonzero(bare[1:-1] & bare[:-2] & ~bare[2:]) + 1
    for row in above_figures[:_HEADERS_TRIED].tolist():
        own = [column.cells[row] for column in columns]
        words = {own[place] for place in figures if kind_of(own[place]) == "text"}
        same = all(loosely(own[place]) == loosely(header[place]) for place in figures if own[place].strip())
        if words and sum(kind_of(text) == "text" for text in set(own)) > 1 and not same and not bare[:row].all():
            nearby = np.arange(max(0, row - 3), row)
            if not all(map(any, zip(*(column.texts(nearby) for column in columns), strict=True))):
                return row
    return None


def _without_figures(columns: Sequence[Column]) -> Mask:
    bare = np.ones(len(columns[0].values), dtype=bool)
    for column in columns:
        if column.holds_figures:
            bare &= ~column.known
    return bare


def _filled(columns: Sequence[Column], among: Mask) -> Ints:
    """How many cells hold something, in each of the rows `among`."""
    counts = np.zeros(len(among), dtype=np.int16)
    for column in columns if among.any() else ():
        counts += arrow.filled(column.cells.texts, among)
    return counts


def _repeats(columns: Sequence[Column], header: Sequence[str], among: Mask) -> Mask:
    rows = np.flatnonzero(among & any(header))
    for column, name in zip(columns, header, strict=True):
        if len(rows):
            rows = rows[arrow.equals(arrow.take(column.cells.texts, rows), name)]
    repeated = np.zeros(len(among), dtype=bool)
    repeated[rows] = True
    return repeated


def _units_row(figures: Sequence[Column], among: Mask) -> Mask:
    """The first row, if it has words such as "hours" or a rule of dashes where the figures belong."""
    units = np.zeros(len(among), dtype=bool)
    cells = [column.cells[0] for column in figures] if among[0] else []
    units[0] = any(kind_of(cell) == "text" or "---" in cell for cell in cells)
    return units
