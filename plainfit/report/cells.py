"""CSV files whose cells a spreadsheet will not run as formulas."""

import codecs
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mlcore.analysis.predictions import Predictions
from mlcore.reading.header import column_names
from mlcore.table import Table

_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
_SIGNED_AMOUNT = r"^\s*[-+][$£€]?[\d.,' ]*([eE][-+]?\d+)?\s*[%€]?\s*$"


def _as_text(cells: pa.Array) -> pa.Array:
    risky = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _SIGNED_AMOUNT))
    return pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)


def csv_bytes(columns: Mapping[str, Any], *, delimiter: str = ",") -> bytes:
    """With semicolons between cells, numbers get decimal commas."""
    arrays = []
    for values in columns.values():
        array = values if isinstance(values, pa.Array) else pa.array(values, from_pandas=True)
        if pa.types.is_floating(array.type) and delimiter == ";":
            array = pc.replace_substring(array.cast(pa.string()), ".", ",")
        arrays.append(_as_text(array) if pa.types.is_string(array.type) else array)
    sink = pa.BufferOutputStream()
    sink.write(codecs.BOM_UTF8)  # or Excel guesses the encoding
    names = _as_text(pa.array(list(columns), pa.string())).to_pylist()
    pyarrow.csv.write_csv(pa.table(arrays, names), sink, pyarrow.csv.WriteOptions(delimiter=delimiter))
    return bytes(sink.getvalue())


def predictions_csv(new_cases: Table, found: Predictions) -> bytes:
    """The new cases as they were typed, each with its prediction, range and flags."""
    added = {**found.columns, "extrapolating": np.where(found.extrapolating, "yes", "no"), "notes": found.notes()}
    names = column_names([*new_cases.columns, *added])
    values = [*(column.cells.texts for column in new_cases.by_name.values()), *added.values()]
    return csv_bytes(dict(zip(names, values, strict=True)), delimiter=";" if new_cases.source.delimiter == ";" else ",")
