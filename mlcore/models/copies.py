"""Rows that repeat one case, as when a file is pasted twice or a matter's total stands on each of its invoices."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.table import Column

_MOST_ROWS = 100_000
_SPARSE = 3  # places on an input's scale for each value that it takes
_MOST_AT_ODDS = 0.05  # share of the cases with another's inputs and a different outcome


def case_numbers(inputs: Sequence[Column], outcome: Column) -> Ints | None:
    """A number for each row that its copies share. None unless most cases repeat, and not by coincidence."""
    rows, sparse = len(outcome.values), False
    if rows > _MOST_ROWS:
        return None
    for column in inputs:
        values = np.unique(column.values)
        if 3 * len(values) > 2 * rows:
            return None
        sparse |= column.holds_figures and _is_sparse(values)
    if not sparse:  # on a short scale, such as 1 to 5, different cases are bound to coincide
        return None
    alike: Ints = np.zeros(rows, dtype=np.intp)
    for column in inputs:
        alike = _split(alike, column.values)
    same = _split(alike, outcome.values)
    sizes = np.bincount(same)
    agree = alike.max() + 1 >= (1 - _MOST_AT_ODDS) * len(sizes)
    return same if agree and np.mean(sizes > 1) >= 0.5 else None


def _is_sparse(values: Floats) -> bool:
    return len(values) > 2 and bool(np.ptp(values) > _SPARSE * len(values) * np.diff(values).min())


def _split(numbers: Ints, values: Floats) -> Ints:
    """Numbered again, so that rows share a number only if they also share a value."""
    return np.unique(numbers * len(values) + np.unique(values, return_inverse=True)[1], return_inverse=True)[1]
