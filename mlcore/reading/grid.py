"""A file's cells, before anything is decided about headers or kinds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from mlcore import arrow
from mlcore.arrays import Floats
from mlcore.table import Source
from mlcore.words import Unit, number


@dataclass(frozen=True, eq=False)
class Cells:
    """One column as text. A workbook also gives the numbers it `stored` (NaN for other cells) and their `unit`."""

    texts: arrow.Strings
    stored: Floats | None = None
    unit: Unit = number

    def between(self, start: int, stop: int) -> "Cells":
        stored = None if self.stored is None else self.stored[start:stop]
        return replace(self, texts=self.texts[start:stop], stored=stored)


@dataclass(frozen=True, eq=False)
class Grid:
    """Position 0 of each column is the spreadsheet's row 1."""

    columns: Sequence[Cells]
    source: Source
    ragged: Mapping[int, Sequence[str]] = field(default_factory=dict)  # lines with an unusual number of cells
    usual_width: int = 0

    def __len__(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0

    def rows(self, start: int, stop: int) -> list[list[str]]:
        columns = (column.texts[start:stop].to_pylist() for column in self.columns)
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]
