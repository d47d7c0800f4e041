"""Bytes to a Table: open the file, find the header, read each column, and set aside the rows that are not data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.errors import Ambiguous, InputError
from mlcore.reading import limits, slips, stacked
from mlcore.reading.answers import question_codes, read_ticks, share_codes
from mlcore.reading.body import Body
from mlcore.reading.closing_rows import standing_apart
from mlcore.reading.codes import label_codes
from mlcore.reading.day_numbers import with_day_numbers
from mlcore.reading.grid import Grid
from mlcore.reading.header import SPARE_COLUMN, find_header
from mlcore.reading.opening import open_grid
from mlcore.reading.roles import recognise
from mlcore.reading.rows import rows_without_data
from mlcore.reading.totals import find_totals
from mlcore.reading.ways import AS_AMOUNTS, AS_GAPS
from mlcore.table import ABOVE_THE_TABLE, BLANK, BY_YOU, Column, LeftOut, Table
from mlcore.words import count, quoted

HIDDEN_ROWS, CLOSING_ROWS, LEAVE_OUT, USE = "Hidden rows", "Closing rows", "leave out", "use"
ABOUT_THE_FILE = (HIDDEN_ROWS, CLOSING_ROWS, SPARE_COLUMN)  # answered in `readings`, as a column's questions are
_UNCOMPUTED = "formulas with no saved values. Open the workbook in a spreadsheet, let it calculate, and save it again."


def read_table(
    raw: bytes,
    *,
    encoding: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    readings: Mapping[str, str] | None = None,
    keep_rows: Collection[int] = (),
    drop_rows: Collection[int] = (),
    progress: Callable[[float], object] = lambda share: None,
) -> Table:
    """Read a CSV, TSV or text file, or a workbook. Each option overrules one decision.

    Rows are numbered as in the spreadsheet, from 1, and `header_row=0` means that there is no header. `readings` maps a
    column's name to a way of reading it, and an Ambiguous's `column` to one of its `readings`. `progress` is called
    with the share of the work done.
    """
    limits.check_bytes(len(raw))
    grid, readings = open_grid(raw, encoding, delimiter, sheet), dict(readings or {})
    del raw  # freed now, unless the caller keeps it
    header = find_header(grid, header_row, readings)
    if grid.uncomputed and header.start >= len(grid):
        raise InputError(f"The sheet holds only {_UNCOMPUTED}")
    body = Body(grid, header, readings, progress)
    stacked.line_up(body)
    starts, notes = stacked.other_tables(body)
    left_out = [LeftOut(ABOVE_THE_TABLE, np.arange(1, header.row or header.start + 1))]
    if header_row is None and (main := stacked.main_table(body, starts)):
        header = find_header(grid, main, readings)
        left_out = [LeftOut("part of a smaller table above", np.arange(1, main))]
        body = Body(grid, header, readings, progress)
        stacked.line_up(body)
        starts, notes = stacked.other_tables(body)
    for name, way in readings.items():
        if name not in header.names and name not in ABOUT_THE_FILE:
            raise InputError(f"There is no column called {quoted(name)} to read as {way}.")
    left_out.append(LeftOut("a stray cell far below the table", grid.strays + 1))
    last_row = int(grid.strays.max(initial=len(grid) - 1)) + 1
    grid = replace(grid, columns=())  # so that the cells of rows left out can be freed

    if starts and max(keep_rows, default=0) < body.row_numbers[starts[0]]:
        left_out.append(LeftOut("part of a second table", body.row_numbers[starts[0] :]))
        body.keep(np.arange(starts[0]))
    notes += slips.rejoin(body)
    left_out += _set_aside(body, grid.hidden, readings, keep_rows, drop_rows)
    if grid.filled is not None or len(grid.strays):
        left_out = _with_unread_blanks(left_out, body, last_row)
    left_out = sorted((each for each in left_out if len(each.rows)), key=lambda each: each.rows[0])
    columns = _finished(body, grid)
    notes += [str(each.problem) for each in columns.values() if _UNCOMPUTED in str(each.problem)]
    notes = [*grid.notes, *header.notes, *notes]
    return Table(columns, body.row_numbers, header.row, left_out, grid.source, notes, readings)


def _with_unread_blanks(left_out: Sequence[LeftOut], body: Body, last_row: int) -> list[LeftOut]:
    """Lists the blank rows that were never given room: those of a mostly blank file, and those above a stray cell."""
    others = [each for each in left_out if each.reason != BLANK]
    header = np.array([body.header.row] * bool(body.header.row), dtype=int)
    taken = np.sort(np.concatenate([header, body.row_numbers, *(each.rows for each in others)]))
    steps = np.ones(last_row - len(taken), dtype=np.int32)  # from each blank row to the next
    blanks_before = taken - 1 - np.arange(len(taken))
    np.add.at(steps, blanks_before[blanks_before < len(steps)], 1)
    return [*others, LeftOut(BLANK, np.cumsum(steps, out=steps))]


def _set_aside(
    body: Body, hidden_places: Ints, readings: Mapping[str, str], keep_rows: Collection[int], drop_rows: Collection[int]
) -> list[LeftOut]:
    """Takes out the rows that are not cases. Each is listed under the first reason that applies."""
    forced, dropped, hidden = (_among(body, rows) for rows in (keep_rows, drop_rows, hidden_places + 1))
    reasons = rows_without_data(body)
    rest = ~reduce(np.logical_or, reasons.values())
    totals = find_totals(list(body.columns.values()), rest)
    hidden &= rest & ~totals & ~forced & ~dropped
    if hidden.any():  # under a filter, a total may be of the rows shown
        totals |= find_totals(list(body.columns.values()), rest & ~hidden & ~totals)
        hidden &= _leaves_out(hidden, rest & ~totals, readings.get(HIDDEN_ROWS, ""))
    apart = standing_apart(body.figures, reasons[BLANK], rest & ~totals & ~hidden) & ~dropped & ~forced
    if apart.any():
        apart &= _leaves_out_foot(body, apart, readings.get(CLOSING_ROWS, ""))
    slipped = slips.slipped(body, rest & ~totals) & ~dropped & ~forced
    slips.refuse_many(body, slipped, rest)
    reasons = {
        BY_YOU: dropped,
        **reasons,
        "a total or summary of other rows": totals,
        "hidden in the sheet": hidden,
        "set apart under the table": apart,
        slips.REASON: slipped,
    }
    left_out, used = [], np.ones(len(body), dtype=bool)
    for reason, rows in reasons.items():
        if rows.any():
            left_out.append(LeftOut(reason, body.row_numbers[rows & used & ~forced]))
            used &= ~rows | forced
    if not used.all():
        body.keep(np.flatnonzero(used))
    return left_out


def _among(body: Body, rows: Collection[int] | Ints) -> Mask:
    return np.isin(body.row_numbers, list(rows)) if len(rows) else np.zeros(len(body), dtype=bool)


def _leaves_out(hidden_rows: Mask, cases: Mask, answer: str) -> bool:
    if answer not in (LEAVE_OUT, USE):
        hidden, rows = int(hidden_rows.sum()), int(cases.sum())
        meanings = {LEAVE_OUT: f"only the {count(rows - hidden, 'row')} shown", USE: f"all {count(rows, 'row')}"}
        raise Ambiguous(HIDDEN_ROWS, meanings, f"The sheet hides or filters out {count(hidden, 'row')}")
    return answer == LEAVE_OUT


def _leaves_out_foot(body: Body, apart: Mask, answer: str) -> bool:
    if answer not in (LEAVE_OUT, USE):
        first = int(apart.argmax())
        example = quoted(", ".join(filter(None, body.row(first))))
        doubt = f"From row {body.row_numbers[first]:,}, {example}, the figures stand apart and are unlike those above"
        raise Ambiguous(CLOSING_ROWS, {LEAVE_OUT: "the table without them", USE: "them as cases"}, doubt)
    return answer == LEAVE_OUT


def _finished(body: Body, grid: Grid) -> dict[str, Column]:
    """With what can be told about a column only once its rows are settled."""
    columns, day_zero = {}, grid.source.day_zero
    for name, column in body.columns.items():
        guide = body.guides[name]
        column = recognise(read_ticks(column, guide), day_zero)
        columns[name] = question_codes(with_day_numbers(column, guide, day_zero), guide)
    columns = share_codes(columns)
    for name in {body.header.names[place] for place in grid.uncomputed} & set(columns):
        column = columns[name]
        if 2 * np.count_nonzero(np.nan_to_num(column.values)) < len(body):
            columns[name] = replace(column, problem=InputError(f"{quoted(name)} holds {_UNCOMPUTED}"))
        elif not column.known.all():
            columns[name] = replace(column, note=f"{quoted(name)} has some {_UNCOMPUTED}")
    settled = [name for name, guide in body.guides.items() if {*guide.asked} - {AS_GAPS, AS_AMOUNTS}]
    return label_codes(columns, settled)
