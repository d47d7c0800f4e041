"""New cases, from a file, a frame or typed values, read as the table that a model learned from was read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.errors import InputError
from mlcore.reading import arrow, limits, slips, ways
from mlcore.reading.answers import read_ticks
from mlcore.reading.body import Body
from mlcore.reading.categories import is_missing, label_keys
from mlcore.reading.columns import proved, read_column
from mlcore.reading.grid import Cells, Grid
from mlcore.reading.header import find_header
from mlcore.reading.opening import open_grid
from mlcore.reading.roles import NUMBERED_DATES, as_dates
from mlcore.reading.rows import rows_without_data
from mlcore.reading.spellings import COMMA, MAGNITUDES, POINT, unit_key
from mlcore.reading.units import Stated, is_measure, ratio
from mlcore.reading.ways import Guide
from mlcore.table import BLANK, REPEATED_HEADER, Column, LeftOut, Table, loosely
from mlcore.words import PER_CENT, number, quoted

_LARGEST_FRACTION = 2  # a column of ratios may well pass 1
_ROWS_SEARCHED = 60
_LONGEST_SHOWN = 12  # characters of a number


def read_new_cases(raw: bytes, like: Table, inputs: Sequence[str], readings: Mapping[str, str] | None = None) -> Table:
    """Every row under the header is a case, whatever it says. `readings` answers doubts about this file alone."""
    limits.check_bytes(len(raw))
    grid, readings = open_grid(raw, None, None, None, usual_encoding=like.source.encoding), dict(readings or {})
    del raw
    header = find_header(grid, _row_naming(grid, inputs), readings)
    body, source = Body(grid, header, {}, lambda share: None), grid.source
    del grid
    notes = slips.rejoin(body)
    reasons = rows_without_data(body)
    if len(body.columns) == 1:  # so a blank line is a case with no value, and nothing shows the file's own delimiter
        reasons[BLANK] = np.logical_and.accumulate(reasons[BLANK][::-1])[::-1]
        source = replace(source, delimiter=like.source.delimiter)
    left_out = [LeftOut(each, body.row_numbers[reasons[each]]) for each in (BLANK, REPEATED_HEADER)]
    used = ~reasons[BLANK] & ~reasons[REPEATED_HEADER]
    slipped = body.row_numbers[slips.slipped(body, used)]
    if not used.all():
        body.keep(np.flatnonzero(used))
    left_out = [each for each in left_out if len(each.rows)]
    # They are read again as the model's own columns were, so only their cells and spellings are kept.
    blank = np.broadcast_to(0.0, len(body))
    columns = {name: replace(each, kind="text", values=blank) for name, each in body.columns.items()}
    return Table(columns, body.row_numbers, header.row, left_out, source, notes, readings, slipped)


def _row_naming(grid: Grid, names: Sequence[str]) -> int | None:
    wanted = set(map(loosely, names))
    rows = enumerate(grid.rows(0, _ROWS_SEARCHED), 1)
    return next((row for row, cells in rows if wanted <= set(map(loosely, cells))), None)


def align(table: Table, inputs: Sequence[Column], like: Table, *, unseen: float) -> list[Floats]:
    """One array for each input, with NaN where a case gives no usable value, and `unseen` for a new label."""
    aligned = []
    for known in inputs:
        new = table.column(known.name)
        if known.kind == "category":
            aligned.append(_labels(new, known, unseen))
        else:
            values = _in_same_unit(_read_like(new, known, _guide(table, new.name, like, known), like), known)
            aligned.append(np.where(np.isin(values, known.gap_codes), np.nan, values) if known.gap_codes else values)
    return aligned


def _labels(new: Column, known: Column, unseen: float) -> Floats:
    places = {loosely(label): float(place) for place, label in enumerate(known.labels)}
    if new.cells is None:
        different, codes = np.unique(new.values, return_inverse=True)
        texts = [f"{each:.15g}" if new.kind == "number" else new.say(each) for each in different]
    else:
        codes, texts = new.cells.distinct()
    if len(known.labels) == 2:  # a yes or no may be spelled another way
        for text in texts:
            keys = label_keys([*known.labels, text])
            places |= {loosely(text): float(at) for at, label in enumerate(known.labels) if keys[label] == keys[text]}
    found = [places.get(loosely(text), np.nan if is_missing(text) else unseen) for text in texts]
    return np.array(found, dtype=float)[codes]


def _guide(table: Table, name: str, like: Table, known: Column) -> Guide:
    """The column's own ways, or else its file's. If the new file's other columns disagree with them, it must ask."""
    answered = Guide.of(like.answers.get(known.name, "")).asked
    hints = {*ways.split(known.reading), *answered}
    old, new = proved(like.by_name.values()), proved(each for each in table.by_name.values() if each.name != name)
    if not new & {*ways.MARKS} and _from_another_computer(table, name, like):
        new |= {*ways.MARKS}
    if like.source.sheet and not old & {*ways.MARKS}:
        old.add(POINT)  # as a workbook's numbers are shown here
    for options in ({*ways.MARKS}, {*ways.ORDERS}):
        own = (hints & options) or (old & options)
        hints |= (
            own if {*answered} & {*options, "thousands", "decimal"} or not table.header_row else own | (new & options)
        )
        hints |= set() if own else new & options
    by_role = [way for way in answered if way in ("thousands", "decimal")]
    asked = table.answers.get(name) or ways.joined(*by_role)
    comma_file = (like.source.delimiter == "," or not like.source.encoding) and table.source.delimiter != ";"
    return Guide.of(asked, hints, comma_file=comma_file)


