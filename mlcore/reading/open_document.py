"""What calamine does not report about an .ods file: how far its sheets reach, and its cells' number formats."""

import zipfile
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from mlcore.reading import limits
from mlcore.reading.formats import PERCENTAGE, PLAIN, Format, Formatted, from_text

_TABLE, _OFFICE, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style", "datastyle")
)
_DEFAULT_STYLE = f"{_TABLE}default-cell-style-name"


class _Cell(NamedTuple):
    """With the rows and columns that it is repeated over."""

    sheet: str
    rows: range
    columns: range
    kind: str
    style: str
    column_styles: Mapping[int, str]  # for when it has none of its own


def check_sheets(archive: zipfile.ZipFile) -> None:
    reach: dict[str, tuple[int, int, int]] = {}
    for cell in _filled_cells(archive):
        _, columns, filled = reach.get(cell.sheet, (0, 0, 0))
        reach[cell.sheet] = cell.rows.stop, max(columns, cell.columns.stop), filled + 1
    for rows, columns, filled in reach.values():
        limits.check_sheet(rows, columns, filled)


def formats(archive: zipfile.ZipFile, sheet: str) -> Iterator[Formatted]:
    styles = _styles(archive)
    for cell in _filled_cells(archive):
        for place in cell.columns if cell.sheet == sheet else ():
            name = cell.style or cell.column_styles.get(place, "")
            style = PERCENTAGE if cell.kind == "percentage" else styles.get(name, PLAIN)
            yield from ((row, place, style) for row in cell.rows)


def _styles(archive: zipfile.ZipFile) -> dict[str, Format]:
    """The format of each cell style. It names a number style, or else takes its parent's."""
    numbers: dict[str, Element] = {}
    cells: dict[str, Element] = {}
    for part in (name for name in ("styles.xml", "content.xml") if name in archive.namelist()):
        for event, element in iterparse(archive.open(part), ("start", "end")):
            if element.tag == f"{_OFFICE}body":
                break
            if event == "end" and (name := element.get(f"{_STYLE}name")):
                if element.tag.startswith(_NUMBER):
                    numbers[name] = element
                elif element.get(f"{_STYLE}family") == "table-cell":
                    cells[name] = element

    def resolve(style: Element | None) -> Format:
        if style is None:
            return PLAIN
        if (own := numbers.get(style.get(f"{_STYLE}data-style-name", ""))) is None:
            return resolve(cells.get(style.get(f"{_STYLE}parent-style-name", "")))
        first = own.find(f"{_STYLE}map")  # the section for positive numbers, if there are several
        return _format(own if first is None else numbers[first.attrib[f"{_STYLE}apply-style-name"]])

    return {name: resolve(style) for name, style in cells.items()}


def _format(style: Element) -> Format:
    if style.tag == f"{_NUMBER}percentage-style":
        return PERCENTAGE
    shown = "".join("9" if part.tag.endswith("number") else part.text or "" for part in style)
    return from_text(shown, shortened=any(part.get(f"{_NUMBER}display-factor") for part in style))


def _filled_cells(archive: zipfile.ZipFile) -> Iterator[_Cell]:
    sheet, rows = "", range(0)
    column_styles: dict[int, str] = {}
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, rows, column_styles = element.get(f"{_TABLE}name", ""), range(0), {}
        elif (event, element.tag) == ("end", f"{_TABLE}table-column"):
            places = range(limits.MOST_COLUMNS)[len(column_styles) :][: _repeats(element, "columns")]
            column_styles |= dict.fromkeys(places, element.get(_DEFAULT_STYLE, ""))
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            rows, columns = range(rows.stop, rows.stop + _repeats(element, "rows")), range(0)
            for cell in element:
                columns = range(columns.stop, columns.stop + _repeats(cell, "columns"))
                if kind := cell.get(f"{_OFFICE}value-type"):
                    style = cell.get(f"{_TABLE}style-name") or element.get(_DEFAULT_STYLE, "")
                    yield _Cell(sheet, rows, columns, kind, style, column_styles)
            element.clear()


def _repeats(element: Element, direction: str) -> int:
    return int(element.get(f"{_TABLE}number-{direction}-repeated", 1))
