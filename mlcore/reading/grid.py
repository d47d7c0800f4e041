"""A file's cells, before anything is decided about headers or kinds."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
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
    sparse: ClassVar[bool] = False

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

    def deferring(self, rows: Ints) -> "Cells":
        """As `take`, but nothing is copied until it is needed."""
        return DeferredCells(lambda some: self.take(some).texts, rows, self.stored and self.stored[rows])

    def with_texts(self, rows: Ints, texts: Sequence[str]) -> "Cells":
        """A copy in which these rows of a text file hold other cells."""
        order = np.arange(len(self))
        order[rows] = len(self) + np.arange(len(rows))
        return Cells(arrow.take(arrow.joined(self.texts, arrow.strings(texts)), order))

    def with_rows_of(self, other: "Cells", rows: Ints) -> "Cells":
        """A copy in which these rows are those of another column of the same sheet."""
        order = np.arange(len(self))
        order[rows] += len(self)
        stored = None
        if self.stored and other.stored:
            values = np.append(self.stored.values, other.stored.values)
            stored = Stored(values, np.append(self.stored.codes, other.stored.codes), self.stored.units)
        return Cells(arrow.joined(self.texts, other.texts), stored).take(order)


class DeferredCells(Cells):
    """Cells that are spelt out only if asked for. A long column of numbers rarely is."""

    _spell: Callable[[Ints], arrow.Strings]
    _places: Ints

    def __init__(self, spell: Callable[[Ints], arrow.Strings], places: Ints, stored: Stored | None = None) -> None:
        vars(self).update(_spell=spell, _places=places, stored=stored)

    @cached_property
    def texts(self) -> arrow.Strings:
        return self._spell(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, row: int) -> str:
        return Cells(self._spell(self._places[[row]]))[0]

    def between(self, start: int, stop: int) -> Cells:
        return self.take(slice(start, stop))

    def take(self, rows: Ints | slice) -> Cells:
        return DeferredCells(self._spell, self._places[rows], self.stored and self.stored[rows])


class SparseCells(Cells):
    """A mostly blank column of text, which keeps only its filled cells and spells out the rest when asked."""

    rows: Ints
    filled: arrow.Strings
    length: int
    sparse = True

    def __init__(self, rows: Ints, filled: arrow.Strings, length: int) -> None:
        vars(self).update(rows=rows, filled=filled, length=length)

    @property
    def texts(self) -> arrow.Strings:
        return self._spelt_out(0, self.length)

    def _spelt_out(self, start: int, stop: int) -> arrow.Strings:
        first, last = np.searchsorted(self.rows, [start, stop])
        starts, data = arrow.to_bytes(self.filled)
        repeats = np.diff(np.concatenate([[start - 1], self.rows[first:last], [stop]]))
        return arrow.from_bytes(np.repeat(starts[first : last + 1], repeats), data.data)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, row: int) -> str:
        return Cells(self._spelt_out(row, row + 1))[0]

    def between(self, start: int, stop: int) -> Cells:
        start, stop = min(start, self.length), min(stop, self.length)
        first, last = np.searchsorted(self.rows, [start, stop])
        return SparseCells(self.rows[first:last] - start, self.filled[first:last], stop - start)

    def take(self, rows: Ints) -> Cells:
        places = np.searchsorted(self.rows, rows)
        found = np.flatnonzero(np.append(self.rows, -1)[places] == rows)
        taken = SparseCells(found, arrow.take(self.filled, places[found]), len(rows))
        return taken if 4 * len(found) < len(rows) else Cells(taken.texts)


@dataclass(frozen=True, eq=False)
class Grid:
    """Position 0 of each column is the spreadsheet's row 1."""

    columns: Sequence[Cells]
    source: Source
    widths: Ints | None = None  # how many cells each line of text has, if they differ
    filled: Mask | None = None  # the rows that hold anything, if the file is mostly blank
    quoted: bool = False  # whether the text opens on a quotation mark
    hidden: Ints = field(default_factory=lambda: np.arange(0))  # positions of rows that the sheet does not show
    strays: Ints = field(default_factory=lambda: np.arange(0))  # positions of rows far below the table
    uncomputed: Collection[int] = ()  # positions of columns whose formulas have no saved values
    notes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def rows(self, start: int, stop: int) -> list[list[str]]:
        columns = (column.between(start, stop).texts.to_pylist() for column in self.columns)
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]
