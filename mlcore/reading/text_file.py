"""Delimited text to a grid of cells."""

import csv
import io
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from mlcore.arrays import Ints
from mlcore.errors import InputError
from mlcore.reading import arrow, limits, quotes
from mlcore.reading.delimiters import find_delimiter, spaces_to_tabs
from mlcore.reading.grid import Cells, Grid, SparseCells
from mlcore.table import Source

_HEAD_BYTES = 120_000  # under the csv module's limit on one cell
_HEAD_LINES = 200
_BLOCK, _ROOM = 1 << 20, 1 << 28  # bytes
_MOSTLY = 0.6  # of its bytes are delimiters and line ends
_WIDE = 30  # columns
_CELLS_A_PIECE = 300_000


def read_text(raw: bytes, delimiter: str | None) -> Grid:
    """`raw` is UTF-8."""
    lines = max(_count(raw, "\n"), _count(raw, "\r") if b"\r" in raw else 0)
    limits.check_shape(lines, 1)
    try:
        source = Source(delimiter=delimiter or find_delimiter(_head(raw)))
        mark = source.delimiter
        if mark == " ":
            raw, mark = spaces_to_tabs(raw.decode()).encode(), "\t"
        raw = quotes.without_spaces_before_quotes(raw, _head(raw), mark)
        counts = _widths(_head(raw), mark)
        usual = max(counts, key=lambda width: (counts[width], width), default=1)
        limits.check_shape(lines, max(counts, default=1))
        if len(raw) > _BLOCK and _is_mostly_blank(raw, mark):
            return replace(_sparse_grid(raw, mark, usual), source=source)
        columns, widths = _split_whole(raw, mark, usual, lines + (raw[-1:] not in b"\r\n"))
    except (pa.ArrowInvalid, csv.Error):
        raise InputError(
            "The file could not be read as a table. Save it again as CSV UTF-8 or as a workbook.", option="encoding"
        ) from None
    return Grid([Cells(each) for each in columns], source, widths, quoted=raw.startswith(b'"'))


def _head(raw: bytes) -> str:
    return raw[:_HEAD_BYTES].decode(errors="ignore")


