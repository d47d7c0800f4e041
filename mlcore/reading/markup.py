"""Web pages and Excel 2003's XML, which billing systems often export under the name .xls."""

import re
from dataclasses import replace
from typing import Any

import lxml.etree
import lxml.html
import numpy as np

from mlcore.errors import InputError
from mlcore.reading import limits, sheets
from mlcore.reading.formats import PLAIN, from_code
from mlcore.reading.grid import Grid
from mlcore.reading.sheets import Merged, Sheet

_SHEET = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_SHEET}}}"
_NAMED_FORMATS = {"Percent": "0%", "Short Time": "h:mm", "Long Time": "h:mm:ss"}
_MOST_BYTES = 50 * limits.MEGABYTE  # the whole tree is held in memory
_NEW_LINE = "\u2028"
_SAVE_AGAIN = "Open it in a spreadsheet and save it as .xlsx or CSV."


def read_markup(raw: bytes, asked: str | None) -> Grid:
    """`raw` is UTF-8."""
    if len(raw) > _MOST_BYTES:
        raise InputError(f"The file is a web page or XML of over {_MOST_BYTES // limits.MEGABYTE} MB. {_SAVE_AGAIN}")
    try:
        if re.search(rb"<(ss:)?Workbook\b", raw[:2_000]) and _SHEET.encode() in raw[:4_000]:
            return _read_workbook(raw, asked)
        return _read_page(raw, asked)
    except (lxml.etree.LxmlError, ValueError, OverflowError) as error:
        raise (
            error if isinstance(error, InputError) else InputError(f"The file is damaged XML. {_SAVE_AGAIN}")
        ) from None


def _read_page(raw: bytes, asked: str | None) -> Grid:
    page: Any = lxml.html.document_fromstring(raw, lxml.html.HTMLParser(encoding="utf-8"))
    lxml.etree.strip_elements(page, "script", "style", with_tail=False)
    _as_shown(page)
    tables = {f"Table {place}": each for place, each in enumerate(_tables(page), 1)}
    if not tables:
        kind = "XML" if raw.lstrip().startswith(b"<?xml") else "a web page"
        raise InputError(f"The file is {kind} with no table in it. {_SAVE_AGAIN}")
    return sheets.choose(list(tables), tables, asked, lambda name: _table(tables[name]))


def _as_shown(page: Any) -> None:
    """So that a footnote's number, a second line or a hidden sort key does not run into a figure's digits."""
    for each in page.xpath("//td//*[self::span or self::div][contains(translate(@style, ' ', ''), 'display:none')]"):
        each.drop_tree()
    for each in page.iter("sup"):
        if re.fullmatch(r"[0-9]{1,2}|[a-z]", mark := each.text_content().strip(" ()[]")) and _follows_figure(each):
            each.clear(keep_tail=True)
            each.text = f"[{mark}]"
    for each in page.iter("br", "p", "div", "li"):
        each.tail = f"{_NEW_LINE}{each.tail or ''}"
        each.text = f"{_NEW_LINE}{each.text or ''}"


def _follows_figure(raised: Any) -> bool:
    return bool(re.search(r"[0-9%]\s*$", raised.xpath("string(preceding::text()[1])")))


def _text(cell: Any) -> str:
    if not len(cell):
        return " ".join((cell.text or "").split())
    lines = [" ".join(line.split()) for line in cell.text_content().split(_NEW_LINE)]
    return re.sub(rf"(?<=\d){_NEW_LINE}(?=\d)", " / ", _NEW_LINE.join(filter(None, lines))).replace(_NEW_LINE, " ")


def _tables(page: Any) -> list[list[Any]]:
    """The rows of each. A table goes on in the next if that repeats its header, or if it is nothing but a header."""
    tables: list[list[Any]] = []
    for table in page.iter("table"):
        rows = table.xpath("tr | */tr | */*/tr[not(parent::table)] | thead[th or td]")
        if not rows or table.xpath("count(.//table//tr[td[2]])") >= len(rows):
            continue  # it only lays out the page
        tops = [[_text(cell) for cell in _cells(each[0])] for each in (*tables[-1:], rows)]
        if len(tops) > 1 and len(tops[0]) == len(tops[1]) > 1 and (tops[0] == tops[1] or _is_header(tables[-1])):
            tables[-1] += rows
        else:
            tables.append(rows)
    return tables


