"""CSV files whose cells a spreadsheet will not run as formulas."""

import codecs
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mlcore.analysis.predictions import Predictions
from mlcore.arrays import Ints
from mlcore.reading import arrow
from mlcore.reading.header import column_names
from mlcore.table import Table

_ROWS_AT_A_TIME = 50_000
_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
_SIGNED_AMOUNT = r"^\s*[-+][$£€]?[\d.,' ]*([eE][-+]?\d+)?\s*[%€]?\s*$"


def _as_text(cells: pa.Array) -> pa.Array:
    risky = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _SIGNED_AMOUNT))
    return pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells) if risky.true_count else cells


def csv_bytes(columns: Mapping[str, Any], *, delimiter: str = ",") -> bytes:
    """With semicolons between cells, numbers get decimal commas."""
    return _written([columns], delimiter)


def _written(batches: Iterable[Mapping[str, Any]], delimiter: str) -> bytes:
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # or Excel guesses the encoding
    for place, columns in enumerate(batches):
        arrays = (each if isinstance(each, pa.Array) else pa.array(each, from_pandas=True) for each in columns.values())
        names = _as_text(arrow.strings(list(columns))).to_pylist()
        table = pa.Table.from_arrays([_cells(each, delimiter) for each in arrays], names)
        pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(include_header=not place, delimiter=delimiter))
    return file.getvalue()


def _cells(array: pa.Array, delimiter: str) -> pa.Array:
    if pa.types.is_dictionary(array.type):
        return _as_text(array.dictionary).take(array.indices)
    if pa.types.is_floating(array.type) and delimiter == ";":
        return pc.replace_substring(array.cast(pa.string()), ".", ",")
    return _as_text(array) if pa.types.is_string(array.type) else array


def _repeated(codes: Ints, texts: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(arrow.numbers(codes), arrow.strings(texts))


def predictions_csv(new_cases: Table, found: Predictions) -> bytes:
    """The new cases as they were typed, each with its prediction, range and flags."""
    headings = {end: f"{end} ({100 * found.coverage:.6g}% range)" for end in ("low", "high")}
    codes, notes = found.different_notes()

    def batch(start: int) -> dict[str, Any]:
        rows = slice(start, start + _ROWS_AT_A_TIME)
        added = {
            headings.get(name, name): values if values.dtype == object else arrow.with_gaps(values)
            for name, values in found.rounded(rows).items()
        }
        added["extrapolating"] = _repeated(found.extrapolating[rows].astype(np.int8), ["no", "yes"])
        added["notes"] = _repeated(codes[rows], notes)
        typed = (column.cells.between(rows.start, rows.stop).texts for column in new_cases.by_name.values())
        return dict(zip(column_names([*new_cases.columns, *added]), [*typed, *added.values()], strict=True))

    batches = map(batch, range(0, len(new_cases), _ROWS_AT_A_TIME))
    return _written(batches, ";" if new_cases.source.delimiter == ";" else ",")
