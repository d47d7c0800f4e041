"""A file's cells, before anything is decided about headers or kinds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mlcore import arrow
from mlcore.arrays import Floats, Ints
from mlcore.table import Source
from mlcore.words import Unit, number


@dataclass(frozen=True, eq=False)
class Cells:
    """One column as text. A workbook also gives the numbers it `stored` (NaN for other cells) and their `units`."""

    texts: arrow.Strings
    stored: Floats | None = None
    units: Sequence[Unit] = ()  # commonest first

    @property
    def unit(self) -> Unit:
        return self.units[0] if self.units else number

    def between(self, start: int, stop: int) -> "Cells":
        stored = None if self.stored is None else self.stored[start:stop]
        return replace(self, texts=self.texts[start:stop], stored=stored)

    def take(self, rows: Ints) -> "Cells":
        stored = None if self.stored is None else self.stored[rows]
        return replace(self, texts=arrow.take(self.texts, rows), stored=stored)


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
