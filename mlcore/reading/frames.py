"""A pandas DataFrame, or columns of plain values, as a table."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.reading.answers import read_ticks
from mlcore.reading.categories import read_words
from mlcore.reading.codes import label_codes
from mlcore.reading.columns import read_column
from mlcore.reading.grid import Cells, Stored
from mlcore.reading.header import column_names
from mlcore.reading.measures import HOURS
from mlcore.reading.roles import recognise
from mlcore.reading.ways import Guide
from mlcore.table import Column, Table


def as_table(data: Any) -> Table:
    """`data` is a Table, a DataFrame, or a mapping from names to columns. Rows are numbered from 1."""
    table = as_it_stands(data)
    if table is data:
        return table
    columns = {name: recognise(read_ticks(column, Guide())) for name, column in table.by_name.items()}
    return replace(table, by_name=label_codes(columns))


def as_it_stands(data: Any) -> Table:
    """With no guess at which numbers are really dates, IDs or codes."""
    if isinstance(data, Table):
        return data
    if not hasattr(data, "items"):
        raise InputError("The data must be a table from read_table, a DataFrame or a mapping of columns.")
    pairs = list(data.items())
    lengths = {len(values) for _, values in pairs}
    if len(lengths) > 1:
        raise InputError("The columns are not all the same length.")
    names = column_names([str(name) for name, _ in pairs])
    columns = {name: _column(name, values) for name, (_, values) in zip(names, pairs, strict=True)}
    return Table(columns, np.arange(1, max(lengths, default=0) + 1))


def _column(name: str, values: Any) -> Column:
    dtype = str(getattr(values, "dtype", ""))
    if dtype == "category":
        labels = [str(each) for each in values.dtype.categories]
        cells = Cells.of([*labels, ""]).take(
            np.asarray(getattr(values, "cat", values).codes, dtype=int) % (len(labels) + 1)
        )
        return read_words(name, cells, kind="category", declared=labels if values.dtype.ordered else [])
    if dtype.startswith(("str", "bool")) and hasattr(values, "factorize") and len(values):
        codes, different = values.factorize()
        cells = Cells.of([*map(str, different.tolist()), ""]).take(codes % (len(different) + 1))
        return read_column(name, cells, Guide(comma_file=True))
    if getattr(getattr(values, "dtype", None), "tz", None):
        values = values.dt.tz_convert(None)
    array = np.asarray(values)
    if array.dtype.kind in "iuf" or not len(array):
        floats = array.astype(float)
        floats[np.isinf(floats)] = np.nan
        return Column(name, "number", floats)
    if array.dtype.kind == "M":
        return Column(name, "date", (array - np.datetime64("1970-01-01")) / np.timedelta64(1, "D"))
    if array.dtype.kind == "m":
        return Column(name, "number", array / np.timedelta64(1, "h"), HOURS.unit)
    objects = array.tolist()
    cells = Cells.of(["" if each is None or str(each) in ("nan", "<NA>", "NaT") else str(each) for each in objects])
    stored = np.array([each if type(each) in (float, int) else np.nan for each in objects], dtype=float)
    cells = replace(cells, stored=Stored(stored, np.zeros(len(objects), dtype=int)))
    return read_column(name, cells, Guide(comma_file=True))
