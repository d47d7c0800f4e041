"""Between NumPy and Arrow through their buffers, because Arrow's own conversions import pandas, which is slow."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from mlcore.arrays import Ints

Strings = Any  # a pyarrow.StringArray without nulls


def numbers(values: NDArray[Any]) -> Any:
    values = np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def to_numpy(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def strings(texts: Sequence[str]) -> Strings:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.zeros(len(encoded) + 1, dtype=np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(encoded)), out=offsets[1:])
    return from_bytes(offsets, b"".join(encoded))


def from_bytes(offsets: Ints, data: bytes) -> Strings:
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def to_bytes(cells: Strings) -> tuple[Ints, NDArray[np.uint8]]:
    """Where each cell starts (and the last one ends), and the UTF-8 of them all."""
    _, offsets, data = cells.buffers()
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    return starts, np.frombuffer(data or b"", np.uint8)


def take(cells: Strings, rows: Ints) -> Strings:
    return cells.take(numbers(np.asarray(rows, dtype=np.int64)))


def distinct(cells: Strings) -> tuple[Ints, Strings]:
    """Each cell's position among the different cells, and those cells in order of appearance."""
    encoded = cells.dictionary_encode()
    return to_numpy(encoded.indices), encoded.dictionary
