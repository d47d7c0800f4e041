"""What each column holds. A column's own cells settle its spelling; failing that, the rest of the file; or it asks."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from mlcore.errors import Ambiguous, InputError
from mlcore.reading import arrow, dates
from mlcore.reading.categories import is_missing, read_words
from mlcore.reading.grid import Cells
from mlcore.reading.kinds import count_kinds
from mlcore.reading.measures import MEASURES
from mlcore.reading.numbers import read_amounts
from mlcore.reading.shapes import CellGroup, group_by_shape
from mlcore.reading.spellings import COMMA, POINT, ZERO, is_currency
from mlcore.table import Column
from mlcore.words import PER_CENT, listing, quoted

_KIND_ASKED_FOR = dict.fromkeys((POINT, COMMA, "thousands", "decimal"), "number") | dict.fromkeys(dates.ORDERS, "date")
READINGS = (*_KIND_ASKED_FOR, "category", "text")
_SAMPLE = 120
_WORTH_THREADS = 50_000  # rows


def read_columns(
    cells: Mapping[str, Cells], delimiter: str, readings: Mapping[str, str], progress: Callable[[float], object]
) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    long = any(len(each.texts) > _WORTH_THREADS for each in cells.values())
    with ThreadPoolExecutor(2) as pool:  # Arrow and NumPy let go of the interpreter while they work
        each_of: Callable[..., Iterator[Column]] = pool.map if long else map
        for column in each_of(lambda name: read_column(name, cells[name], readings.get(name, "")), cells):
            columns[column.name] = column
            progress(len(columns) / len(cells))
    seen = {column.reading for name, column in columns.items() if column.problem is None and name not in readings}
    for name, column in columns.items():
        if isinstance(column.problem, Ambiguous):
            columns[name] = read_column(name, cells[name], hints=seen, comma_file=delimiter == ",")
    return columns


def read_column(
    name: str, cells: Cells, asked: str = "", *, hints: Collection[str] = (), comma_file: bool = False
) -> Column:
    """`asked` is one of READINGS. `hints` are the readings that other columns in the file proved to have."""
    if asked and asked not in READINGS:
        raise InputError(f"{quoted(asked)} is not a way to read a column. Use {listing(READINGS, joiner='or')}.")
    if asked in ("category", "text"):
        return read_words(name, cells, kind=asked)
    if not asked and (column := _read_quickly(name, cells)):
        return column

    stored = None if cells.stored is None else cells.stored.known
    shapes = group_by_shape(cells.texts, stored)
    kinds = count_kinds({shape.text: len(shape.rows) for shape in shapes})
    kinds["number"] += 0 if stored is None else int(stored.sum())
    if not asked and (column := _read_measure(name, cells, shapes, kinds)):
        return column
    kind = _KIND_ASKED_FOR.get(asked) or max(kinds, key=lambda kind: (kinds[kind], kind != "text"))
    if kind == "date":
        column = dates.read_dates(name, cells, shapes, asked, hints)
    elif kind == "number" and (asked or kinds[kind]):
        column = read_amounts(name, cells, shapes, asked, hints, comma_file)
    else:
        column = None
    if column is None:
        return read_words(name, cells)
    return column if asked else _unless_words(column, kinds.total())


def _read_quickly(name: str, cells: Cells) -> Column | None:
    """The ordinary cases, which a sample gives away: a column of words, or of bare numbers and gaps."""
    spread = np.linspace(0, len(cells.texts) - 1, min(_SAMPLE, len(cells.texts))).astype(int)
    sampled = arrow.take(cells.texts, spread)
    sample = sampled.to_pylist()
    kinds = count_kinds(Counter(sample))
    if kinds["text"] > 0.75 * kinds.total() > 5:
        return read_words(name, cells)
    if cells.stored is not None or not kinds["number"]:
        return None
    gaps = {text for text in sample if text and is_missing(text) and not ZERO.fullmatch(text)}
    try:
        arrow.to_floats(sampled, gaps)  # first, because Arrow words an error for every cell that fails
        values = arrow.to_floats(cells.texts, gaps)
    except pa.ArrowInvalid:
        return None
    sample = [text for text in sample if text not in gaps]
    if any(len(text.partition(".")[2]) not in (0, 3) for text in sample):  # 1.234 alone could be thousands
        return Column(name, "number", values, cells=cells, reading=POINT)
    offsets, data = arrow.to_bytes(cells.texts)
    if (data[offsets[0] : offsets[-1]] == ord(".")).any():
        return None
    padded = any(len(text) > 2 and text[0] == "0" for text in sample)
    return Column(name, "number", values, cells=cells, identifier=padded)


def _read_measure(name: str, cells: Cells, shapes: Sequence[CellGroup], kinds: Counter[str]) -> Column | None:
    """Cells such as "2h" and "45m" pass for amounts, so one "1h 30m" among them decides."""
    for measure in MEASURES:
        matched = sum(len(shape.rows) for shape in shapes if kinds[measure.reading] and measure.match(shape.text))
        if matched > kinds.total() / 2:
            values = measure.values(shapes, len(cells.texts))
            return Column(name, "number", values, measure.unit, (), cells, measure.reading)
    return None


def _unless_words(column: Column, filled: int) -> Column:
    """Some labels only look like figures, such as "1st" and "2nd", or "2024-25"."""
    if column.problem is None:
        return read_words(column.name, column.cells) if 2 * column.known.sum() < filled else column
    if isinstance(column.problem, Ambiguous) or column.unit == PER_CENT or is_currency(str(column.unit)):
        return column
    words = read_words(column.name, column.cells)
    return words if 0 < len(words.labels) <= 12 else column
