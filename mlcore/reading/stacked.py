"""Tables that stand one above another. A heading starts one only if it names columns, or other figures follow."""

import re
from itertools import pairwise

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.reading.body import Body
from mlcore.reading.grid import Cells
from mlcore.reading.kinds import kind_of
from mlcore.reading.roles import name_figures
from mlcore.table import loosely
from mlcore.words import quoted

_HEADINGS_TRIED, _ROWS_COMPARED = 200, 50
_REMARK = re.compile(r"^(no(?! of\b)|not|see) |\b(waived|tb[acd]|pending|unknown)\b", re.I)


def _headings(body: Body) -> list[int]:
    """The rows with no figures that stand just above some."""
    return list(np.flatnonzero(body.bare[:-1] & ~body.bare[1:])[:_HEADINGS_TRIED].tolist())


def line_up(body: Body) -> None:
    """Where the header is repeated in another order, put the cells below it back under their own names."""
    names, typed = list(body.columns), [loosely(name) for name in body.typed_names]
    if len(set(typed)) < len(typed):
        return
    repeats = {row: own for row in _headings(body) if sorted(own := [*map(loosely, body.row(row))]) == sorted(typed)}
    moved: dict[str, Cells] = {}
    for start, stop in pairwise([*repeats, len(body)]):
        for name, wanted in zip(names, typed, strict=True):
            if (source := names[repeats[start].index(wanted)]) != name:
                cells = moved[name] if name in moved else body.cells[name]
                moved[name] = cells.with_rows_of(body.cells[source], np.arange(start, stop))
    if moved:
        body.change(moved)


def other_tables(body: Body) -> tuple[list[int], list[str]]:
    """The position of each later table's header, and a note if a heading that could have been one was passed over."""
    typed = [loosely(name) for name in body.typed_names]
    headings, starts, passed = _headings(body), [0], []
    with_figures = np.flatnonzero(~body.bare) if headings else np.arange(0)
    for row, following in pairwise([*headings, len(body)]):
        first, here, last = np.searchsorted(with_figures, [starts[-1], row, following])
        above, below = with_figures[first:here][-_ROWS_COMPARED:], with_figures[here:last][:_ROWS_COMPARED]
        own = [loosely(cell) for cell in body.row(row)]
        places = [
            place
            for place, column in enumerate(body.columns.values())
            if column.holds_figures and 2 * column.known[below].sum() > len(below)
        ]
        names = [own[place] for place in places]
        if not len(above) or len({name for name in names if kind_of(name) == "text"}) < max(len(names), 1):
            continue
        if names == [typed[place] for place in places]:
            continue
        after_blank = any(not any(body.row(each)) for each in range(max(row - 3, 0), row))
        of_figures = len(names) > 1 and name_figures(names) and not _remarks(body, row)
        named = set(filter(None, own)) & set(typed) or of_figures
        if named or (after_blank and _unlike(body, above, below)):
            starts.append(row)
            typed = own
        elif after_blank and len(starts) == 1:
            passed.append(row)
    notes = [
        f"Row {body.row_numbers[row]:,}, {quoted(', '.join(filter(None, body.row(row))))}, was taken for a heading "
        "within the table. If it starts another table, leave out the rows below it."
        for row in passed[:1]
    ]
    return starts[1:], notes


def _remarks(body: Body, row: int) -> bool:
    """Whether its words, such as "fixed fee", stand in for one case's figures, and are not written as names are."""
    pairs = zip(body.columns.values(), body.typed_names, body.row(row), strict=True)
    cells = [(name, cell) for column, name, cell in pairs if column.holds_figures and cell]
    return any(_REMARK.search(cell) or (name[:1].isupper() and cell[:1].islower()) for name, cell in cells)


def main_table(body: Body, starts: list[int]) -> int | None:
    """The row number of a later header, if its table is much longer than the first."""
    sizes = (
        [int((~body.bare[start:stop]).sum()) for start, stop in pairwise([0, *starts, len(body)])] if starts else [0]
    )
    return int(body.row_numbers[starts[int(np.argmax(sizes)) - 1]]) if max(sizes) > 2 * sizes[0] else None


def _unlike(body: Body, above: Ints, below: Ints) -> bool:
    return any(_differ(column.values[above], column.values[below]) for column in body.figures)


@np.errstate(over="ignore")
def _differ(one: Floats, other: Floats) -> bool:
    """Whether only one of them is filled in, or only one is in whole numbers, or they are of different sizes."""
    filled = sorted(float(np.isfinite(each).mean()) for each in (one, other))
    if filled[0] == 0:
        return filled[1] > 0.8
    one, other = np.abs(one[np.isfinite(one)]), np.abs(other[np.isfinite(other)])
    whole = sorted(float(np.mean(each == np.rint(each))) for each in (one, other))
    small, large = sorted((one, other), key=lambda each: float(np.median(each)))
    apart = np.median(large) > max(3 * np.median(small), small.max()) and np.median(small) < large.min()
    if min(len(one), len(other)) < 5:  # so few are often all small or all large
        apart = large.min() > 5 * small.max()
    return bool(apart or (whole[0] < 0.3 and whole[1] == 1 and min(len(one), len(other)) > 2))
