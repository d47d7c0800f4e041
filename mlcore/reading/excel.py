"""An .xlsx workbook. Calamine gives the values, and the markup what calamine does not report."""

import io
import re
import string
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, XMLParser, fromstring

import numpy as np
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from mlcore.arrays import Ints
from mlcore.reading import arrow, limits, sheets
from mlcore.reading.formats import PLAIN, Format, from_code
from mlcore.reading.grid import Grid
from mlcore.reading.sheets import Sheet
from mlcore.reading.workbook import Archive

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_WHOLE_CELL = re.compile(rb'<((?:\w+:)?c) [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>.*?</\1>', re.S)
_HIDDEN_ROW = re.compile(rb'row (?=[^<>]*\bhidden="(?:1|true)")[^<>]*?\br="(\d+)"')
_FORMULA = re.compile(
    rb' r="([A-Z]{1,3})\d+"([^<>]*)><(?:\w+:)?f\b[^<>]*(?:/>|>[^<>]*</(?:\w+:)?f>)(?:<(?:\w+:)?v>([^<>]*))?'
)
_NOT_SHARED = ("xl/worksheets/", "xl/media/", "xl/pivotcache/")


def read_excel(archive: Archive, asked: str | None) -> Grid:
    book = _Book(archive)
    found = [each for each in book.values.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [each.name for each in found if each.visible == SheetVisibleEnum.Visible]
    return sheets.choose([each.name for each in found], visible, asked, book.sheet)


class _Book:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._shared = sum(each.file_size for name, each in archive.parts.items() if not name.startswith(_NOT_SHARED))
        limits.check_unpacked(self._shared)
        self.values = CalamineWorkbook.from_filelike(io.BytesIO(archive.raw))
        index = fromstring(archive.read("xl/workbook.xml"))
        targets = {
            each.get("Id"): each.attrib["Target"] for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        }
        self._parts = {
            each.get("name"): "xl/" + targets[link].lower().replace("\\", "/").lstrip("/").removeprefix("xl/")
            for each in index.iterfind("{*}sheets/{*}sheet")
            for key, link in each.items()
            if key.endswith("}id")
        }
        on = {key for each in index for key, value in each.items() if value in ("1", "true")}
        self._day_zero = sheets.DAY_ZERO_1904 if "date1904" in on else sheets.DAY_ZERO_1900
        self._never_worked_out = "fullCalcOnLoad" in on
        self._formats = _formats(fromstring(archive.read("xl/styles.xml") or b"<none/>"))

    def sheet(self, name: str) -> Sheet:
        part = self._parts[name]
        limits.check_unpacked(self._shared + self._archive.parts[part].file_size)
        survey = _Survey(self._markup(part))
        near = sheets.near_the_table(survey.rows, survey.columns)
        height, width = (int(each[near].max(initial=-1)) + 1 for each in (survey.rows, survey.columns))
        limits.check_sheet(height, width, len(near))
        # Calamine makes room for every cell up to the farthest, so it must not see the strays.
        book = self.values if near.all() else self._within(part, height, width)
        found = book.get_sheet_by_name(name, load_merged_cells=True)
        limits.check_shape(found.height, found.width)
        cells = found.to_python(skip_empty_area=False, preserve_errors=True)
        uncomputed = survey.unsaved | (survey.zeros - survey.saved if self._never_worked_out else set())
        return replace(
            self._listed(cells, part),
            merged=[(top, bottom, left) for (top, left), (bottom, _) in found.merged_cell_ranges],
            hidden=survey.hidden,
            uncomputed={place for place in map(_position, uncomputed) if place < limits.MOST_COLUMNS},
            strays=survey.rows[~near],
            day_zero=self._day_zero,
        )

    def _markup(self, part: str) -> Iterator[bytes]:
        """In pieces that end with a row, where there is one."""
        with self._archive.open(part) as markup:
            rest = b""
            while chunk := markup.read(limits.MEGABYTE):
                rest += chunk
                end = rest.rfind(b"row>") + 4 if b"row>" in chunk else len(rest) * (len(rest) > 8 * limits.MEGABYTE)
                yield rest[:end]
                rest = rest[end:]
            yield rest

    def _within(self, part: str, height: int, width: int) -> CalamineWorkbook:
        def unless_stray(cell: re.Match[bytes]) -> bytes:
            return cell[0] if int(cell[3]) <= height and _position(cell[2]) < width else b""

        raw = io.BytesIO()
        with zipfile.ZipFile(raw, "w") as copy:
            for name, member in self._archive.parts.items():
                if name == part:
                    pieces = (_WHOLE_CELL.sub(unless_stray, each) for each in self._markup(part))
                    copy.writestr(
                        member.filename, re.sub(rb"<(\w+:)?dimension [^<>]*/>", b"", b"".join(pieces), count=1)
                    )
                elif not name.startswith(_NOT_SHARED):
                    copy.writestr(member.filename, self._archive.read(name))
        return CalamineWorkbook.from_filelike(io.BytesIO(raw.getvalue()))

    def _listed(self, cells: Sequence[Sequence[Any]], part: str) -> Sheet:
        height, width = len(cells), len(cells[0]) if cells else 1
        every = np.fromiter(chain.from_iterable(cells), object, height * width)
        filled = np.flatnonzero(every != "")
        every = every[filled]
        styles = self._styles(part, height, width).ravel()[filled]
        numeric = np.fromiter((type(cell) in (float, int) for cell in every), bool, len(every))
        numbers = np.where(numeric, every, np.nan).astype(float)
        rest = np.flatnonzero(np.isnan(numbers))
        texts = [
            cell if type(cell) is str else self._text(cell, self._formats[style])
            for cell, style in zip(every[rest], styles[rest].tolist(), strict=True)
        ]
        return Sheet(filled // width, filled % width, numbers, arrow.strings(texts), styles, self._formats)

    def _styles(self, part: str, height: int, width: int) -> Ints:
        """openpyxl would take several times as long as the rest of the reading."""
        styles = np.zeros((height, width), dtype=np.int32)
        if wanted := {str(place): place + 1 for place, style in enumerate(self._formats[1:]) if style != PLAIN}:
            parser = XMLParser(target=_StyledCells(wanted, styles))
            for piece in self._markup(part):
                parser.feed(piece)
        return styles

    def _text(self, cell: Any, style: Format) -> str:
        if isinstance(cell, timedelta):
            return sheets.clock_time(cell / timedelta(1))
        if isinstance(cell, date) and style.clock:  # past 24 hours, calamine takes it for a day in 1900
            moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
            days = (moment - datetime(1970, 1, 1)) / timedelta(1) - self._day_zero
            skipped = self._day_zero == sheets.DAY_ZERO_1900 and days < 61  # Excel counts a 29 February 1900
            return sheets.clock_time(days - skipped) if days < sheets.LONGEST_SPAN else str(cell)
        return cell.value if isinstance(cell, CellError) else str(cell)


class _Survey:
    """Where a sheet's filled cells are, which rows are hidden, and which columns have formulas in what state."""

    def __init__(self, markup: Iterator[bytes]) -> None:
        rows, columns = ([np.arange(0, dtype=np.int32)] for _ in range(2))
        self.hidden: list[int] = []
        self.unsaved: set[bytes] = set()
        self.zeros: set[bytes] = set()
        self.saved: set[bytes] = set()
        for piece in markup:
            if cells := _FILLED_CELL.findall(piece):
                letters, numbers = zip(*cells, strict=True)
                places = {each: _position(each) for each in set(letters)}
                rows.append(np.fromiter(map(int, numbers), np.int32) - 1)
                columns.append(np.fromiter(map(places.__getitem__, letters), np.int32))
            if b'hidden="' in piece:
                self.hidden += [int(row) - 1 for row in _HIDDEN_ROW.findall(piece)]
            for letter, attributes, value in set(_FORMULA.findall(piece)) if b"f>" in piece else ():
                if value:
                    (self.zeros if value == b"0" else self.saved).add(letter)
                elif b't="str"' not in attributes:
                    self.unsaved.add(letter)
        self.rows, self.columns = np.concatenate(rows), np.concatenate(columns)


def _position(letters: bytes) -> int:
    return int(column_index_from_string(letters.decode())) - 1


def _formats(stylesheet: Element) -> list[Format]:
    """The plain one, and then each style's."""
    codes = {str(key): code for key, code in BUILTIN_FORMATS.items()}
    codes |= {each.attrib["numFmtId"]: each.get("formatCode", "") for each in stylesheet.iterfind("{*}numFmts/*")}
    return [
        PLAIN,
        *(from_code(codes.get(each.get("numFmtId", ""), "")) for each in stylesheet.iterfind("{*}cellXfs/*")),
    ]


class _StyledCells:
    """Follows a sheet's markup. A row or cell with no address comes straight after the one before."""

    def __init__(self, wanted: Mapping[str, int], styles: Ints) -> None:
        self._wanted, self._styles, self._row, self._column = wanted, styles, 0, 0
        self._height, self._width = styles.shape

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag.endswith("}c"):
            letters = attributes.get("r", "").rstrip(string.digits)
            self._column = column_index_from_string(letters) if letters else self._column + 1
            style = self._wanted.get(attributes.get("s", "0"))
            if style and self._row <= self._height and self._column <= self._width:  # empty cells have styles too
                self._styles[self._row - 1, self._column - 1] = style
        elif tag.endswith("}row"):
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
