"""An .ods workbook. Its markup is cut up with NumPy, and each different tag is understood once.

Calamine reports neither formats, merged cells nor hidden rows for it, and an XML parser takes ten times as long.
"""

import html
import re
from collections.abc import Iterable, Iterator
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
from mlcore.threads import a_step_ahead

_OFFICE, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "datastyle")
)
_ATTRIBUTE = re.compile(r'(?:table|office):([\w-]+)="([^"]*)')
_SPACES = re.compile(r"</text:p>\s*<text:p\b[^<>]*>|<text:(?:s|tab|line-break)\b[^<>]*>")
_NOT_SHOWN = re.compile(r"<office:annotation\b.*?</office:annotation>|<draw:.*", re.S)
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_TABLE, _ROW_END = b"<table:table ", b"</table:table-row>"
_PIECE = limits.MEGABYTE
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
    for tags in _by_sheet(a_step_ahead(_Tags, _markup(archive))):
        markup = tags.markup
        if markup.startswith(_TABLE):
            named = dict(_ATTRIBUTE.findall(markup[: markup.index(b">")].decode()))
            table = found[html.unescape(named.get("name", ""))] = _Table(styles, named.get("style-name", ""))
        if table:
            table.add(tags)
        elif b'date-value="1904-01-01"' in markup:
            day_zero = sheets.DAY_ZERO_1904
    visible = [name for name, each in found.items() if each.style not in hidden_styles]
    return sheets.choose(list(found), visible, asked, lambda name: found[name].sheet(day_zero))


def _markup(archive: Archive) -> Iterator[bytes]:
    """In pieces that end with a row."""
    with archive.open("content.xml") as markup:
        rest = b""
        while chunk := markup.read(_PIECE):
            rest += chunk
            end = rest.rfind(_ROW_END) + len(_ROW_END) if _ROW_END in rest else 0
            yield rest[:end]
            rest = rest[end:]


def _by_sheet(pieces: Iterable["_Tags"]) -> Iterator["_Tags"]:
    """Cut again, so that a sheet starts a piece."""
    for tags in pieces:
        if any(each.startswith("table ") for each in tags.different):
            first, *begun = tags.markup.split(_TABLE)
            yield from map(_Tags, (first, *(_TABLE + each for each in begun)))
        else:
            yield tags


class _Tags:
    """The `table:` tags in some markup. Without their values and formulas, only a few of them differ."""

    def __init__(self, markup: bytes) -> None:
        self.markup, data = markup, np.frombuffer(markup + bytes(8), np.uint8)
        opens, closes, quotes = (np.flatnonzero(data == ord(mark)) for mark in '<>"')
        starts = opens[(data[opens + 2] == ord("a")) & (data[opens + 1] == ord("t"))]
        self._ends, self._next = closes[np.searchsorted(closes, starts)], np.append(starts[1:], len(markup))

        # The eight bytes before each quotation mark, as one number.
        before = np.ndarray(len(markup), ">u8", data, strides=(1,))[quotes[:-1] - 8]

        def attribute(ending: bytes) -> tuple[Ints, Ints]:
            """Where it starts and stops in each tag: at the tag's end, if it has none."""
            found = np.flatnonzero(before & (256 ** len(ending) - 1) == int.from_bytes(ending))
            tags = np.searchsorted(starts, quotes[found]) - 1
            inside = (tags >= 0) & (quotes[found + 1] < self._ends[tags]) if len(starts) else tags > 0
            first, last = self._ends.copy(), self._ends.copy()
            first[tags[inside]], last[tags[inside]] = quotes[found[inside]] + 1, quotes[found[inside] + 1]
            return first, last

        self._value, formula = attribute(b"value="), attribute(b"formula=")
        (one, other), (one_end, other_end) = (
            (np.minimum(*pair), np.maximum(*pair)) for pair in zip(self._value, formula, strict=True)
        )
        heads = arrow.spans(markup, starts + len("<table:"), one, one_end, other, other_end, self._ends)
        self.codes, different = arrow.distinct(heads)
        self.different: list[str] = different.to_pylist()

    def values(self, tags: Ints) -> arrow.Strings:
        return self._between(*self._value, tags)

    def contents(self, tags: Ints) -> arrow.Strings:
        return self._between(self._ends + 1, self._next, tags)

    def _between(self, starts: Ints, stops: Ints, tags: Ints) -> arrow.Strings:
        first = np.diff(tags, prepend=-1) > 0  # a repeated cell is listed more than once
        return arrow.take(arrow.spans(self.markup, starts[tags[first]], stops[tags[first]]), np.cumsum(first) - 1)


@dataclass(eq=False)
class _Table:
    styles: dict[str, Format]
    style: str
    height: int = 0
    too_large: bool = False
    formats: dict[Format, int] = field(default_factory=lambda: {PLAIN: 0, PERCENTAGE: 1})
    column_styles: list[int] = field(default_factory=list)
    parts: list[tuple[Ints, Ints, Floats, Ints]] = field(default_factory=list)
    texts: list[arrow.Strings] = field(default_factory=lambda: [arrow.strings([])])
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

    def add(self, tags: _Tags) -> None:
        """Some whole rows."""
        facts = (
            np.array([self._understand(tag) for tag in tags.different], dtype=np.int64).reshape(-1, 6).T[:, tags.codes]
        )
        kind, repeats, holds, style, down, hidden = facts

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
        copies *= not self.too_large
        cells, firsts = np.repeat(cells, copies), np.repeat(np.cumsum(copies) - copies, copies)
        below, beside = np.divmod(np.arange(len(cells)) - firsts, repeats[cells])
        rows, columns, holds = rows[cells] + below, columns[cells] + beside, holds[cells]
        self.hidden += np.unique(rows[hidden[line[cells]] > 0]).tolist()
        of_columns = np.array([*self.column_styles, 0])[np.minimum(columns, len(self.column_styles))]
        style = np.where(
            style[cells] >= 0, style[cells], np.where(style[line[cells]] >= 0, style[line[cells]], of_columns)
        )
        numbers = np.full(len(cells), np.nan)
        numbers[holds == _AMOUNT] = arrow.to_floats(tags.values(cells[holds == _AMOUNT]), ())
        self.parts.append((rows, columns, numbers, style))
        if (others := np.isnan(numbers)).any():
            self.texts.append(_texts(tags.values(cells[others]), tags.contents(cells[others]), holds[others]))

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
