"""One sheet of a workbook to a grid of cells."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from mlcore.arrays import Ints
from mlcore.errors import InputError
from mlcore.reading import arrow, excel, limits, old_excel, open_document
from mlcore.reading.formats import PLAIN, Format, Formatted
from mlcore.reading.grid import Cells, Grid, Stored
from mlcore.reading.spellings import is_currency
from mlcore.table import Source
from mlcore.words import listing, quoted

_ROWS_SAMPLED = 80
# What the zip, XML and workbook libraries raise between them.
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError),
    *(ValueError, LookupError, TypeError, SyntaxError, RuntimeError, OverflowError),
    *old_excel.DAMAGE,
)


def read_workbook(raw: bytes, sheet: str | None) -> Grid:
    try:
        return _read(raw, sheet)
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except InputError:
        raise
    except BaseException as error:
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":  # Rust's cannot be imported
            raise
        raise InputError("The file is damaged, or is not a spreadsheet. Save it again as a workbook or CSV.") from None


def _read(raw: bytes, name: str | None) -> Grid:
    archive = _checked_archive(raw) if raw.startswith(b"PK") else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in sheets)
    if name is not None and name not in names:
        raise InputError(f"There is no sheet called {quoted(name)}. There are {listing(map(quoted, names), most=12)}.")
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    is_open_document = archive is not None and "content.xml" in archive.namelist()
    candidates = visible if name is None else [name]
    sheet = _first_table(book.get_sheet_by_name(each, load_merged_cells=not is_open_document) for each in candidates)
    if sheet is None or sheet.end is None:
        raise InputError("The workbook is empty." if name is None else f"The sheet {quoted(name)} is empty.")
    limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)

    if archive and is_open_document:
        formatted = open_document.formats(archive, sheet.name)
    else:
        formatted = excel.formats(archive, sheet.name) if archive else old_excel.formats(raw, sheet.name)
        _fill_merged(rows, sheet.merged_cell_ranges)
    codes, formats = _format_codes(formatted, len(rows), len(rows[0]))
    columns = [_cells(column, own, formats) for column, own in zip(zip(*rows, strict=True), codes, strict=True)]
    return Grid(columns, Source(sheet=sheet.name, sheets=names))


def _checked_archive(raw: bytes) -> zipfile.ZipFile:
    """Refuse a workbook too large to open."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(member.file_size for member in archive.infolist()) > limits.MOST_UNPACKED_BYTES:
        most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
        raise InputError(f"The workbook unpacks to more than the limit of {most} MB. Save the sheet as CSV.")
    if "xl/workbook.bin" in archive.namelist():  # its size cannot be checked before it is opened
        raise InputError("The file is a binary workbook (.xlsb). Save it as .xlsx or CSV.")
    (open_document if "content.xml" in archive.namelist() else excel).check_sheets(archive)
    return archive


def _first_table(sheets: Iterable[Any]) -> Any:
    """The first sheet with a table of some size, or else the one with the most figures."""
    best: tuple[tuple[int, int, bool], Any] = ((-1, -1, False), None)
    for sheet in sheets:
        top = sheet.to_python(nrows=_ROWS_SAMPLED)
        full = [row for row in top if sum(cell != "" for cell in row) > 1]
        with_figures = sum(any(not isinstance(cell, str) or cell[-1:].isdigit() for cell in row) for row in full)
        best = max(best, ((with_figures, len(full), bool(top)), sheet), key=lambda each: each[0])
        if with_figures >= 15:
            break
    return best[1]


def _fill_merged(rows: list[list[Any]], ranges: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label or date merged down a column belongs to each of its rows. A merged amount would be counted twice."""
    for (top, left), (bottom, right) in ranges:
        if left == right < len(rows[0]) and top < len(rows) and isinstance(rows[top][left], str | date):
            for row in rows[top : bottom + 1]:
                row[left] = rows[top][left]


def _format_codes(formatted: Iterable[Formatted], rows: int, columns: int) -> tuple[Ints, list[Format]]:
    """For each column, its cells' positions among the different formats; and those formats."""
    codes = np.zeros((columns, rows), dtype=np.int32)
    known: dict[Format, int] = defaultdict(lambda: len(known), {PLAIN: 0})
    for row, place, style in formatted:
        if row < rows and place < columns:  # empty cells beyond the table have formats too
            codes[place, row] = known[style]
    return codes, list(known)


def _cells(column: Sequence[Any], codes: Ints, formats: Sequence[Format]) -> Cells:
    stored = np.array([cell if type(cell) in (float, int) else np.nan for cell in column], dtype=float)
    times = np.array([each.times for each in formats])[codes]
    with np.errstate(over="ignore"):
        stored = np.where(times == 1, stored, np.round(stored * times, 12))  # 0.07 × 100 is not quite 7
    endings = ["" if is_currency(str(each.unit)) else each.unit.suffix for each in formats]
    texts = [
        f"{value:.15g}{endings[code]}" if type(cell) in (float, int) else _text(cell)
        for cell, value, code in zip(column, stored.tolist(), codes.tolist(), strict=True)
    ]
    return Cells(arrow.strings(texts), Stored(stored, codes, [each.unit for each in formats]))


def _text(cell: Any) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return cell.value if isinstance(cell, CellError) else str(cell)
