"""Delimited text to a grid of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.csv

from mlcore import arrow
from mlcore.errors import InputError
from mlcore.reading import limits
from mlcore.reading.grid import Cells, Grid
from mlcore.table import Source

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_HEAD_BYTES = 120_000  # under the csv module's limit on one cell
_HEAD_LINES = 200
_DETECTION_CHARACTERS = 6_000


def read_text(raw: bytes, encoding: str, delimiter: str | None) -> Grid:
    lines = max(raw.count(b"\n"), raw.count(b"\r"))
    limits.check_shape(lines, 1)
    try:
        head = raw[:_HEAD_BYTES].decode(encoding, errors="ignore").lstrip("\ufeff")
        delimiter = delimiter or _delimiter(head)
        sample = list(islice(csv.reader(io.StringIO(head, newline=""), delimiter=delimiter), _HEAD_LINES))
        widths = Counter(len(row) for row in sample if len(row) > 1)
        usual = max(widths, key=lambda width: (widths[width], width), default=1)
        width = max([usual, *map(_filled_width, sample)])
        limits.check_shape(lines, width)
        columns, ragged = _split(raw, encoding, delimiter, usual)
        if lines > len(columns[0]) + len(ragged):
            _check_quotes(raw.decode(encoding), delimiter)
    except (LookupError, UnicodeError):
        raise InputError(f"The file is not text in the {encoding} encoding.", option="encoding") from None
    except (pa.ArrowInvalid, csv.Error):
        raise InputError(
            f"The file could not be read as a table in {encoding}. Save it again as CSV UTF-8 or as a workbook.",
            option="encoding",
        ) from None
    return Grid([Cells(each) for each in _merge(columns, ragged, width)], Source(encoding, delimiter), ragged, usual)


def _delimiter(head: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])', head):
        return declared[1]
    lines = head.splitlines(keepends=True)
    enough = int(np.searchsorted(np.cumsum([len(line) for line in lines]), _DETECTION_CHARACTERS))
    dialect = clevercsv.Detector().detect("".join(lines[: max(enough, 3)]), delimiters=list(DELIMITERS))
    return str(dialect.delimiter) if dialect and dialect.delimiter in DELIMITERS else ","


def _filled_width(row: list[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0)


def _split(raw: bytes, encoding: str, delimiter: str, width: int) -> tuple[list[arrow.Strings], dict[int, list[str]]]:
    """The lines that have `width` cells, as columns, and the other lines by position."""
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(place) for place in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(raw),
        # Arrow numbers the odd lines only when it works on one thread.
        pyarrow.csv.ReadOptions(column_names=names, encoding=encoding, use_threads=False, block_size=4 << 20),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter, newlines_in_values=b'"' in raw, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    ragged = {at: next(csv.reader(io.StringIO(line, newline=""), delimiter=delimiter), []) for at, line in odd.items()}
    return [pa.concat_arrays(column.chunks or [arrow.strings([])]) for column in table.columns], ragged


def _check_quotes(text: str, delimiter: str) -> None:
    """Some cell spans lines. Refuse if that is a stray quotation mark swallowing the rows below it."""
    done = 0
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            done += 1
    except csv.Error:
        raise InputError(f"Row {done + 1:,} opens a quotation mark that is not closed at the end of a cell.") from None


def _merge(columns: list[arrow.Strings], ragged: dict[int, list[str]], width: int) -> list[arrow.Strings]:
    """Put the odd lines back in their places, padded to `width`."""
    if not ragged:
        return columns
    regular = len(columns[0])
    odd = np.zeros(regular + len(ragged), dtype=bool)
    odd[list(ragged)] = True
    order = np.where(odd, regular + np.cumsum(odd), np.cumsum(~odd)) - 1
    blank = arrow.from_bytes(np.zeros(regular + 1, dtype=np.int32), b"")
    merged = []
    for place in range(width):
        extra = arrow.strings([row[place] if place < len(row) else "" for row in ragged.values()])
        merged.append(arrow.take(pa.concat_arrays([columns[place] if place < len(columns) else blank, extra]), order))
    return merged
