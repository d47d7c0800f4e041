"""Telling text from a workbook or a web page, and all of them from files that are not tables."""

import re
from dataclasses import replace

import chardet

from mlcore.errors import InputError
from mlcore.reading import encodings
from mlcore.reading.delimiters import DELIMITERS
from mlcore.reading.grid import Grid
from mlcore.reading.kinds import is_figure
from mlcore.reading.text_file import read_text
from mlcore.words import listing

_ENOUGH_OF_ASCII = 20_000  # bytes
_LINES_COMPARED = 10
_NOT_TABLES = {
    "application/pdf": "a PDF",
    "image/": "an image",
    "audio/": "sound",
    "video/": "a video",
    "application/gzip": "a compressed archive",
}
_NOT_CELLS = {
    rb'(\[\s*)?\{\s*"': "JSON",
    rb"\{\\rtf": "a formatted document",
    rb"MIME-Version:": "a saved web page with its pictures",
}
_MARKUP = re.compile(
    rb"\s*<(!doctype|!--|\?xml|html|head|body|table|meta|style|link|div|h\d|workbook)|[^\",;\t]{0,300}<table[\s>]", re.I
)


def open_grid(
    raw: bytes, encoding: str | None, delimiter: str | None, sheet: str | None, *, usual_encoding: str = ""
) -> Grid:
    """`usual_encoding` is that of an earlier file from the same source. It stands unless this one is Unicode."""
    if not re.search(rb"[^ \t\r\n\x00\xef\xbb\xbf\xff\xfe,;]", raw):
        raise InputError("The file is empty.")
    if delimiter is not None and delimiter not in DELIMITERS:
        raise InputError(f"Cells can be separated by {listing(DELIMITERS.values(), joiner='or')}.")
    plain = raw.isascii()
    found = chardet.detect(
        raw,
        max_bytes=_ENOUGH_OF_ASCII if plain else len(raw) + 1,
        include_encodings=encodings.candidates(raw),
        prefer_superset=True,
    )
    if found["encoding"] or (encoding and found["mime_type"] == "application/octet-stream"):
        detected = "utf-8" if plain and b"\0" not in raw[:_ENOUGH_OF_ASCII] else found["encoding"] or ""
        if not any(each.lower().startswith("utf") for each in (detected, usual_encoding or "utf")):
            detected = usual_encoding
        return _open_text(raw, encoding or detected, delimiter, sheet)
    for start, name in _NOT_TABLES.items():
        if (found["mime_type"] or "").startswith(start):
            raise InputError(f"The file is {name}, not a spreadsheet. Export the table as a workbook or CSV.")
    if found["mime_type"] == "application/octet-stream" and re.match(rb"[^\0\n]{1,5000}\n[^\0]{50}", raw):
        raise InputError(
            "The file has many control characters, which text does not. If it is text, name its encoding.",
            option="encoding",
        )
    from mlcore.reading.workbook import read_workbook  # its libraries are slow to import

    return _unpacked(read_workbook(raw, sheet))


def _unpacked(grid: Grid) -> Grid:
    """A spreadsheet that expects other separators puts each whole line of a CSV in column A, and saves it so."""
    top = [row[0] for row in grid.rows(0, _LINES_COMPARED)] if len(grid.columns) == 1 else []
    if len(top) < 3 or not any(len({line.count(mark) for line in top}) == 1 and mark in top[0] for mark in ",;"):
        return grid
    lines = read_text("\n".join(grid.columns[0]).encode(), None)
    if len(lines) != len(grid) or not any(map(is_figure, lines.rows(1, 2)[0])) or is_figure(top[1]):
        return grid
    source = replace(grid.source, delimiter=lines.source.delimiter)
    return replace(lines, source=source, hidden=grid.hidden, notes=grid.notes)


def _open_text(raw: bytes, encoding: str, delimiter: str | None, sheet: str | None) -> Grid:
    try:
        name, words = encodings.standard_name(encoding), encodings.telling_words(raw, encoding)
        if not raw.isascii() or (name.startswith("utf") and name != "utf-8"):
            raw = raw.decode(encoding).lstrip("\ufeff").encode()
    except (LookupError, UnicodeError):
        raise InputError(f"The file is not text in the {encoding} encoding.", option="encoding") from None
    for start, kind in _NOT_CELLS.items():
        if re.match(rb"\s*" + start, raw):
            raise InputError(f"The file is {kind}, not a table. Open it in a spreadsheet and save it as .xlsx or CSV.")
    if _MARKUP.match(raw):
        from mlcore.reading.markup import read_markup  # slow to import

        grid = read_markup(raw, sheet)
    else:
        grid = read_text(raw, delimiter)
        grid = grid if delimiter else _unpacked(grid)
    return replace(grid, source=replace(grid.source, encoding=name, telling_words=words))
