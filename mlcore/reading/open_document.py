"""What calamine does not report about an .ods file: how far its sheets reach, and the signs its cells show."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from mlcore.reading import limits
from mlcore.words import Unit

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def check_sheets(archive: zipfile.ZipFile) -> None:
    reach: dict[str, tuple[int, int, int]] = {}
    for sheet, row, column, _ in _filled_cells(archive):
        _, columns, filled = reach.get(sheet, (0, 0, 0))
        reach[sheet] = row, max(columns, column), filled + 1
    for rows, columns, filled in reach.values():
        limits.check_sheet(rows, columns, filled)


def units_shown(archive: zipfile.ZipFile, sheet: str, rows: int) -> Iterator[tuple[int, Unit]]:
    """The column and the unit of each number in the first rows."""
    for name, row, last, cell in _filled_cells(archive):
        if name == sheet and row > rows:
            return
        if name == sheet and cell.get(_TYPE) in ("float", "currency", "percentage"):
            sign = re.search("[$£€¥₹₩₽₺₪]", "".join(cell.itertext()))
            unit = Unit(suffix="%") if cell.get(_TYPE) == "percentage" else Unit(sign[0] if sign else "")
            yield from ((place, unit) for place in range(last - _repeats(cell, "columns"), last))


def _filled_cells(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, int, Element]]:
    """Each with its sheet, and the last row and column that it is repeated to."""
    sheet, row = "", 0
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, row = element.get(f"{_TABLE}name", ""), 0
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            row, column = row + _repeats(element, "rows"), 0
            for cell in element:
                column += _repeats(cell, "columns")
                if cell.get(_TYPE):
                    yield sheet, row, column, cell
            element.clear()


def _repeats(element: Element, direction: str) -> int:
    return int(element.get(f"{_TABLE}number-{direction}-repeated", 1))
