"""What each column holds. A column's own cells settle its spelling; failing that, the rest of the file; or it asks."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pyarrow as pa

from mlcore import arrow
from mlcore.errors import Ambiguous, InputError
from mlcore.reading import dates, numbers
from mlcore.reading.categories import is_missing, read_words
from mlcore.reading.dates import DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from mlcore.reading.grid import Cells
from mlcore.reading.measures import MEASURES
from mlcore.reading.numbers import COMMA, POINT
from mlcore.reading.shapes import Shape, group_by_shape, shape_of
from mlcore.table import Column
from mlcore.words import listing, number, quoted

READINGS = (POINT, COMMA, "thousands", "decimal", DAY_FIRST, MONTH_FIRST, YEAR_FIRST, "category", "text")
_KIND_ASKED_FOR = dict.fromkeys(READINGS[:4], "number") | dict.fromkeys(dates.ORDERS, "date")
_SAMPLE = 120
_STRAY_SHARE = 0.1  # of cells may be spelt against the rest of their column and be left out


@lru_cache(maxsize=4096)
def kind_of_shape(shape: str) -> str:
    """ "number", "date", the reading of a measure, "missing" or "text"."""
    if numbers.is_amount(shape):
        return "number"
    if dates.is_date(shape):
        return "date"
    measure = next((each.reading for each in MEASURES if each.match(shape)), None)
    return measure or ("missing" if is_missing(shape) else "text")


def read_columns(
    cells: Mapping[str, Cells], delimiter: str, readings: Mapping[str, str], progress: Callable[[float], object]
) -> dict[str, Column]:
    columns = {}
    for done, (name, each) in enumerate(cells.items()):
        progress(done / len(cells))
        columns[name] = read_column(name, each, readings.get(name, ""))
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
    rows = len(cells.texts)
    sample = arrow.take(cells.texts, np.unique(np.linspace(0, rows - 1, _SAMPLE).astype(int))).to_pylist()
    sampled = Counter(map(shape_of, sample))
    kinds = _count_kinds(sampled)
    if asked in ("category", "text") or (not asked and kinds["text"] > 0.75 * kinds.total() > 5):
        return read_words(name, cells.texts, kind=asked)
    if not asked and cells.stored is None and (plain := _read_plain(name, cells, sample)):
        return plain
    stored = None if cells.stored is None else np.isfinite(cells.stored)
    shapes = group_by_shape(cells.texts, stored)
    kinds = _count_kinds({shape.text: len(shape.rows) for shape in shapes})
    kinds["number"] += 0 if stored is None else int(stored.sum())
    kind = _KIND_ASKED_FOR.get(asked) or max(kinds, key=lambda kind: (kinds[kind], kind != "text"))
    for measure in MEASURES:  # "2h" and "45m" pass for amounts, so one "1h 30m" among them decides
        matched = sum(len(shape.rows) for shape in shapes if kinds[measure.reading] and measure.match(shape.text))
        if not asked and matched > kinds.total() / 2:
            return Column(name, "number", measure.values(shapes, rows), measure.unit, (), cells.texts, measure.reading)
    if kind == "number" and kinds[kind]:
        column = _read_amounts(name, cells, shapes, asked, hints, comma_file)
    elif kind == "date":
        column = _read_dates(name, cells, shapes, asked, hints)
    else:
        return read_words(name, cells.texts)
    if not asked and not isinstance(column.problem, Ambiguous):
        words = read_words(name, cells.texts) if column.problem or 2 * column.known.sum() < kinds.total() else None
        if words and (column.problem is None or (words.kind == "category" and len(words.labels) <= 12)):
            return words  # such as "1st" and "2nd", or "2024-25"
    return column


def _count_kinds(shapes: Mapping[str, int]) -> Counter[str]:
    kinds: Counter[str] = Counter()
    for shape, cells in shapes.items():
        kinds[kind_of_shape(shape)] += cells
    del kinds["missing"]
    return kinds


def _read_plain(name: str, cells: Cells, sample: list[str]) -> Column | None:
    """The ordinary case, in one call: every cell is a bare number, and the sample shows that points are decimal."""
    try:
        values = arrow.to_numpy(cells.texts.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None
    fractions = [text.partition(".")[2] for text in sample]
    if any(fractions):
        proven = any(len(each) not in (0, 3) for each in fractions)
        column = Column(name, "number", np.where(np.isfinite(values), values, np.nan), cells=cells.texts, reading=POINT)
        return column if proven else None
    whole = bool(np.isfinite(values).all() and (values == np.rint(values)).all())
    padded = any(len(text) > 2 and text[0] == "0" for text in sample)
    return Column(name, "number", values, cells=cells.texts, identifier=padded) if whole else None


def _read_amounts(
    name: str, cells: Cells, shapes: list[Shape], asked: str, hints: Collection[str], comma_file: bool
) -> Column:
    amounts = numbers.Amounts(shapes, len(cells.texts))
    as_decimal, row = amounts.as_decimal, amounts.doubtful_row
    ways = {"thousands": COMMA if as_decimal == POINT else POINT, "decimal": as_decimal}
    units = [unit for unit, _ in amounts.units.most_common() if unit != number]
    unit = units[0] if units else cells.unit
    reading = ways.get(asked, asked) or next((each for each, _ in amounts.votes.most_common()), "")
    if not reading and row is not None:
        elsewhere = [each for each in (POINT, COMMA) if each in hints]
        # Commas between cells, or a leading $ or £, go with decimal points, unless 950 stands beside 1.234.
        english = comma_file or unit.prefix in ("$", "£")
        if english and COMMA not in elsewhere and not (as_decimal == POINT and amounts.has_bare_hundreds):
            reading = POINT
        elif len(elsewhere) == 1:
            reading = elsewhere[0]

    bare = amounts.units[number] + (
        0 if cells.stored is None or cells.unit == unit else np.isfinite(cells.stored).sum()
    )
    # "30 min" among bare hours cannot be trusted, but one stray currency sign can.
    stray = bool(units) and bare > amounts.units[unit] and not numbers.is_currency(str(unit))
    values = amounts.values(reading or POINT, without=unit if stray else None)
    if cells.stored is not None:
        values = np.where(np.isfinite(cells.stored), cells.stored, values)

    problem: InputError | None = None
    if len(units) > 1:
        mixed = listing((quoted(str(each)) for each in units), most=3)
        problem = InputError(f"{quoted(name)} mixes {mixed}. Convert it to one unit in the spreadsheet.")
    elif unit.suffix == "%" and bare and not stray and _has_bare_fractions(amounts, reading or POINT):
        problem = InputError(f"{quoted(name)} mixes percentages like 12% with fractions like 0.12. Use one of them.")
    elif not asked and len(amounts.votes) > 1 and min(amounts.votes.values()) > _STRAY_SHARE * len(values):
        problem = InputError(f"{quoted(name)} mixes decimal points and decimal commas. Use one of them throughout.")
    elif not reading and row is not None:
        cell = cells.texts[row].as_py().strip()
        meanings = {way: f"{cell} as {amounts.values(each)[row]:.12g}" for way, each in ways.items()}
        problem = Ambiguous(name, meanings)
    values[~np.isfinite(values)] = np.nan
    unit = cells.unit if stray else unit
    return Column(name, "number", values, unit, (), cells.texts, reading, problem, amounts.padded_with_zeros)


def _has_bare_fractions(amounts: numbers.Amounts, reading: str) -> bool:
    percent = next(unit for unit in amounts.units if unit != number)
    bare = np.abs(amounts.values(reading, without=percent))
    return bool(((bare > 0) & (bare < 1)).any())


def _read_dates(name: str, cells: Cells, shapes: list[Shape], asked: str, hints: Collection[str]) -> Column:
    found = dates.Dates(shapes, len(cells.texts))
    orders = [asked] if asked in found.readings and asked else found.possible()
    preferred = [order for order in orders if order in hints or (found.dotted and order == DAY_FIRST)]
    orders = preferred if len(preferred) == 1 else orders
    days = found.readings[orders[0]]
    column = Column(name, "date", days, cells=cells.texts, reading=orders[0])
    differing = np.flatnonzero(np.isfinite(days) & (days != found.readings[orders[-1]]))
    if len(differing):
        row = int(differing[0])
        cell = cells.texts[row].as_py().strip()
        meanings = {order: f"{cell} as {column.say(found.readings[order][row])}" for order in orders}
        return replace(column, problem=Ambiguous(name, meanings))
    if orders[0] in (DAY_FIRST, MONTH_FIRST) and not asked:
        other = found.readings[MONTH_FIRST if orders[0] == DAY_FIRST else DAY_FIRST]
        if (np.isfinite(other) & ~column.known).sum() > _STRAY_SHARE * len(days):
            mixed = InputError(f"{quoted(name)} mixes day-first and month-first dates. Use one order throughout.")
            return replace(column, problem=mixed)
    return column
