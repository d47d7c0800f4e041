"""New cases, from a file, a frame or typed values, in the same terms as the cases a model learned from."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import Ambiguous, InputError
from mlcore.models.design import UNSEEN_LABEL
from mlcore.reading.categories import is_missing
from mlcore.reading.columns import read_column
from mlcore.reading.grid import Cells
from mlcore.reading.spellings import MAGNITUDES, unit_key
from mlcore.table import Column, Table, loosely
from mlcore.words import number, quoted

_LARGEST_FRACTION = 2  # a column of ratios may well pass 1


def align(table: Table, inputs: Sequence[Column]) -> list[Floats]:
    """One array for each input, with NaN where a case gives no usable value."""
    return [(_labels if known.kind == "category" else _amounts)(table.column(known.name), known) for known in inputs]


def _labels(new: Column, known: Column) -> Floats:
    places = {loosely(label): float(place) for place, label in enumerate(known.labels)}
    codes, texts = (new.cells or Cells.of(new.texts())).distinct()
    found = [places.get(loosely(text), np.nan if is_missing(text) else UNSEEN_LABEL) for text in texts]
    return np.array(found, dtype=float)[codes]


def _amounts(new: Column, known: Column) -> Floats:
    if isinstance(new.problem, Ambiguous):
        new = read_column(new.name, new.cells, hints=[known.reading])
    if new.problem:
        raise new.problem.with_traceback(None)
    if new.kind != known.kind:
        if not new.known.any():
            return np.full(len(new.values), np.nan)
        example = new.texts(np.flatnonzero(new.known)[:1])[0]
        raise InputError(f"{quoted(known.name)} needs a {known.kind}, not {quoted(example)}.")
    if new.unit == number or unit_key(new.unit) == unit_key(known.unit):
        return new.values
    # Beside "cm" or "k", an "m" cannot be taken as a million of them.
    if unit_key(new.unit) in MAGNITUDES and not known.unit.suffix.strip().isalpha():
        return new.values * 10.0 ** MAGNITUDES[unit_key(new.unit)]
    if known.unit != number:
        raise InputError(f"{quoted(known.name)} was learned in {known.unit}, but the new cases are in {new.unit}.")
    if new.unit.suffix == "%" and np.abs(known.values).max() < _LARGEST_FRACTION:
        raise InputError(
            f"{quoted(known.name)} was learned from small numbers with no % sign, so 12% could mean 12 or 0.12. "
            "Write the new cases the same way as the old."
        )
    return new.values
