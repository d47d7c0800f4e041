"""One sheet of a workbook to a grid of cells."""

import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import numpy as np
import openpyxl
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from mlcore import arrow
from mlcore.errors import InputError
from mlcore.reading import limits
from mlcore.reading.grid import Cells, Grid
from mlcore.table import Source
from mlcore.words import Unit, listing, number, quoted

_ROWS_SAMPLED = 80
_FAR_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*(?<!/)>')
_ROW = re.compile(rb' r="[A-Z]+(\d+)"[^>]*(?<!/)>')


def read_workbook(raw: bytes, sheet: str | None) -> Grid:
    try:
        is_excel = zipfile.is_zipfile(io.BytesIO(raw)) and _check_unpacked(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets)
        if sheet is not None and sheet not in names:
            raise InputError(
                f"There is no sheet called {quoted(sheet)}. There are {listing(map(quoted, names), most=12)}."
            )
        visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        sheet, rows = _first_table(book, visible if sheet is None else [sheet])
        units = _units(raw, sheet) if is_excel and rows else {}
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        ValueError,
        KeyError,
        SyntaxError,
        RuntimeError,
    ):
        raise InputError("The file is damaged, or is not a spreadsheet. Save it again as a workbook or CSV.") from None
    columns = [_cells(column, units.get(place, number)) for place, column in enumerate(zip(*rows, strict=True))]
    return Grid(columns, Source(sheet=sheet, sheets=names), usual_width=len(columns))


def _check_unpacked(raw: bytes) -> bool:
    """Refuse a workbook too large to open. Returns whether it is in Excel's current format."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(member.file_size for member in archive.infolist()) > limits.MOST_UNPACKED_BYTES:
        most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
        raise InputError(f"The workbook unpacks to more than the limit of {most} MB. Save the sheet as CSV.")
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            # The reader sets aside memory for every cell up to the farthest one, however empty the sheet is.
            markup = archive.read(name)
            if far := set(_FAR_CELL.findall(markup)):
                width = max(column_index_from_string(letters.decode()) for letters in far)
                limits.check_shape(max(map(int, _ROW.findall(markup))), width)
    return "xl/workbook.xml" in archive.namelist()


def _first_table(book: CalamineWorkbook, names: Sequence[str]) -> tuple[str, list[list[Any]]]:
    """The first sheet with a table of some size, or else the one with the most figures."""
    best: tuple[tuple[int, int], str, Any] = ((-1, -1), "", None)
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        top = sheet.to_python(nrows=_ROWS_SAMPLED)
        full = [row for row in top if sum(cell != "" for cell in row) > 1]
        with_figures = sum(any(not isinstance(cell, str) or cell[-1:].isdigit() for cell in row) for row in full)
        best = max(best, ((with_figures, len(full)), name, sheet), key=lambda each: each[0])
        if with_figures >= 15:
            break
    _, name, sheet = best
    if sheet is None or sheet.end is None:
        return name, []
    limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    return name, sheet.to_python(skip_empty_area=False, preserve_errors=True)


def _units(raw: bytes, sheet: str) -> dict[int, Unit]:
    """The per cent or currency sign that each column's format shows, which calamine does not report."""
    with warnings.catch_warnings(action="ignore"):  # openpyxl remarks on every feature it does not keep
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
        book[sheet].reset_dimensions()
        formats: dict[int, Counter[str]] = {}
        for row in book[sheet].iter_rows(max_row=_ROWS_SAMPLED):
            for place, cell in enumerate(row):
                if isinstance(cell.value, int | float):
                    formats.setdefault(place, Counter())[cell.number_format] += 1
    return {place: _unit_shown(counts.most_common(1)[0][0]) for place, counts in formats.items()}


def _unit_shown(number_format: str) -> Unit:
    if "%" in re.sub(r'"[^"]*"|[\\_].', "", number_format):  # a quoted % is only decoration
        return Unit(suffix="%")
    sign = re.search("[$£€¥₹₩₽₺₪]", re.sub(r"\[\$|_.", "", number_format))
    return Unit(sign[0]) if sign else number


def _cells(column: Sequence[Any], unit: Unit) -> Cells:
    stored = np.array([cell if type(cell) in (float, int) else np.nan for cell in column], dtype=float)
    if unit.suffix == "%":
        stored = np.round(stored * 100, 12)
    texts = [cell if type(cell) is str else _text(cell, unit) for cell in column]
    return Cells(arrow.strings(texts), stored, unit)


def _text(cell: Any, unit: Unit) -> str:
    if type(cell) in (float, int):
        return f"{100 * cell:.12g}%" if unit.suffix == "%" else f"{cell:.15g}"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return cell.value if isinstance(cell, CellError) else str(cell)
