"""A pandas DataFrame, or columns of plain values, as a table."""

from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.reading import arrow
from mlcore.reading.categories import read_words
from mlcore.reading.codes import label_codes
from mlcore.reading.columns import read_column
from mlcore.reading.grid import Cells, Stored
from mlcore.reading.header import column_names
from mlcore.reading.measures import HOURS
from mlcore.reading.roles import recognise
from mlcore.table import Column, Table


def as_table(data: Any) -> Table:
    """`data` is a Table, a DataFrame, or a mapping from names to columns. Rows are numbered from 1."""
    if isinstance(data, Table):
        return data
    if not hasattr(data, "items"):
        raise InputError("The data must be a table from read_table, a DataFrame or a mapping of columns.")
    pairs = list(data.items())
    lengths = {len(values) for _, values in pairs}
    if len(lengths) > 1:
        raise InputError("The columns are not all the same length.")
    names = column_names([str(name) for name, _ in pairs])
    columns = {name: recognise(_column(name, values)) for name, (_, values) in zip(names, pairs, strict=True)}
    return Table(label_codes(columns), np.arange(1, max(lengths, default=0) + 1))


def _column(name: str, values: Any) -> Column:
    if getattr(getattr(values, "dtype", None), "tz", None):
        values = values.dt.tz_convert(None)
    array = np.asarray(values)
    declared = str(getattr(values, "dtype", "")) == "category"
    if (array.dtype.kind in "iuf" and not declared) or not len(array):
        floats = array.astype(float)
        return Column(name, "number", np.where(np.isfinite(floats), floats, np.nan))
    if array.dtype.kind == "M":
        return Column(name, "date", (array - np.datetime64("1970-01-01")) / np.timedelta64(1, "D"))
    if array.dtype.kind == "m":
        return Column(name, "number", array / np.timedelta64(1, "h"), HOURS.unit)
    cells = array.tolist()
    texts = arrow.strings(["" if cell is None or str(cell) in ("nan", "<NA>", "NaT") else str(cell) for cell in cells])
    if declared:
        order = [str(each) for each in values.dtype.categories] if values.dtype.ordered else []
        return read_words(name, Cells(texts), kind="category", declared=order)
    stored = np.array([cell if type(cell) in (float, int) else np.nan for cell in cells], dtype=float)
    return read_column(name, Cells(texts, Stored(stored, np.zeros(len(cells), dtype=int))), comma_file=True)
