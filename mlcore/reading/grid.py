"""A file's cells, before anything is decided about headers or kinds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.reading import arrow
from mlcore.table import Source
from mlcore.words import Unit, number


@dataclass(frozen=True, eq=False)
class Stored:
    """The cells that a workbook or a frame holds as numbers, so that there is no spelling to decide."""

    values: Floats  # NaN for other cells
    codes: Ints  # each cell's position in `units`
    units: Sequence[Unit] = (number,)

    def __getitem__(self, rows: Ints | slice) -> "Stored":
        return replace(self, values=self.values[rows], codes=self.codes[rows])

    @property
    def known(self) -> Mask:
        return np.isfinite(self.values)

    def by_unit(self) -> list[tuple[Unit, Ints, Floats]]:
        """The rows in each unit, and their values."""
        known = self.known
        groups = ((code, np.flatnonzero(known & (self.codes == code))) for code in np.unique(self.codes[known]))
        return [(self.units[code], rows, self.values[rows]) for code, rows in groups]


@dataclass(frozen=True, eq=False)
class Cells:
    """One column as text."""

    texts: arrow.Strings
    stored: Stored | None = None

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, row: int) -> str:
        return str(self.texts[row].as_py()).strip()

    def __iter__(self) -> Iterator[str]:
        return (text.strip() for text in self.texts.to_pylist())

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Cells":
        return cls(arrow.strings(texts))

    def distinct(self) -> tuple[Ints, list[str]]:
        """Each cell's position among the different cells, and those cells in order of appearance."""
        codes, different = arrow.distinct(self.texts)
        return codes, different.to_pylist()

    def codes(self) -> Ints:
        """A number that equal cells share."""
        return arrow.distinct(self.texts)[0]

    def between(self, start: int, stop: int) -> "Cells":
        return Cells(self.texts[start:stop], self.stored and self.stored[start:stop])

    def take(self, rows: Ints) -> "Cells":
        return Cells(arrow.take(self.texts, rows), self.stored and self.stored[rows])


@dataclass(frozen=True, eq=False)
class Grid:
    """Position 0 of each column is the spreadsheet's row 1."""

    columns: Sequence[Cells]
    source: Source
    widths: Ints | None = None  # how many cells each line of text has, if they differ

    def __len__(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0

    def rows(self, start: int, stop: int) -> list[list[str]]:
        columns = (column.texts[start:stop].to_pylist() for column in self.columns)
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]