def _is_mostly_blank(raw: bytes, delimiter: str) -> bool:
    sample = raw[:: len(raw) // 5_000 | 1]
    return sum(map(sample.count, f"{delimiter}\r\n".encode())) > _MOSTLY * len(sample)


def _sparse_grid(raw: bytes, delimiter: str, usual: int) -> Grid:
    """Read a piece at a time, because a blank cell takes one byte in the file and a dozen in memory."""
    found: dict[int, list[tuple[Ints, arrow.Strings]]] = defaultdict(list)
    odd: list[tuple[int, Ints]] = []
    height = 0
    for piece, lines in _pieces(raw, _CELLS_A_PIECE // usual + 1):
        columns, widths = _split_whole(piece, delimiter, usual, lines)
        for place, texts in enumerate(columns):
            rows = np.flatnonzero(arrow.not_empty(texts))
            found[place].append(((rows + height).astype(np.int32), arrow.take(texts, rows)))
        odd += [] if widths is None else [(height, widths)]
        height += len(columns[0])
    limits.check_shape(height, len(found))
    cells, filled = [], np.zeros(height, dtype=bool)
    for place in range(len(found)):
        rows_found, texts_found = zip(*found.pop(place), strict=True)
        cells.append(SparseCells(np.concatenate(rows_found), arrow.joined(*texts_found), height))
        filled[cells[-1].rows] = True
    widths = np.full(height, usual, dtype=np.int16) if odd else None
    for start, own in odd:
        widths[start : start + len(own)] = own  # type: ignore[index]
    return Grid(cells, Source(), widths, filled)


def _pieces(raw: bytes, most_lines: int) -> Iterator[tuple[bytes, int]]:
    """Each with its number of lines. A piece ends outside quotation marks, if it can."""
    start, line_end = 0, ord("\n" if b"\n" in raw else "\r")
    while start < len(raw):
        window = np.frombuffer(raw, np.uint8)[start : start + _BLOCK // 4]
        ends = np.flatnonzero(window == line_end)[:most_lines]
        outside = np.flatnonzero(np.searchsorted(np.flatnonzero(window == ord('"')), ends) % 2 == 0)
        lines = outside[-1] + 1 if len(outside) else len(ends)
        stop = start + int(ends[lines - 1]) + 1 if lines else raw.find(line_end, start) + 1 or len(raw)
        yield raw[start:stop], max(int(lines), 1)
        start = stop


def _widths(head: str, delimiter: str) -> Counter[int]:
    """How many of the first rows have each number of cells."""
    rows = islice(csv.reader(io.StringIO(head, newline=""), delimiter=delimiter), _HEAD_LINES)
    return Counter(len(row) for row in rows if len(row) > 1)


def _split_whole(raw: bytes, delimiter: str, usual: int, lines: int) -> tuple[list[arrow.Strings], Ints | None]:
    """Fewer rows than lines means that a cell spans lines, or that a stray quotation mark has swallowed some."""
    with suppress(pa.ArrowInvalid):  # it has swallowed more than Arrow reads at a time
        columns, widths = _split(raw, delimiter, usual)
        if b'"' not in raw or (
            len(columns[0]) == lines and not (widths is not None and quotes.has_pair(raw, delimiter))
        ):
            return columns, widths
        del columns
    return _split(quotes.mend(raw, delimiter, usual), delimiter, usual)


def _count(raw: bytes, mark: str) -> int:
    """Several times faster than `bytes.count`."""
    every = np.frombuffer(raw, np.uint8)
    return sum(int(np.count_nonzero(every[at : at + _BLOCK] == ord(mark))) for at in range(0, len(every), _BLOCK))


def _split(raw: bytes, delimiter: str, usual: int) -> tuple[list[arrow.Strings], Ints | None]:
    """Arrow reads lines of one width at a time, so the others are gathered by width, read, and put back in place."""
    with suppress(pa.ArrowInvalid):
        return _parse(raw, delimiter, usual), None
    texts: dict[int, io.StringIO] = defaultdict(io.StringIO)
    places: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        texts[row.actual_columns].write(row.text + "\n")
        places[row.actual_columns].append(row.number - 1)
        return "skip"

    groups = [_parse(raw, delimiter, usual, set_aside)]
    widths = np.full(len(groups[0][0]) + sum(map(len, places.values())), usual, dtype=np.int32)
    limits.check_shape(len(widths), max([usual, *texts]))
    for width, rows in places.items():
        widths[rows] = width
        groups.append(_parse(texts.pop(width).getvalue().encode(), delimiter, width))
    order = np.empty(len(widths), dtype=np.int64)
    order[np.concatenate([np.flatnonzero(widths == usual), *places.values()])] = np.arange(len(widths))
    blanks = [arrow.from_bytes(np.zeros(len(group[0]) + 1, dtype=np.int32), b"") for group in groups]
    columns = []
    while any(groups):
        parts = [group.pop(0) if group else blank for group, blank in zip(groups, blanks, strict=True)]
        columns.append(arrow.take(pa.concat_arrays(parts), order))
    return columns, widths


def _arrows_own(raw: bytes) -> pa.Buffer:
    """A copy. Its threads let go of their input a moment late, and abort if that is Python's and Python is ending."""
    copy = pa.BufferOutputStream()
    copy.write(raw)
    return copy.getvalue()


def _parse(
    raw: bytes, delimiter: str, width: int, on_odd_line: Callable[..., str] | None = None
) -> list[arrow.Strings]:
    names = [str(place) for place in range(width)]
    # Arrow sets aside a whole block's room for each column. A line must fit in one, so a second try has the largest.
    block = _BLOCK if on_odd_line else min(_BLOCK, _ROOM // width)
    options = (
        pa.BufferReader(raw if len(raw) > _BLOCK else _arrows_own(raw)),
        # Arrow numbers the odd lines only when it works on one thread.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=not on_odd_line, block_size=block),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in raw,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_line,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    if width > _WIDE:
        # Each block is copied out, and its room freed, before the next is read.
        blocks = [list(map(arrow.joined, each.columns)) for each in pyarrow.csv.open_csv(*options)]
        return [arrow.joined(arrow.strings([]), *(each.pop(0) for each in blocks)) for _ in names]
    chunked = pyarrow.csv.read_csv(*options).columns
    return [pa.concat_arrays(chunked.pop(0).chunks or [arrow.strings([])]) for _ in names]
