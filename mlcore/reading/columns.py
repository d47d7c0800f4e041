"""What each column holds. A column's own cells settle its spelling; failing that, the rest of the file; or it asks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from mlcore.errors import Ambiguous
from mlcore.reading import arrow, ways
from mlcore.reading.answers import read_marks, read_scale
from mlcore.reading.categories import is_missing, read_words
from mlcore.reading.dates import are_dotted_months, read_dates, read_fiscal_years
from mlcore.reading.grid import Cells
from mlcore.reading.kinds import count_kinds
from mlcore.reading.measures import read_measure
from mlcore.reading.numbers import read_amounts
from mlcore.reading.shapes import group_by_shape
from mlcore.reading.spellings import POINT, ZERO, is_currency
from mlcore.reading.ways import Guide
from mlcore.table import Column
from mlcore.threads import side_by_side
from mlcore.words import PER_CENT

_SAMPLE = 120
_DITTO = ('"', "〃", "”", "“", "„", "''", "ditto", "Ditto")
_LONGEST_DITTO = 5  # bytes


def read_columns(
    cells: Mapping[str, Cells],
    guides: Mapping[str, Guide],
    progress: Callable[[float], object],
    settled: Mapping[str, Column],
) -> dict[str, Column]:
    """Those `settled` need not be read again."""
    columns: dict[str, Column] = {}

    def read(name: str) -> Column:
        column = settled[name] if name in settled else read_column(name, cells[name], Guide(guides[name].asked))
        _ = column.known, column.ends  # which every later step asks for, and here it has a thread of its own
        return column

    for column in side_by_side(read, cells, rows=max(map(len, cells.values()), default=0)):
        columns[column.name] = column
        progress(len(columns) / len(cells))
    seen = proved(column for name, column in columns.items() if not guides[name].asked)
    for name, column in columns.items():
        if isinstance(column.problem, Ambiguous):
            columns[name] = read_column(name, cells[name], replace(guides[name], hints=seen))
    return columns


def proved(columns: Iterable[Column]) -> set[str]:
    """The decimal marks and orders of dates that these columns have."""
    seen = {way for column in columns if column.problem is None for way in ways.split(column.reading)}
    return seen & {*ways.MARKS, *ways.ORDERS}


def read_column(name: str, cells: Cells, guide: Guide = Guide()) -> Column:  # noqa: B008
    if not guide.kind and (column := _read_stored_numbers(name, cells)):
        return column
    if not len(arrow.to_bytes(cells.texts)[1]):  # so that a hundred empty columns take no room
        return Column(name, "category", np.broadcast_to(np.nan, len(cells)), cells=cells)
    sample = _sample(cells)
    if are_dotted_months(sample, guide) and (cells.stored is None or not cells.stored.known.any()):
        return read_dates(name, cells, group_by_shape(cells.texts), guide)
    if not guide.kind and (column := _read_bare_numbers(name, cells, sample)):
        return column
    cells = _without_dittos(cells)
    if guide.kind in ("category", "text"):
        return read_words(name, cells, kind=guide.kind)
    if column := read_scale(name, cells, sample, guide) or read_marks(name, cells, sample):
        return column
    kinds = count_kinds(Counter(sample))
    if not guide.kind and kinds["text"] > 0.75 * kinds.total() > 5:
        return read_words(name, cells)
    return guide.keeping_answers(_read_by_shape(name, cells, guide))


def _read_by_shape(name: str, cells: Cells, guide: Guide) -> Column:
    stored = None if cells.stored is None else cells.stored.known
    shapes = group_by_shape(cells.texts, stored)
    kinds = count_kinds({shape.text: len(shape.rows) for shape in shapes})
    kinds["number"] += 0 if stored is None else int(stored.sum())
    if column := read_fiscal_years(name, cells, shapes, guide) or read_measure(name, cells, shapes, kinds, guide):
        return column
    kind = guide.kind or max(kinds, key=lambda kind: (kinds[kind], kind != "text"))
    if kind == "date" and (kinds[kind] or not kinds["number"]):
        column = read_dates(name, cells, shapes, guide)
    elif kind in ("number", "date") and (guide.kind or kinds[kind]):
        column = read_amounts(name, cells, shapes, guide)
    if column is None:
        return read_words(name, cells)
    return column if guide.kind else _unless_words(column, kinds.total())


def _sample(cells: Cells) -> list[str]:
    """Spread over the column, or over its filled cells if it is mostly blank."""
    rows = np.linspace(0, len(cells) - 1, min(_SAMPLE, len(cells))).astype(int)
    sample: list[str] = arrow.take(cells.texts, rows).to_pylist()
    if len(cells) > _SAMPLE and 2 * sample.count("") > len(sample):
        filled = np.flatnonzero(arrow.not_empty(cells.texts))
        sample = arrow.take(cells.texts, filled[:: 1 + len(filled) // _SAMPLE]).to_pylist()
    return sample


def _read_stored_numbers(name: str, cells: Cells) -> Column | None:
    """A workbook's ordinary case: nothing but numbers in one format, and empty cells."""
    if (stored := cells.stored) is None or not (known := stored.known).any():
        return None
    units = {stored.units[code] for code in np.flatnonzero(np.bincount(stored.codes[known])).tolist()}
    if len(units) > 1 or arrow.not_empty(cells.take(np.flatnonzero(~known)).texts).any():
        return None
    return Column(name, "number", stored.values, units.pop(), cells=cells)


def _read_bare_numbers(name: str, cells: Cells, sample: list[str]) -> Column | None:
    """The ordinary case, which a sample gives away."""
    gaps = {text for text in sample if not text[-1:].isdigit() and is_missing(text) and not ZERO.fullmatch(text)}
    sample = [text for text in sample if text not in gaps]
    if cells.stored is not None or not sample or not all(text[-1].isdigit() for text in sample):
        return None
    try:
        arrow.to_floats(arrow.strings(sample), ())  # first, because Arrow words an error for every cell that fails
        values = arrow.to_floats(cells.texts, gaps - {""})
    except pa.ArrowInvalid:
        return None
    if any(len(text.partition(".")[2]) not in (0, 3) for text in sample):  # 1.234 alone could be thousands
        return Column(name, "number", values, cells=cells, reading=POINT)
    offsets, data = arrow.to_bytes(cells.texts)
    if (data[offsets[0] : offsets[-1]] == ord(".")).any():
        return None
    padded = any(len(text) > 2 and text[0] == "0" for text in sample)
    return Column(name, "number", values, cells=cells, identifier=padded)


def _without_dittos(cells: Cells) -> Cells:
    """A ditto mark stands for the last cell above it that holds something."""
    lengths = np.diff(arrow.to_bytes(cells.texts)[0])
    short = np.flatnonzero((lengths > 0) & (lengths <= _LONGEST_DITTO))
    dittos = short[arrow.is_one_of(arrow.take(cells.texts, short), _DITTO)]
    if not len(dittos):
        return cells
    lengths[dittos] = 0
    rows = np.arange(len(cells))
    above = np.maximum.accumulate(np.where(lengths > 0, rows, -1))[dittos]
    rows[dittos] = np.where(above < 0, dittos, above)
    return cells.take(rows)


def _unless_words(column: Column, filled: int) -> Column:
    """Some labels only look like figures, such as "1st" and "2nd"."""
    if column.problem is None:
        return read_words(column.name, column.cells) if 2 * column.known.sum() < filled else column
    if isinstance(column.problem, Ambiguous) or column.unit == PER_CENT or is_currency(str(column.unit)):
        return column
    words = read_words(column.name, column.cells)
    return words if 0 < len(words.labels) <= 12 else column
