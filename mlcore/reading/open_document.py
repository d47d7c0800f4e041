"""An .ods workbook. Its markup is cut up by Arrow, and each different tag is understood once.

Calamine reports neither formats, merged cells nor hidden rows for it, and an XML parser takes ten times as long.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.reading import arrow, limits, sheets
from mlcore.reading.formats import PERCENTAGE, PLAIN, Format, from_text
from mlcore.reading.grid import Grid
from mlcore.reading.sheets import Merged, Sheet
from mlcore.reading.workbook import PASSWORD, Archive

_OFFICE, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "datastyle")
)
_ATTRIBUTE = re.compile(r'(?:table|office):([\w-]+)="([^"]*)')
_FORMULA = ' table:formula="'
_SPACES = re.compile(r"</text:p>\s*<text:p\b[^<>]*>|<text:(?:s|tab|line-break)\b[^<>]*>")
_NOT_SHOWN = re.compile(r"<office:annotation\b.*?</office:annotation>|<draw:.*", re.S)
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_PIECE = 2 * limits.MEGABYTE
_OTHER, _COLUMN, _ROW, _CELL = range(4)
_KINDS = {"table-column": _COLUMN, "table-row": _ROW, "table-cell": _CELL, "covered-table-cell": _CELL}
_EMPTY, _AMOUNT, _DATE, _TIME, _WORDS, _UNCOMPUTED = range(6)
_HOLDS = {"float": _AMOUNT, "currency": _AMOUNT, "percentage": _AMOUNT, "date": _DATE, "time": _TIME}


def read_open_document(archive: Archive, asked: str | None) -> Grid:
    limits.check_unpacked(sum(each.file_size for name, each in archive.parts.items() if name.endswith(".xml")))
    if b"encryption-data" in archive.read("meta-inf/manifest.xml"):
        raise InputError(PASSWORD)
    if b"opendocument.text" in archive.read("mimetype"):
        raise InputError("The file is a text document. Copy its table and paste the cells.")
    styles, hidden_styles = _styles(archive)
    found: dict[str, _Table] = {}
    day_zero, table = sheets.DAY_ZERO_1900, None
    for piece in _markup(archive):
        if not found and b'date-value="1904-01-01"' in piece.partition(b"<table:table ")[0]:
            day_zero = sheets.DAY_ZERO_1904
        for place, part in enumerate(piece.split(b"<table:table ")):
            if place:
                named = dict(_ATTRIBUTE.findall(part[: part.index(b">")].decode()))
                table = found[html.unescape(named.get("name", ""))] = _Table(styles, named.get("style-name", ""))
            if table:
                table.add(part)
    visible = [name for name, each in found.items() if each.style not in hidden_styles]
    return sheets.choose(list(found), visible, asked, lambda name: found[name].sheet(day_zero))


def _markup(archive: Archive) -> Iterator[bytes]:
    """In pieces that each end with a row."""
    with archive.open("content.xml") as markup:
        rest = b""
        while chunk := markup.read(_PIECE):
            whole, end, rest = (rest + chunk).rpartition(b"</table:table-row>")
            yield whole + end
        yield rest


@dataclass(eq=False)
class _Table:
    styles: dict[str, Format]
    style: str
    height: int = 0
    too_large: bool = False
    formats: dict[Format, int] = field(default_factory=lambda: {PLAIN: 0, PERCENTAGE: 1})
    column_styles: list[int] = field(default_factory=list)
    parts: list[tuple[Ints, Ints, Floats, Ints]] = field(default_factory=list)
    texts: list[arrow.Strings] = field(default_factory=list)
    merged: list[Merged] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    uncomputed: set[int] = field(default_factory=set)

    def sheet(self, day_zero: int) -> Sheet:
        if self.too_large:
            raise InputError(f"The sheet has more than the limit of {limits.MOST_CELLS:,} cells.")
        rows, columns, numbers, styles = map(np.concatenate, zip(*self.parts, strict=True))
        texts, formats = arrow.joined(*self.texts), list(self.formats)
        return Sheet(
            rows, columns, numbers, texts, styles, formats, self.merged, self.hidden, self.uncomputed, day_zero=day_zero
        )

    def add(self, markup: bytes) -> None:
        """Some whole rows. A cell's tag, up to its value, is one of a few, and the rest says what the value is."""
        tags, contents = arrow.cut(arrow.pieces(markup, "<table:"), ">")
        if _FORMULA.encode() in markup:
            before, formulas = arrow.cut(tags, _FORMULA)
            marks = arrow.take(arrow.strings(["", ' table:formula=""']), arrow.not_empty(formulas).astype(int))
            tags = arrow.followed_by(arrow.followed_by(before, marks), arrow.cut(formulas, '"')[1])
        heads, tails = arrow.cut(tags, 'value="')
        values, tails = arrow.cut(tails, '"')
        codes, different = arrow.distinct(arrow.followed_by(heads, tails))
        facts = np.array([self._understand(tag) for tag in different.to_pylist()], dtype=np.int64)[codes]
        kind, repeats, holds, style, down, hidden = facts.T

        for at in np.flatnonzero(kind == _COLUMN):
            self.column_styles += [max(style[at], 0)] * min(repeats[at], limits.MOST_COLUMNS - len(self.column_styles))
        is_row = kind == _ROW
        line = np.maximum.accumulate(np.where(is_row, np.arange(len(kind)), 0))  # the tag of each cell's row
        rows = self.height + np.cumsum(repeats * is_row) - repeats[line]
        across = np.cumsum(repeats * (kind == _CELL))
        columns = across - repeats - across[line]
        self.height += int(repeats[is_row].sum())
        self.uncomputed |= set(columns[(holds == _UNCOMPUTED) & (columns < limits.MOST_COLUMNS)].tolist())
        self.merged += [(rows[at], rows[at] + down[at] - 1, columns[at]) for at in np.flatnonzero(down > 1)]

        cells = np.flatnonzero((holds != _EMPTY) & (holds != _UNCOMPUTED) & is_row[line])
        copies = repeats[cells] * repeats[line[cells]]
        self.too_large |= copies.sum(dtype=float) + sum(len(part[0]) for part in self.parts) > limits.MOST_CELLS
        cells = cells[:0] if self.too_large else np.repeat(cells, copies)
        below, beside = np.divmod(np.arange(len(cells)) - np.searchsorted(cells, cells), repeats[cells])
        rows, columns, holds = rows[cells] + below, columns[cells] + beside, holds[cells]
        self.hidden += np.unique(rows[hidden[line[cells]] > 0]).tolist()
        of_columns = np.array([*self.column_styles, 0])[np.minimum(columns, len(self.column_styles))]
        style = np.where(
            style[cells] >= 0, style[cells], np.where(style[line[cells]] >= 0, style[line[cells]], of_columns)
        )
        numbers = np.full(len(cells), np.nan)
        numbers[holds == _AMOUNT] = arrow.to_floats(arrow.take(values, cells[holds == _AMOUNT]), ())
        self.parts.append((rows, columns, numbers, style))
        others = np.isnan(numbers)
        self.texts.append(_texts(arrow.take(values, cells[others]), arrow.take(contents, cells[others]), holds[others]))

    def _understand(self, tag: str) -> tuple[int, ...]:
        """Its kind, its repeats, what it holds, its style or -1, the rows it spans, and whether it is hidden."""
        kind = _KINDS.get(re.split(r"[\s/]", tag, maxsplit=1)[0], _OTHER)
        named = dict(_ATTRIBUTE.findall(tag))
        repeats = min(int(named.get("number-columns-repeated") or named.get("number-rows-repeated") or 1), 1 << 24)
        value_type = named.get("value-type") if kind == _CELL and not tag.startswith("covered") else None
        holds = _HOLDS.get(value_type, _WORDS) if value_type else _EMPTY
        if kind == _CELL and not value_type and not tag.endswith("/"):
            holds = _WORDS if "formula" not in named else holds
        if kind == _CELL and holds == _EMPTY and "formula" in named and tag.endswith("/"):
            holds = _UNCOMPUTED
        if 'value-type="error"' in tag:
            holds = _WORDS
        name = named.get("style-name" if kind == _CELL else "default-cell-style-name")
        style = PERCENTAGE if value_type == "percentage" else self.styles.get(name, PLAIN) if name else None
        place = -1 if style is None else self.formats.setdefault(style, len(self.formats))
        hidden = named.get("visibility", "visible") != "visible"
        return kind, max(repeats, 1), holds, place, int(named.get("number-rows-spanned", 1)), hidden