def _is_header(rows: list[Any]) -> bool:
    return len(rows) == 1 and all(cell.tag == "th" for cell in _cells(rows[0]))


def _cells(row: Any) -> list[Any]:
    return [cell for child in row for cell in ([child] if child.tag in ("td", "th") else child.iter("td", "th"))]


def _table(lines: list[Any]) -> Sheet:
    cells: list[tuple[int, int, float | str]] = []
    merged: list[Merged] = []
    hidden, taken_until = [], dict[int, int]()
    for row, line in enumerate(lines):
        column = 0
        if re.search(r"display:\s*none", line.get("style", "")):
            hidden.append(row)
        for cell in _cells(line):
            while taken_until.get(column, 0) > row:
                column += 1
            down, across = _span(cell.get("rowspan")), min(_span(cell.get("colspan")), limits.MOST_COLUMNS)
            if text := _text(cell):
                cells.append((row, column, text))
            if down > 1:
                merged.append((row, row + down - 1, column))
                taken_until |= dict.fromkeys(range(column, column + across), row + down)
            column += across
    return replace(Sheet.of(cells), merged=merged, hidden=hidden)


def _span(written: str | None) -> int:
    return max(int(written), 1) if written and re.fullmatch(r"\s*[0-9]{1,6}\s*", written) else 1


def _read_workbook(raw: bytes, asked: str | None) -> Grid:
    parser = lxml.etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    book: Any = lxml.etree.fromstring(raw.lstrip(), parser)
    codes = {each.getparent().get(f"{_SS}ID"): each.get(f"{_SS}Format", "") for each in book.iter(f"{_SS}NumberFormat")}
    found = {each.get(f"{_SS}Name", ""): each for each in book.iter(f"{_SS}Worksheet")}
    return sheets.choose(list(found), found, asked, lambda name: _worksheet(found[name], codes))


def _worksheet(sheet: Any, codes: dict[str, str]) -> Sheet:
    formats = [PLAIN, *(from_code(_NAMED_FORMATS.get(code, code)) for code in codes.values())]
    places = {name: place for place, name in enumerate(codes, 1)}
    cells: list[tuple[int, int, float | str]] = []
    merged: list[Merged] = []
    styles, hidden, row = [], [], 0
    for line in sheet.iter(f"{_SS}Row"):
        row, column = int(line.get(f"{_SS}Index", row + 1)), 0
        hidden += [row - 1] * (line.get(f"{_SS}Hidden") == "1")
        for cell in line.iter(f"{_SS}Cell"):
            column = int(cell.get(f"{_SS}Index", column + 1))
            data = cell.find(f"{_SS}Data")
            if data is not None and (text := "".join(data.itertext())) and min(row, column) > 0:
                styles.append(places.get(cell.get(f"{_SS}StyleID"), 0))
                cells.append((row - 1, column - 1, _value(text, data.get(f"{_SS}Type"), formats[styles[-1]].clock)))
                merged.append((row - 1, row - 1 + int(cell.get(f"{_SS}MergeDown", 0)), column - 1))
            column += int(cell.get(f"{_SS}MergeAcross", 0))
        row += int(line.get(f"{_SS}Span", 0))
    return replace(Sheet.of(cells), styles=np.array(styles, dtype=int), formats=formats, merged=merged, hidden=hidden)


def _value(text: str, kind: str, clock: bool) -> float | str:
    if kind == "DateTime" and clock and text < "1900-03":
        return sheets.clock_time(float((np.datetime64(text) - np.datetime64("1899-12-31")) / np.timedelta64(1, "D")))
    return float(text) if kind == "Number" else text.removesuffix("T00:00:00.000")
