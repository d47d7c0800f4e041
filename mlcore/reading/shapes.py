"""Cells grouped by shape: their text with every digit written as 9.

A million amounts have a handful of shapes, such as "$9,999.99". Each shape is understood once, with a regular
expression, and the digits of all its cells are then read together from the same places.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from mlcore.arrays import Floats, Ints, Mask
from mlcore.reading import arrow
from mlcore.reading.spellings import FULL_WIDTH, LONGEST, NINES

STRAY_SHARE = 0.1  # of cells may be spelt against the rest of their column and be left out


@dataclass(frozen=True, eq=False)
class CellGroup:
    text: str
    rows: Ints
    starts: Ints  # of each of those cells in `data`
    data: NDArray[np.uint8]

    def digits(self, start: int, stop: int) -> Floats:
        """The digits between two positions in the shape as a whole number, for each cell."""
        first = len(self.text[:start].encode())
        total = np.zeros(len(self.rows))
        for place, byte in enumerate(self.text[start:stop].encode(), first):
            if byte == ord("9"):
                total *= 10
                total += self.data[place:][self.starts] & 15
        return total

    def field(self, found: re.Match[str], name: str) -> Floats:
        """The digits of a named group, or 0 where the pattern has none."""
        return self.digits(*found.span(name)) if found.groupdict().get(name) else np.zeros(len(self.rows))


def group_by_shape(cells: arrow.Strings, skip: Mask | None = None) -> list[CellGroup]:
    """Every shape short enough to be a number or a date, leaving out the cells in `skip`."""
    if FULL_WIDTH in arrow.to_bytes(cells)[1].tobytes():
        cells = pc.utf8_normalize(cells, "NFKC")
    offsets, data = arrow.to_bytes(cells)
    codes, texts = arrow.distinct(arrow.from_bytes(offsets, data.tobytes().translate(NINES)))
    if skip is not None:
        codes = np.where(skip, len(texts), codes)
    order = np.argsort(codes.astype(np.min_scalar_type(len(texts))), kind="stable")
    ends = np.cumsum(np.bincount(codes, minlength=len(texts))).tolist()
    starts = offsets[order].astype(np.intp)
    return [
        CellGroup(text, order[start:end], starts[start:end], data)
        for text, start, end in zip(texts.to_pylist(), [0, *ends], ends, strict=False)
        if start < end and len(text) <= LONGEST
    ]
