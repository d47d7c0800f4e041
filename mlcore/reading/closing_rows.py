"""A few rows at the foot of a table that add up to nothing, and yet are not like its cases."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading.sums import ROUNDED
from mlcore.table import Column

_FEW = 4


def under_the_total(amounts: Sequence[Column], totals: Mask, cases: Mask) -> Mask:
    """Such as "VAT" or "Prior year", under a total of all the rows above it."""
    under, rows = np.zeros(len(cases), dtype=bool), np.flatnonzero(cases) if totals.any() else np.arange(0)
    if len(rows) <= _FEW:
        return under
    start = rows[-_FEW - 1]
    for total in np.flatnonzero(totals[start : rows[-1]]) + start:
        above, after = np.split(rows, [np.searchsorted(rows, total)])
        sums = ((np.nansum(each.values[above]), each.values[total]) for each in amounts)
        if len(above) >= _FEW and any(shown and np.isclose(exact, shown, rtol=ROUNDED) for exact, shown in sums):
            under[after] |= _unlike_the_cases(amounts, above, after).all()
    return under


def standing_apart(figures: Sequence[Column], blank: Mask, cases: Mask) -> Mask:
    """A few closing rows after a blank one, such as "Change on year", with no figure that could be a case's."""
    apart = np.zeros(len(cases), dtype=bool)
    if blank.any() and len(rows := np.flatnonzero(cases)) > 2 * _FEW:
        gap = np.flatnonzero(blank[: rows[-1]]).max(initial=-1)
        above, after = np.split(rows, [np.searchsorted(rows, gap)])
        if len(after) <= _FEW and not blank[above[0] : above[-1]].any():
            complete = [each for each in figures if each.kind == "number" and each.known[after].all()]
            apart[after] = len(complete) > 1 and _unlike_the_cases(complete, above, after).all()
    return apart


def _unlike_the_cases(amounts: Sequence[Column], cases: Ints, rows: Ints) -> Mask:
    """Which of the rows have no figure that could be a case's, or lack one that every case has."""
    lacking, usual = np.zeros((2, len(rows)), dtype=int)
    for column in amounts if len(rows) else ():
        values, own = column.values[cases], column.values[rows]
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        lacking += np.isnan(own) & column.known[cases].all()
        usual += (own >= low - abs(low) / 2) & (own <= high + abs(high) / 2)
    return (lacking > 0) | (usual == 0)
