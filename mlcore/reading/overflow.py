"""Rows with more cells than the header. Their values have probably slipped into the wrong columns."""

import re

import numpy as np

from mlcore.arrays import Ints
from mlcore.reading import arrow
from mlcore.reading.grid import Grid
from mlcore.reading.header import Header

_ROWS_TRIED = 200
_SPLIT_AMOUNT = re.compile(r"(^|,)\D{0,3}\d{1,3},\d{3}(\.\d+)?,")


def overflowing_rows(grid: Grid, header: Header) -> Ints:
    """As numbered in the spreadsheet."""
    if grid.widths is None or header.start >= len(grid):
        return np.zeros(0, dtype=int)
    below = np.arange(header.start, len(grid))
    # The upper row of a two-row header can be the longer one.
    named = max((place for place, has_name in enumerate(header.named, 1) if has_name), default=0)
    width = int(max(named, grid.widths[header.row - 1]) if header.row else np.bincount(grid.widths[below]).argmax())
    long, normal = below[grid.widths[below] > width], below[grid.widths[below] <= width][:_ROWS_TRIED]
    slipped = np.zeros(len(long), dtype=bool)
    for column in grid.columns[width:]:
        slipped |= arrow.filled(column.take(long).texts)
    # An unquoted 1,200 can also push its second half into a last column that is empty in most rows.
    last_is_spare = 2 * arrow.filled(grid.columns[width - 1].take(normal).texts).sum() < len(normal)
    if grid.source.delimiter == "," and last_is_spare:
        for place, row in enumerate(long[:_ROWS_TRIED].tolist()):
            cells = grid.rows(row, row + 1)[0]
            slipped[place] |= bool(cells[width - 1] and _SPLIT_AMOUNT.search(",".join(cells)))
    return long[slipped] + 1
