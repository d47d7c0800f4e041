"""Columns of dates in which only some cells have lost their format, and show a spreadsheet's day number: 45300."""

from dataclasses import replace

import numpy as np

from mlcore.reading import arrow, ways
from mlcore.reading.columns import read_column
from mlcore.reading.ways import Guide
from mlcore.table import Column

_DAY_NUMBER = r"^\s*[1-7]\d{4}(\.\d+)?\s*$"
_YEAR = 366


def with_day_numbers(column: Column, guide: Guide, day_zero: int) -> Column:
    """Those near its other dates are written as dates and all are read again, since they may be half converted."""
    if column.kind != "date" or column.cells is None or column.known.all() or not column.known.any():
        return column
    rows = np.flatnonzero(arrow.matches(column.cells.texts, _DAY_NUMBER))
    days = arrow.to_floats(arrow.trimmed(arrow.take(column.cells.texts, rows)), ()) + day_zero
    first, last = column.ends
    near = np.abs(days - (first + last) / 2) <= 1.5 * (last - first) + _YEAR
    if not near.any():
        return column
    written = np.datetime_as_string(np.rint(days[near] * 1_440).astype("datetime64[m]"), "auto").tolist()
    hints = () if column.problem else ways.split(column.reading)
    again = read_column(column.name, column.cells.with_texts(rows[near], written), replace(guide, hints=hints))
    return replace(again, cells=column.cells) if again.problem or again.known.sum() > column.known.sum() else column
