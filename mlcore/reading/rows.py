"""Rows under the header that hold no data: blanks, notes, units and repeated headers."""

from collections.abc import Iterable

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading import arrow
from mlcore.reading.body import Body
from mlcore.reading.kinds import is_figure, kind_of
from mlcore.table import BLANK, NO_FIGURES, REPEATED_HEADER, Column

_THOUSANDS = r"^(\D*[^\d.])?000(\D*)$"  # as in £000 and ('000)
_ROWS_OF_UNITS = 2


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
    return {BLANK: blank, REPEATED_HEADER: repeated, NO_FIGURES: note, "gives the units, such as thousands": units}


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
