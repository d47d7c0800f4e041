"""Between NumPy and Arrow through their buffers, because Arrow's own conversions import pandas, which is slow."""

import importlib
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from mlcore.arrays import Floats, Ints, Mask

Strings = Any  # a pyarrow.StringArray without nulls


def numbers(values: NDArray[Any]) -> Any:
    values = np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def from_numpy(values: NDArray[Any]) -> Any:
    """A column of any kind, with all numbers as floats."""
    kind = values.dtype.kind if values.ndim == 1 else "O"  # Arrow refuses other shapes in its own words
    if kind in "iuf":
        return numbers(values.astype(float, copy=False))
    if kind == "b":
        bits = np.packbits(values, bitorder="little")
        return pa.Array.from_buffers(pa.bool_(), len(values), [None, pa.py_buffer(bits)])
    return strings(values.tolist()) if kind == "U" else pa.array(values)


def with_gaps(values: Floats) -> Any:
    """With nothing where there is no finite number."""
    buffers = np.packbits(np.isfinite(values), bitorder="little"), np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.float64(), len(values), list(map(pa.py_buffer, buffers)))


def to_numpy(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def strings(texts: Sequence[str]) -> Strings:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.zeros(len(encoded) + 1, dtype=np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(encoded)), out=offsets[1:])
    return from_bytes(offsets, b"".join(encoded))


def from_bytes(offsets: Ints, data: bytes | memoryview) -> Strings:
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def to_bytes(cells: Strings) -> tuple[Ints, NDArray[np.uint8]]:
    """Where each cell starts (and the last one ends), and the UTF-8 of them all."""
    _, offsets, data = cells.buffers()
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    return starts, np.frombuffer(data or b"", np.uint8)


def take(cells: Strings, rows: Ints) -> Strings:
    return cells.take(numbers(np.asarray(rows, dtype=np.int64)))


def joined(*cells: Strings) -> Strings:
    return pa.concat_arrays(cells)


def followed_by(cells: Strings, endings: Strings) -> Strings:
    return _compute().binary_join_element_wise(cells, endings, strings([""])[0])


def written(values: Floats) -> Strings:
    """Numbers as text, to the 15 digits that a spreadsheet shows."""
    whole = (values == np.rint(values)) & (np.abs(values) < 1e15)
    rest = values[~whole]
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(14 - np.floor(np.log10(np.abs(rest))), 0, 22)
        rest = np.where(np.abs(rest) > 1e-7, np.rint(rest * scale) / scale, rest)
    texts = joined(*(numbers(each).cast(pa.string()) for each in (values[whole].astype(np.int64), rest)))
    return take(texts, np.where(whole, np.cumsum(whole), whole.sum() + np.cumsum(~whole)) - 1)


def spans(text: bytes, *edges: Ints) -> Strings:
    """One string for each row of `edges`: from the first edge to the second, then the third to the fourth, and so on.

    The edges must rise along each row, and from row to row.
    """
    offsets = np.append(np.column_stack(edges).ravel(), len(text)).astype(np.int32)
    parts = take(from_bytes(offsets, text), np.arange(0, len(offsets) - 1, 2))
    starts, data = to_bytes(parts)
    return from_bytes(np.ascontiguousarray(starts[:: len(edges) // 2]), data.data)


def to_floats(cells: Strings, gaps: Collection[str]) -> Floats:
    """NaN for empty cells and for those in `gaps`. Raises ArrowInvalid unless the rest are all bare numbers."""
    present = not_empty(cells)
    if not gaps and present.all() and np.isfinite(whole := to_numpy(cells.cast(pa.float64()))).all():
        return whole
    if gaps:
        present &= ~is_one_of(cells, gaps)
    buffers = np.packbits(present, bitorder="little"), *to_bytes(cells)
    with_nulls = pa.Array.from_buffers(pa.string(), len(cells), list(map(pa.py_buffer, buffers)))
    values = np.frombuffer(with_nulls.cast(pa.float64()).buffers()[1], count=len(cells))
    values[~(present & np.isfinite(values))] = np.nan
    return values


def not_empty(cells: Strings) -> Mask:
    offsets, _ = to_bytes(cells)
    return offsets[1:] > offsets[:-1]


def filled(cells: Strings, among: Mask | bool = True) -> Mask:
    """Which of the cells `among` hold more than spaces."""
    found = not_empty(cells) & among
    found[found] = not_empty(trimmed(take(cells, np.flatnonzero(found))))
    return found


def is_one_of(cells: Strings, texts: Collection[str]) -> Mask:
    return _to_mask(_compute().is_in(cells, strings(list(texts))))


def trimmed(cells: Strings) -> Strings:
    return _compute().utf8_trim_whitespace(cells)


def matches(cells: Strings, pattern: str) -> Mask:
    """Which cells contain a regular expression, in capitals or not."""
    if not len(cells):
        return np.zeros(0, dtype=bool)  # compiling a pattern takes longer than using it on a small table
    return _to_mask(_compute().match_substring_regex(cells, pattern, ignore_case=True))


def _to_mask(flags: Any) -> Mask:
    return to_numpy(flags.cast(pa.int8())).view(bool)


def _compute() -> Any:
    """Imported on first use, because charts use this module and have no need of it."""
    return importlib.import_module("pyarrow.compute")


def distinct(cells: Strings) -> tuple[Ints, Strings]:
    """Each cell's position among the different cells, and those cells in order of appearance."""
    encoded = cells.dictionary_encode()
    return to_numpy(encoded.indices), encoded.dictionary
