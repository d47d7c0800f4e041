"""Bytes to a Table: open the file, find the header, read each column, and set aside the rows that are not data."""

from collections.abc import Callable, Collection, Mapping

import numpy as np
import pyarrow as pa

from mlcore.arrays import Ints, Mask
from mlcore.errors import InputError
from mlcore.reading import arrow, limits
from mlcore.reading.codes import label_codes
from mlcore.reading.columns import read_columns
from mlcore.reading.grid import Cells, Grid
from mlcore.reading.header import Header, find_header
from mlcore.reading.opening import open_grid
from mlcore.reading.overflow import overflowing_rows
from mlcore.reading.roles import recognise
from mlcore.reading.rows import rows_that_are_not_data, second_table
from mlcore.table import ABOVE_THE_TABLE, Column, LeftOut, Table
from mlcore.words import quoted


def read_table(
    raw: bytes,
    *,
    encoding: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    readings: Mapping[str, str] | None = None,
    keep_rows: Collection[int] = (),
    drop_rows: Collection[int] = (),
    progress: Callable[[float], object] = lambda share: None,
) -> Table:
    """Read a CSV, TSV or text file, or a workbook. Each option overrules one decision.

    Rows are numbered as in the spreadsheet, from 1, and `header_row=0` means that there is no header. `readings` maps a
    column's name to one of `columns.READINGS`. `progress` is called with the share of the work done.
    """
    limits.check_bytes(len(raw))
    grid = open_grid(raw, encoding, delimiter, sheet)
    del raw  # freed now, unless the caller keeps it
    header = find_header(grid, header_row)
    source, overflowing = grid.source, overflowing_rows(grid, header)
    body = _Body(grid, header, readings or {}, progress)
    del grid  # so that the cells of rows left out can be freed
    left_out = [LeftOut(ABOVE_THE_TABLE, np.arange(1, header.row or header.start + 1))]

    other = second_table(list(body.columns.values()), body.typed_names)
    if other is not None and max(keep_rows, default=0) <= header.start + other:
        left_out.append(LeftOut("part of a second table", body.row_numbers[other:]))
        body.keep(np.arange(other))

    forced, dropped = (np.isin(body.row_numbers, list(rows)) for rows in (keep_rows, drop_rows))
    used: Mask = np.ones(len(forced), dtype=bool)
    for reason, rows in rows_that_are_not_data(list(body.columns.values()), body.typed_names, dropped).items():
        left_out.append(LeftOut(reason, body.row_numbers[rows & used & ~forced]))
        used &= ~rows | forced
    if not used.all():
        body.keep(np.flatnonzero(used))

    if len(slipped := overflowing[np.isin(overflowing, body.row_numbers)]):
        raise InputError(
            f"Row {slipped[0]:,} has more cells than the header has names. If a value contains "
            f"{quoted(source.delimiter)}, it needs quotation marks around it.",
            option="drop_rows",
        )
    columns = label_codes({name: recognise(column) for name, column in body.columns.items()}, readings or ())
    left_out = sorted((each for each in left_out if len(each.rows)), key=lambda each: each.rows[0])
    return Table(columns, body.row_numbers, header.row, left_out, source)


class _Body:
    """The rows under the header that are still taken for data. A column with no name and no values is forgotten."""

    def __init__(
        self, grid: Grid, header: Header, readings: Mapping[str, str], progress: Callable[[float], object]
    ) -> None:
        for name, way in readings.items():
            if name not in header.names:
                raise InputError(f"There is no column called {quoted(name)} to read as {way}.")
        self._header, self._readings, self._delimiter = header, readings, grid.source.delimiter
        self._named = {name for name, named in zip(header.names, header.named, strict=True) if named}
        cells = (column.between(header.start, len(grid)) for column in grid.columns)
        self._cells = {
            name: each
            for name, each in zip(header.names, cells, strict=True)
            if name in self._named or arrow.filled(each.texts).any()
        }
        self._settle(self._cells, np.arange(header.start, len(grid)) + 1, lambda share: progress(0.3 + 0.6 * share))

    @property
    def typed_names(self) -> list[str]:
        typed = dict(zip(self._header.names, self._header.typed, strict=True))
        return [typed[name] for name in self.columns]

    def keep(self, rows: Ints) -> None:
        """Read the columns again from these rows alone, so that a footnote has no say in how the data is spelt."""
        self.columns.clear()
        self._settle({name: self._cells.pop(name).take(rows) for name in list(self._cells)}, self.row_numbers[rows])

    def _settle(
        self, cells: dict[str, Cells], row_numbers: Ints, progress: Callable[[float], object] = lambda share: None
    ) -> None:
        pa.default_memory_pool().release_unused()  # Arrow would hold on to what NumPy is about to ask for
        columns = read_columns(cells, self._delimiter, self._readings, progress) if len(row_numbers) else {}
        self._cells, self.row_numbers = cells, row_numbers
        self.columns: dict[str, Column] = {
            name: column for name, column in columns.items() if name in self._named or column.known.any()
        }
        if not self.columns:
            raise InputError("The file has a header but no data rows.")
