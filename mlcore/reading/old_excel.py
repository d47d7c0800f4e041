"""An .xls workbook."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import xlrd  # type: ignore[import-untyped]

from mlcore.reading import sheets
from mlcore.reading.formats import Format, from_code
from mlcore.reading.grid import Grid
from mlcore.reading.sheets import Sheet


def read_old_excel(raw: bytes, asked: str | None) -> Grid:
    with xlrd.open_workbook(
        file_contents=raw,
        logfile=io.StringIO(),  # or its remarks are printed
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # some report writers overlap their streams, and Excel does not mind
    ) as book:
        names = book.sheet_names()
        visible = (name for name in names if not book.sheet_by_name(name).visibility)
        return sheets.choose(names, visible, asked, lambda name: _sheet(book, book.sheet_by_name(name)))


def _sheet(book: Any, sheet: Any) -> Sheet:
    formats = [from_code(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
    cells, styles = [], []
    for row in range(sheet.nrows):
        for place, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
            if value != "":
                styles.append(sheet.cell_xf_index(row, place))
                cells.append((row, place, _value(kind, value, formats[styles[-1]], book.datemode)))
    return replace(
        Sheet.of(cells),
        styles=np.array(styles, dtype=int),
        formats=formats,
        merged=[(top, below - 1, left) for top, below, left, _ in sheet.merged_cells],
        hidden=[row for row, info in sheet.rowinfo_map.items() if info.hidden],
        day_zero=sheets.DAY_ZERO_1904 if book.datemode else sheets.DAY_ZERO_1900,
    )


def _value(kind: int, value: Any, style: Format, datemode: int) -> float | str:
    if kind in (xlrd.XL_CELL_DATE, xlrd.XL_CELL_NUMBER) and style.clock and value < sheets.LONGEST_SPAN:
        return sheets.clock_time(value)
    if kind == xlrd.XL_CELL_DATE and 0 <= value < sheets.LAST_DAY:
        return str(xlrd.xldate_as_datetime(value, datemode)).removesuffix(" 00:00:00")
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return str(bool(value)) if kind == xlrd.XL_CELL_BOOLEAN else value
