"""What calamine does not report about an .xlsx file: how far its sheets reach, and its cells' number formats."""

import re
import string
import zipfile
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, XMLParser, fromstring

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string

from mlcore.reading import limits
from mlcore.reading.formats import PLAIN, Format, Formatted, from_code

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


def formats(archive: zipfile.ZipFile, sheet: str) -> Iterator[Formatted]:
    """The cells whose format is not plain. openpyxl would take several times as long as the rest of the reading."""
    parts = {name.lower(): name for name in archive.namelist()}

    def part(name: str) -> Element:
        return fromstring(archive.read(parts[name]))

    styles = _styles(part("xl/styles.xml")) if "xl/styles.xml" in parts else {}
    if not styles:
        return
    entries = {each.get("name"): each for each in part("xl/workbook.xml").iterfind("{*}sheets/{*}sheet")}
    (link,) = (value for name, value in entries[sheet].items() if name.endswith("}id"))
    target = {each.get("Id"): each.attrib["Target"] for each in part("xl/_rels/workbook.xml.rels")}[link]
    cells = _StyledCells(styles)
    parser = XMLParser(target=cells)
    with archive.open(parts["xl/" + target.lower().lstrip("/").removeprefix("xl/")]) as markup:
        while chunk := markup.read(limits.MEGABYTE):
            parser.feed(chunk)
            yield from cells.found
            cells.found.clear()


def _styles(stylesheet: Element) -> dict[str, Format]:
    """The formats that are not plain, by the number that cells know them by."""
    codes = {str(key): code for key, code in BUILTIN_FORMATS.items()}
    codes |= {each.attrib["numFmtId"]: each.get("formatCode", "") for each in stylesheet.iterfind("{*}numFmts/*")}
    styles = (from_code(codes.get(each.get("numFmtId", ""), "")) for each in stylesheet.iterfind("{*}cellXfs/*"))
    return {str(place): style for place, style in enumerate(styles) if style != PLAIN}


class _StyledCells:
    """Follows a sheet's markup. A row or cell with no address comes straight after the one before."""

    def __init__(self, styles: Mapping[str, Format]) -> None:
        self._styles, self._row, self._column = styles, 0, 0
        self.found: list[Formatted] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag.endswith("}c"):
            letters = attributes.get("r", "").rstrip(string.digits)
            self._column = column_index_from_string(letters) if letters else self._column + 1
            if style := self._styles.get(attributes.get("s", "0")):
                self.found.append((self._row - 1, self._column - 1, style))
        elif tag.endswith("}row"):
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