def _from_another_computer(table: Table, name: str, like: Table) -> bool:
    """A change between commas and semicolons suggests one with the other decimal mark."""
    change = like.source.delimiter, table.source.delimiter
    if change == (";", ",") and (cells := table.by_name[name].cells) is not None:
        return bool(arrow.matches(cells.texts, ",").any())
    return change == (",", ";")


def _read_like(new: Column, known: Column, guide: Guide, like: Table) -> Column:
    if new.cells is not None and known.reading == ways.TICK:
        return read_ticks(new, guide)
    if new.cells is not None:
        new = read_column(new.name, new.cells, guide)
    # Among a few cases, words may outnumber the figures, and 03.2024 passes for an amount.
    if new.kind != known.kind and new.cells is not None:
        forced = read_column(new.name, new.cells, replace(guide, expected=known.kind))
        new = forced if forced.known.any() and (forced.kind == known.kind or not new.holds_figures) else new
    if new.kind == "number" and known.kind == "date" and known.reading in NUMBERED_DATES:
        new = as_dates(new, known.reading, like.source.day_zero)
    if new.problem:
        raise new.problem.with_traceback(None)
    if new.kind == known.kind:
        return new
    if examples := [text for text in new.texts(np.flatnonzero(new.known)[:50]) if not is_missing(text)]:
        raise InputError(f"{quoted(known.name)} needs a {known.kind}, not {quoted(examples[0])}.")
    return Column(new.name, known.kind, np.full(len(new.values), np.nan))


def _in_same_unit(new: Column, known: Column) -> Floats:
    unit, learned_in = unit_key(new.unit), Stated.by(known.name).measure if known.unit == number else known.unit
    if new.unit == number and known.unit == PER_CENT and 0 < max(map(abs, new.ends)) < 1 < min(known.ends):
        raise InputError(f"{quoted(known.name)} was learned in %, so 0.12 could mean 12% or 0.12%. Add the % sign.")
    if new.unit == number or unit == unit_key(known.unit):
        return new.values
    if (times := ratio(new.unit, learned_in)) is not None:
        return new.values * times
    # Beside "cm" or "k", an "m" cannot be taken as a million of them.
    if unit in MAGNITUDES and not known.unit.suffix.strip().isalpha():
        return new.values * 10.0 ** MAGNITUDES[unit]
    if known.unit != number or (is_measure(learned_in) and is_measure(new.unit)):
        raise InputError(f"{quoted(known.name)} was learned in {learned_in}, but the new cases are in {new.unit}.")
    if new.unit.suffix == "%" and np.abs(known.values).max() < _LARGEST_FRACTION:
        raise InputError(
            f"{quoted(known.name)} was learned from small numbers with no % sign, so 12% could mean 12 or 0.12. "
            "Write the new cases the same way as the old."
        )
    return new.values


def middle_value(table: Table, name: str, rows: Ints) -> str:
    """The median among these rows, as the file writes it. Typed as it stands, it is read back as that value."""
    column = table.by_name[name]
    rows = rows[column.known[rows]]
    sample = rows[:: 1 + len(rows) // 100_000]
    row = sample[np.argpartition(column.values[sample], len(sample) // 2)[len(sample) // 2]]
    value = float(column.values[row])
    written = column.cells[row] if column.cells is not None and table.source.delimiter else ""
    if written and (column.kind == "date" or len(written) <= _LONGEST_SHOWN) and column.reading != ways.TICK:
        typed = read_column(name, Cells.of([written]))
        try:
            again = _in_same_unit(
                _read_like(typed, column, _guide(Table({}, rows), name, table, column), table), column
            )
        except InputError:
            again = np.zeros(0)
        if again.tolist() == [value]:
            return written
    said = column.say(value, 4) if value == 0 or 1e-6 < abs(value) < 1e15 else f"{value:.4g}"
    with_commas = COMMA in (column.reading, *proved(table.by_name.values())) and POINT not in column.reading
    return said.translate(str.maketrans(",.", ".,")) if with_commas and column.kind == "number" else said
