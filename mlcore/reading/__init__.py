"""Bytes to a Table: open the file, find the header, read each column, and set aside the rows that are not data."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np

from mlcore.arrays import Mask
from mlcore.errors import InputError
from mlcore.reading import limits
from mlcore.reading.categories import read_words
from mlcore.reading.columns import read_columns
from mlcore.reading.grid import Grid
from mlcore.reading.header import ROWS_SEARCHED, Layout, column_names
from mlcore.reading.opening import open_grid
from mlcore.reading.roles import recognise
from mlcore.reading.rows import rows_that_are_not_data, second_table
from mlcore.table import Column, LeftOut, Table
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
    header_at, start = _find_header(grid, header_row)
    typed = [""] * len(grid.columns) if header_at is None else grid.rows(header_at, header_at + 1)[0]
    names = dict(zip(column_names(typed), typed, strict=True))

    def read_until(stop: int) -> dict[str, Column]:
        cells = {name: each.between(start, stop) for name, each in zip(names, grid.columns, strict=True)}
        columns = read_columns(cells, grid.source.delimiter, readings or {}, lambda share: progress(0.3 + 0.6 * share))
        return {name: column for name, column in columns.items() if names[name] or column.known.any()}

    if start >= len(grid) or not (columns := read_until(len(grid))):
        raise InputError("The file has a header but no data rows.")
    left_out = [LeftOut("above the table", np.arange(1, (start if header_at is None else header_at) + 1))]
    other = second_table(list(columns.values()), [names[name] for name in columns])
    if other is not None and max(keep_rows, default=0) <= start + other:
        columns = read_until(start + other)
        left_out.append(LeftOut("part of a second table", np.arange(start + other, len(grid)) + 1))

    numbers = np.arange(len(next(iter(columns.values())).values)) + start + 1
    reasons = rows_that_are_not_data(list(columns.values()), [names[name] for name in columns])
    reasons = {"left out by you": np.isin(numbers, list(drop_rows))} | reasons
    forced, used = np.isin(numbers, list(keep_rows)), np.ones(len(numbers), dtype=bool)
    for reason, mask in reasons.items():
        left_out.append(LeftOut(reason, numbers[mask & used & ~forced]))
        used &= ~mask | forced
    if not used.any():
        raise InputError("The file has a header but no data rows.")
    _check_overflow(grid, header_at, start, used)
    if not used.all():
        rows = np.flatnonzero(used)
        columns = {name: _keep(column, rows, (readings or {}).get(name, "")) for name, column in columns.items()}
    table = Table(
        {name: recognise(column) for name, column in columns.items() if names[name] or column.known.any()},
        numbers[used],
        0 if header_at is None else header_at + 1,
        sorted((each for each in left_out if len(each.rows)), key=lambda each: each.rows[0]),
        grid.source,
    )
    for name in readings or {}:
        if name not in table.by_name:
            raise InputError(f"There is no column called {quoted(name)} to read as {readings and readings[name]}.")
    return table


def _find_header(grid: Grid, header_row: int | None) -> tuple[int | None, int]:
    if not len(grid):
        raise InputError("The file is empty.")
    if header_row is None:
        return Layout(grid.rows(0, ROWS_SEARCHED)).header()
    if not 0 <= header_row <= len(grid):
        raise InputError(
            f"The header cannot be row {header_row:,}: the last row is {len(grid):,}.", option="header_row"
        )
    return header_row - 1 if header_row else None, header_row


def _keep(column: Column, rows: np.ndarray, asked: str) -> Column:
    """Without its notes and totals, a column of words has fewer labels, and may prove to be a category."""
    kept = column.take(rows)
    return read_words(kept.name, kept.cells, kind=asked) if kept.kind in ("category", "text") else kept


def _check_overflow(grid: Grid, header_at: int | None, start: int, used: Mask) -> None:
    """Refuse rows of data that run past the header: their cells have probably slipped into the wrong columns."""
    width = len(grid.ragged[header_at]) if header_at is not None and header_at in grid.ragged else grid.usual_width
    suspects: Sequence[tuple[int, Sequence[str]]] = list(grid.ragged.items())
    if width < grid.usual_width:
        suspects = [*enumerate(grid.rows(start, start + ROWS_SEARCHED), start), *suspects]
    for row, cells in suspects:
        if 0 <= row - start < len(used) and used[row - start] and any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"Row {row + 1:,} has more cells than the header has names. If a value contains "
                f"{quoted(grid.source.delimiter)}, it needs quotation marks around it.",
                option="drop_rows",
            )