def _texts(values: arrow.Strings, contents: arrow.Strings, holds: Ints) -> arrow.Strings:
    """Dates and times as they are stored, and anything else as it is shown."""
    stored: Mask = (holds == _DATE) | (holds == _TIME)
    either = arrow.take(arrow.joined(contents, values), np.arange(len(holds)) + len(holds) * stored)
    codes, different = arrow.distinct(either)
    return arrow.take(arrow.strings([_text(each) for each in different.to_pylist()]), codes)


def _text(markup: str) -> str:
    if markup.startswith(("P", "-P")) and (span := _DURATION.fullmatch(markup)):
        days = sum(float(part or 0) / each for part, each in zip(span.groups()[1:], (1, 24, 1440, 86_400), strict=True))
        return sheets.clock_time(-days if span[1] else days)
    inner = markup.removeprefix("<text:p>").partition("</text:p></table:")[0]
    if "<" in inner:
        inner = re.sub(r"<[^<>]*>", "", _SPACES.sub(" ", _NOT_SHOWN.sub("", markup))).strip()
    return html.unescape(inner)


def _styles(archive: Archive) -> tuple[dict[str, Format], set[str]]:
    """The format of each cell style, from its number style or its parent's; and the styles of hidden sheets."""
    hidden = set()
    numbers: dict[str, Element] = {}
    cells: dict[str, Element] = {}
    for part in (name for name in ("styles.xml", "content.xml") if name in archive.parts):
        for event, element in iterparse(archive.open(part), ("start", "end")):
            if element.tag == f"{_OFFICE}body":
                break
            if event == "end" and (name := element.get(f"{_STYLE}name")):
                if element.tag.startswith(_NUMBER):
                    numbers[name] = element
                elif element.get(f"{_STYLE}family") == "table-cell":
                    cells[name] = element
                elif any(key.endswith("}display") and on == "false" for each in element for key, on in each.items()):
                    hidden.add(name)

    def resolve(style: Element | None) -> Format:
        if style is None:
            return PLAIN
        if (own := numbers.get(style.get(f"{_STYLE}data-style-name", ""))) is None:
            return resolve(cells.get(style.get(f"{_STYLE}parent-style-name", "")))
        first = own.find(f"{_STYLE}map")  # the section for positive numbers, if there are several
        return _format(own if first is None else numbers[first.attrib[f"{_STYLE}apply-style-name"]])

    return {name: resolve(style) for name, style in cells.items()}, hidden


def _format(style: Element) -> Format:
    if style.tag == f"{_NUMBER}percentage-style":
        return PERCENTAGE
    shown = "".join("9" if part.tag.endswith("number") else part.text or "" for part in style)
    return from_text(shown, shortened=any(part.get(f"{_NUMBER}display-factor") for part in style))
