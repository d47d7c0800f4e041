"""Delimited text to a grid of cells."""

import csv
import io
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from mlcore.arrays import Ints
from mlcore.errors import InputError
from mlcore.reading import arrow, limits
from mlcore.reading.delimiters import find_delimiter
from mlcore.reading.grid import Cells, Grid
from mlcore.table import Source

_HEAD_BYTES = 120_000  # under the csv module's limit on one cell
_HEAD_LINES = 200
_BLOCK = 1 << 20  # bytes
_MARKUP = {
    r"<(!doctype|html|table|meta|style|div)\b": "a web page",
    r"<\?xml": "XML",
    r'(\[\s*)?\{\s*"': "JSON",
    r"\{\\rtf": "a formatted document",
}


def read_text(raw: bytes, encoding: str, delimiter: str | None) -> Grid:
    lines = max(_count(raw, "\n"), _count(raw, "\r") if b"\r" in raw else 0)
    limits.check_shape(lines, 1)
    try:
        head = raw[:_HEAD_BYTES].decode(encoding, errors="ignore").lstrip("\ufeff")
        _refuse_markup(head)
        if not raw.isascii():
            raw.decode(encoding)  # checked here, because Arrow would only print its complaint
        delimiter = delimiter or find_delimiter(head)
        sample = islice(csv.reader(io.StringIO(head, newline=""), delimiter=delimiter), _HEAD_LINES)
        counts = Counter(len(row) for row in sample if len(row) > 1)
        usual = max(counts, key=lambda width: (counts[width], width), default=1)
        limits.check_shape(lines, max(counts, default=1))
        columns, widths = _split(raw, encoding, delimiter, usual)
        if lines > len(columns[0]):
            _check_quotes(raw, encoding, delimiter)
    except (LookupError, UnicodeError):
        raise InputError(f"The file is not text in the {encoding} encoding.", option="encoding") from None
    except (pa.ArrowInvalid, csv.Error):
        raise InputError(
            f"The file could not be read as a table in {encoding}. Save it again as CSV UTF-8 or as a workbook.",
            option="encoding",
        ) from None
    return Grid([Cells(each) for each in columns], Source(encoding, delimiter), widths)


def _count(raw: bytes, mark: str) -> int:
    """Several times faster than `bytes.count`."""
    every = np.frombuffer(raw, np.uint8)
    return sum(int(np.count_nonzero(every[at : at + _BLOCK] == ord(mark))) for at in range(0, len(every), _BLOCK))


def _refuse_markup(head: str) -> None:
    """Billing systems often export a web page under the name .xls."""
    for pattern, name in _MARKUP.items():
        if re.match(rf"\s*{pattern}", head, re.I):
            raise InputError(f"The file is {name}, not a table. Open it in a spreadsheet and save it as .xlsx or CSV.")


def _check_quotes(raw: bytes, encoding: str, delimiter: str) -> None:
    """Some cell spans lines. Refuse if that is a stray quotation mark swallowing the rows below it."""
    lines = io.TextIOWrapper(io.BytesIO(raw), "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
    done = 0
    try:
        for _ in csv.reader(lines, delimiter=delimiter, strict=True):
            done += 1
    except csv.Error:
        raise InputError(f"Row {done + 1:,} opens a quotation mark that is not closed at the end of a cell.") from None


def _split(raw: bytes, encoding: str, delimiter: str, usual: int) -> tuple[list[arrow.Strings], Ints | None]:
    """Arrow reads lines of one width at a time, so the others are gathered by width, read, and put back in place."""
    with suppress(pa.ArrowInvalid):
        return _parse(raw, encoding, delimiter, usual), None
    texts: dict[int, io.StringIO] = defaultdict(io.StringIO)
    places: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        texts[row.actual_columns].write(row.text + "\n")
        places[row.actual_columns].append(row.number - 1)
        return "skip"

    groups = [_parse(raw, encoding, delimiter, usual, set_aside)]
    widths = np.full(len(groups[0][0]) + sum(map(len, places.values())), usual, dtype=np.int32)
    limits.check_shape(len(widths), max([usual, *texts]))
    for width, rows in places.items():
        widths[rows] = width
        groups.append(_parse(texts.pop(width).getvalue().encode(), "utf-8", delimiter, width))
    order = np.empty(len(widths), dtype=np.int64)
    order[np.concatenate([np.flatnonzero(widths == usual), *places.values()])] = np.arange(len(widths))
    blanks = [arrow.from_bytes(np.zeros(len(group[0]) + 1, dtype=np.int32), b"") for group in groups]
    columns = []
    while any(groups):
        parts = [group.pop(0) if group else blank for group, blank in zip(groups, blanks, strict=True)]
        columns.append(arrow.take(pa.concat_arrays(parts), order))
    return columns, widths


def _parse(
    raw: bytes, encoding: str, delimiter: str, width: int, on_odd_line: Callable[..., str] | None = None
) -> list[arrow.Strings]:
    names = [str(place) for place in range(width)]
    chunked = pyarrow.csv.read_csv(
        pa.BufferReader(raw),
        # Arrow numbers the odd lines only when it works on one thread.
        pyarrow.csv.ReadOptions(column_names=names, encoding=encoding, use_threads=not on_odd_line, block_size=_BLOCK),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in raw,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_line,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    ).columns
    return [pa.concat_arrays(chunked.pop(0).chunks or [arrow.strings([])]) for _ in names]
