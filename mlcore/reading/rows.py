"""Which rows under the header are not data: blanks, notes, repeated headers, a second table and totals."""

from collections.abc import Sequence

import numpy as np

from mlcore import arrow
from mlcore.arrays import Mask
from mlcore.reading.columns import kind_of_shape
from mlcore.reading.shapes import shape_of
from mlcore.reading.totals import find_totals
from mlcore.table import Column, loosely


def rows_that_are_not_data(columns: Sequence[Column], header: Sequence[str]) -> dict[str, Mask]:
    """A mask for each reason. `header` has each column's name as typed."""
    rows = len(columns[0].values)
    figures = [column for column in columns if column.kind in ("number", "date")]
    has_figures = np.zeros(rows, dtype=bool)
    for column in figures:
        has_figures |= column.known
    blank, repeated, note = (np.zeros(rows, dtype=bool) for _ in range(3))
    suspects = np.flatnonzero(~has_figures)
    cells = [arrow.take(column.cells, suspects).to_pylist() for column in columns]
    last = rows - int(has_figures[::-1].argmax())
    names = [loosely(name) for name in header]
    for row, texts in zip(suspects.tolist(), zip(*cells, strict=True), strict=True):
        filled = sum(bool(text.strip()) for text in texts)
        blank[row] = not filled
        repeated[row] = filled and loosely(texts[0]) == names[0] and [loosely(text) for text in texts] == names
        note[row] = figures and filled and not repeated[row] and (row >= last or filled == 1)
    reasons = {"blank": blank, "repeats the header": repeated, "a note or heading, with no figures": note}
    body = ~(blank | repeated | note)
    reasons["a total or summary of other rows"] = find_totals(columns, body)
    return reasons


def second_table(columns: Sequence[Column], header: Sequence[str]) -> int | None:
    """Where another table starts: after a blank row, with different words above every column of figures."""
    figures = [place for place, column in enumerate(columns) if column.kind in ("number", "date")]
    if len(figures) < 2:
        return None
    without = ~np.logical_or.reduce([columns[place].known for place in figures])
    above_figures = np.flatnonzero(without[1:-1] & without[:-2] & ~without[2:]) + 1
    for row in above_figures[:200].tolist():
        own = [columns[place].cells[row].as_py().strip() for place in figures]
        words = [text for text in own if kind_of_shape(shape_of(text)) == "text"]
        same = [loosely(text) for text in own] == [loosely(header[place]) for place in figures]
        nearby = np.arange(max(0, row - 3), row)
        after_blank = not all(map(any, zip(*(column.texts(nearby) for column in columns), strict=True)))
        if len(set(words)) > 1 and not same and after_blank and not without[:row].all():
            return row
    return None
