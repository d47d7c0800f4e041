"""Rows of text whose values may have slipped into the wrong columns, as after an unquoted comma."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.errors import InputError
from mlcore.reading import arrow
from mlcore.reading.body import Body
from mlcore.reading.grid import Cells
from mlcore.reading.kinds import kind_of
from mlcore.reading.shapes import STRAY_SHARE, group_by_shape
from mlcore.table import Column
from mlcore.words import count, quoted

REASON = "its values may have slipped into the wrong columns"
_FIGURE, _WORD, _SPACED, _GAP, _EMPTY = "9", "w", " ", "-", "_"  # a row's outline has one of these for each cell
_ROWS_SAMPLED = 200


def rejoin(body: Body) -> list[str]:
    """Puts back together words that a delimiter cut apart, where only one way of doing so suits every column."""
    width = body.header.width
    if body.widths is None or not (long := (body.widths > width) & ~body.bare).any():
        return []
    cells = list(body.cells.values())
    expected = _expected(body, ~long & ~body.bare if (~long & ~body.bare).any() else long)
    if not (~long & ~body.bare).any() and _overflows(body, long).any():  # every row has a delimiter in its words
        expected = expected.replace(2 * _WORD, _WORD, 1)
    expected = expected[:width]
    suspect = np.zeros(len(body), dtype=bool)
    for place, each in enumerate(cells):
        if place >= width:
            suspect |= arrow.filled(each.texts, long)
        elif expected[place] == _FIGURE and (column := body.columns.get(body.header.names[place])):
            suspect |= arrow.filled(each.texts, long & ~(column.known & column.holds_figures))
    rows = np.flatnonzero(suspect)
    outlines = map("".join, zip(*(_outline(each, rows).tolist() for each in cells), strict=True))
    plan = cache(lambda outline: _cut_to_mend(outline, expected))
    plans = {int(row): cut for row, outline in zip(rows, outlines, strict=True) if (cut := plan(outline))}
    if not plans:
        return []
    rows = np.array(list(plans))
    old = zip(*(each.take(rows).texts.to_pylist() for each in cells), strict=True)
    mended = [
        (*row[:start], body.delimiter.join(row[start:stop]), *row[stop:], *[""] * (stop - start - 1))
        for row, (start, stop) in zip(old, plans.values(), strict=True)
    ]
    body.widths = np.where(np.isin(np.arange(len(body)), rows), width, body.widths)
    columns = zip(body.cells.items(), zip(*mended, strict=True), strict=True)
    body.change({name: each.with_texts(rows, texts) for (name, each), texts in columns})
    example = quoted(mended[0][plans[rows[0]][0]])
    return [f"In {count(len(rows), 'row')}, words that ran over two cells were put back in one, as in {example}."]


def _expected(body: Body, normal: Mask) -> str:
    """The outline of an ordinary row. A column that has both words and figures is a gap, which suits either."""
    rows = np.flatnonzero(normal)
    sample = rows[:: 1 + len(rows) // _ROWS_SAMPLED]
    outline = ""
    for name, cells in body.cells.items():
        column = body.columns.get(name)
        if column and column.holds_figures and column.known[rows].any():
            outline += _FIGURE
        else:
            own = _outline(cells, sample)
            outline += _GAP if (own == _FIGURE).sum() > STRAY_SHARE * (own != _EMPTY).sum() else _WORD
    return outline


def _outline(cells: Cells, rows: Ints) -> np.ndarray:
    outline = np.full(len(rows), _WORD)
    for shape in group_by_shape(arrow.take(cells.texts, rows)) if len(rows) else ():
        word = _SPACED if shape.text.startswith(" ") else _WORD
        kind = {"text": word, "missing": _GAP}.get(kind_of(shape.text), _FIGURE)
        outline[shape.rows] = kind if shape.text.strip() else _EMPTY
    return outline


def _suits(outline: str, expected: str) -> bool:
    wrong = {_FIGURE: (_WORD, _SPACED), _WORD: (_FIGURE,), _GAP: ()}
    fits = all(cell not in wrong[wanted] for cell, wanted in zip(outline, expected, strict=False))
    return fits and not outline[len(expected) :].strip(_EMPTY)


def _cut_to_mend(outline: str, expected: str) -> tuple[int, int] | None:
    """The cells that are really one."""
    if _suits(outline, expected):
        return None
    for extra in range(1, len(outline) - len(expected) + 1):
        cuts = [
            (start, start + extra + 1)
            for start, wanted in enumerate(expected)
            if wanted != _FIGURE
            and _is_one_text(outline[start : start + extra + 1], last=start == len(expected) - 1)
            and _suits(outline[:start] + _WORD + outline[start + extra + 1 :], expected)
        ]
        spaced = [(start, stop) for start, stop in cuts if set(outline[start + 1 : stop]) == {_SPACED}]
        if cuts:
            return (spaced or cuts)[0] if len(spaced or cuts) == 1 else None
    return None


def _is_one_text(pieces: str, *, last: bool) -> bool:
    """Only a closing note may go on with a figure, and only an address may open on one."""
    return pieces[0] in (_WORD, _SPACED) if last else set(pieces[1:]) <= {_WORD, _SPACED} and pieces[0] != _EMPTY


def slipped(body: Body, among: Mask) -> Mask:
    """Rows of the wrong length with a cell that does not suit its column, and others with two such cells."""
    found = np.zeros(len(body), dtype=bool)
    if not body.delimiter or not body.figures:
        return found
    width, among = body.header.width, among & ~body.bare
    worded = np.zeros(len(body), dtype=bool)
    for column in (each for each in body.figures if not each.known.all()):
        rows = np.flatnonzero(arrow.filled(column.cells.texts, among & ~column.known))
        worded[rows] |= np.isin(_outline(column.cells, rows), [_WORD, _SPACED])
    if body.widths is None and not worded.any():
        return found
    widths = np.full(len(body), width) if body.widths is None else body.widths
    usual = np.bincount(widths[among], minlength=1).argmax()
    long, places = among & (widths > width), {name: place for place, name in enumerate(body.cells)}
    normal = among & ~worded & (widths == usual) & (usual <= width or not _overflows(body, among).mean() > 0.5)
    expected = _expected(body, normal if normal.any() else among)[:width].ljust(len(body.cells), _WORD)
    short = among & (widths <= expected.rfind(_FIGURE))
    rows = np.flatnonzero(long | short | worded | (among & (widths > usual)))
    figured = np.zeros(len(body), dtype=bool)
    misfit = np.zeros(len(body), dtype=bool)  # under the header's own names
    for place, (cells, wanted) in enumerate(zip(body.cells.values(), expected, strict=True)):
        if wanted == _WORD:
            figured[rows] |= _outline(cells, rows) == _FIGURE
        if place < width:
            misfit[rows] |= figured[rows] | ((wanted == _FIGURE) & (_outline(cells, rows) != _FIGURE))
    cells_in = list(body.cells.values())
    last = cells_in[width - 1]
    # A figure in a spare last column, pushed there by the end of 1,200.
    halves = [arrow.matches(each.take(rows).texts, r"^\d{3}(\.\d+)?$") for each in cells_in[:width]]
    cut = halves[-1] | (np.logical_or.reduce(halves) & (widths[rows] > usual))
    found[rows] = (figured & misfit)[rows] & cut & (body.delimiter == ",")
    figures = [column for column in body.figures if expected[places[column.name]] == _FIGURE]
    wild = _wild(figures, normal, short | (long & (widths > usual) & ~_overflows(body, long)))
    found[rows] |= worded[rows] & (_outline(last, rows) == _FIGURE) & (expected[width - 1] == _WORD)
    if len(beyond := cells_in[width:]) > 1:  # past an empty cell, a jotting has pushed nothing
        long &= arrow.filled(beyond[0].texts, long) | misfit
    return found | wild | (long & worded) | (figured & (long | short))


def _overflows(body: Body, among: Mask) -> Mask:
    beyond = list(body.cells.values())[body.header.width :]
    return np.logical_or.reduce([among & False, *(arrow.filled(each.texts, among) for each in beyond)])


@np.errstate(all="ignore")  # huge figures overflow, and are then never wild
def _wild(columns: Sequence[Column], normal: Mask, among: Mask) -> Mask:
    """The rows with a figure far outside its own column's range and within a neighbour's."""
    wild = np.zeros(len(among), dtype=bool)
    if not among.any():
        return wild
    ends = [
        (np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf))
        for values in (column.values[normal] for column in columns)
    ]
    for place, (column, (low, high)) in enumerate(zip(columns, ends, strict=True)):
        far = (column.values < 2 * low - high) | (column.values > 2 * high - low)
        for least, most in ends[max(place - 1, 0) : place] + ends[place + 1 : place + 2]:
            wild |= among & far & (column.values >= least - (most - least)) & (column.values <= most + (most - least))
    return wild


def refuse_many(body: Body, slipped: Mask, among: Mask) -> None:
    """Leaving out many would bias the rest: it is the large amounts that have commas in them."""
    if slipped.any() and slipped.sum() > max(2, STRAY_SHARE * among.sum()):
        raise InputError(
            f"In {count(int(slipped.sum()), 'row')}, starting with row {body.row_numbers[slipped][0]:,}, the cells do "
            f"not line up with the header's names. If a value contains {quoted(body.delimiter)}, it needs quotation "
            "marks around it.",
            option="drop_rows",
        )
