"""The largest files that are read. Anything larger is refused before the work is done."""

from mlcore.errors import InputError

MEGABYTE = 1024 * 1024
MOST_BYTES = 200 * MEGABYTE
MOST_UNPACKED_BYTES = 500 * MEGABYTE
MOST_ROWS = 5_000_000
MOST_COLUMNS = 1_000
MOST_CELLS = 60_000_000
MOST_EMPTY_CELLS = 2_000_000  # in a sheet that is nine tenths empty


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"The file is larger than the limit of {MOST_BYTES // MEGABYTE} MB.")


def check_shape(rows: int, columns: int) -> None:
    """`rows` counts the header."""
    for found, most, things in (
        (rows - 1, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        ((rows - 1) * columns, MOST_CELLS, "cells, counting empty ones"),
    ):
        if found > most:
            raise InputError(f"The file has {found:,} {things}. The limit is {most:,}.")


def check_sheet(rows: int, columns: int, filled: int) -> None:
    """A sheet is given room for every cell up to the farthest one that is not a stray, however empty it is."""
    if rows * columns - filled > max(MOST_EMPTY_CELLS, 9 * filled):
        raise InputError(
            f"The sheet reaches row {rows:,} and column {columns:,} but is almost empty. "
            "Copy the table to a new workbook."
        )
    check_shape(rows, columns)


def check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        most = MOST_UNPACKED_BYTES // MEGABYTE
        raise InputError(f"The workbook unpacks to more than the limit of {most} MB. Save the sheet as CSV.")
