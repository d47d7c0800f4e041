"""What calamine does not report about an .xlsx file: how far its sheets reach, and the signs its formats show."""

import io
import re
import string
import warnings
import zipfile
from collections.abc import Iterator

import openpyxl
from openpyxl.utils import column_index_from_string

from mlcore.reading import limits
from mlcore.words import Unit

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3}\d{1,9})"[^<>]*(?<!/)>')
_DIGITS_AND_LETTERS = string.digits.encode(), string.ascii_uppercase.encode()


def check_sheets(archive: zipfile.ZipFile) -> None:
    for name in archive.namelist():
        if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            continue
        rows = columns = filled = 0
        with archive.open(name) as markup:
            rest = b""
            while chunk := markup.read(limits.MEGABYTE):
                whole, end, rest = (rest[-1000:] + chunk).rpartition(b">")
                if cells := _FILLED_CELL.findall(whole + end):
                    joined = b" ".join(cells)
                    letters, numbers = (set(joined.translate(None, other).split()) for other in _DIGITS_AND_LETTERS)
                    columns = max(columns, *(column_index_from_string(each.decode()) for each in letters))
                    rows, filled = max(rows, *map(int, numbers)), filled + len(cells)
        limits.check_sheet(rows, columns, filled)


def units_shown(raw: bytes, sheet: str, rows: int) -> Iterator[tuple[int, Unit]]:
    """The column and the unit of each number in the first rows."""
    with warnings.catch_warnings(action="ignore"):  # openpyxl remarks on every feature it does not keep
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
        book[sheet].reset_dimensions()
        for row in book[sheet].iter_rows(max_row=rows):
            for place, cell in enumerate(row):
                if isinstance(cell.value, int | float):
                    yield place, _unit_of(cell.number_format)


def _unit_of(number_format: str) -> Unit:
    if "%" in re.sub(r'"[^"]*"|[\\_].', "", number_format):  # a quoted % is only decoration
        return Unit(suffix="%")
    sign = re.search("[$£€¥₹₩₽₺₪]", re.sub(r"\[\$|_.", "", number_format))
    return Unit(sign[0] if sign else "")
