"""The rows under the header that are still taken for data, and the columns read from them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from mlcore.arrays import Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.reading import arrow
from mlcore.reading.columns import read_column, read_columns
from mlcore.reading.grid import Cells, Grid
from mlcore.reading.header import Header
from mlcore.reading.spellings import POINT
from mlcore.reading.ways import Guide
from mlcore.table import Column
from mlcore.threads import WORTH_THREADS, side_by_side
from mlcore.words import number


class Body:
    """A column with no name and no values is forgotten."""

    def __init__(
        self, grid: Grid, header: Header, readings: Mapping[str, str], progress: Callable[[float], object]
    ) -> None:
        self.header, self.delimiter = header, grid.source.delimiter
        comma_file = self.delimiter == ","
        self.guides = {name: Guide.of(readings.get(name, ""), comma_file=comma_file) for name in header.names}
        self._named = {name for name, named in zip(header.names, header.named, strict=True) if named}
        if grid.filled is None:
            cells = (column.between(header.start, len(grid)) for column in grid.columns)
            rows = np.arange(header.start, len(grid))
        else:  # of each run of blank rows, the first is enough to show the break
            wanted = grid.filled | np.roll(grid.filled, 1)
            rows = np.flatnonzero(wanted[header.start :]) + header.start
            cells = (column.take(rows) for column in grid.columns)
        self.cells = dict(zip(header.names, cells, strict=True))
        self.widths = None if grid.widths is None else grid.widths[rows]
        self.row_numbers: Ints = np.add(rows, 1, out=rows)
        self.columns: dict[str, Column] = {}
        self._read({}, lambda share: progress(0.3 + 0.6 * share))

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def typed_names(self) -> list[str]:
        typed = dict(zip(self.header.names, self.header.typed, strict=True))
        return [typed[name] for name in self.columns]

    @property
    def figures(self) -> list[Column]:
        return [column for column in self.columns.values() if column.holds_figures]

    @cached_property
    def bare(self) -> Mask:
        """The rows with no figures."""
        bare = np.ones(len(self), dtype=bool)
        for column in self.figures:
            bare &= ~column.known
            if not bare.any():
                break
        return bare

    def row(self, place: int) -> list[str]:
        return [self.cells[name][place] for name in self.columns]

    def keep(self, rows: Ints) -> None:
        """Read the columns again from these rows alone, so that a footnote has no say in how the data is spelt."""
        names, plain = list(self.cells), {name: each for name, each in self.columns.items() if _is_plain(each, rows)}
        self.columns = {}

        def take(name: str) -> tuple[Cells, Column | None]:
            cells, column = self.cells.pop(name), plain.pop(name, None)
            cells = (
                cells.deferring(rows)
                if column and 2 * len(rows) > len(cells) and not cells.sparse
                else cells.take(rows)
            )
            return cells, column and replace(column, values=column.values[rows], cells=cells)

        taken = dict(zip(names, side_by_side(take, names, rows=len(rows)), strict=True))
        self.cells = {name: cells for name, (cells, _) in taken.items()}
        self.row_numbers = self.row_numbers[rows]
        self.widths = None if self.widths is None else self.widths[rows]
        self._read({name: column for name, (_, column) in taken.items() if column})

    def change(self, cells: Mapping[str, Cells]) -> None:
        self.cells |= cells
        self._read({})

    def _read(self, settled: Mapping[str, Column], progress: Callable[[float], object] = lambda share: None) -> None:
        self.columns = {}
        vars(self).pop("bare", None)
        pa.default_memory_pool().release_unused()  # Arrow would hold on to what NumPy is about to ask for
        cells = {
            name: each for name, each in self.cells.items() if name in self._named or arrow.filled(each.texts).any()
        }
        columns = read_columns(cells, self.guides, progress, settled) if len(self) else {}
        self.columns = {name: each for name, each in columns.items() if name in self._named or each.known.any()}
        if not self.columns:
            raise InputError("The file has a header but no data rows.")


def _is_plain(column: Column, rows: Ints) -> bool:
    """Whether a long column of bare numbers would be read the same from just these rows."""
    if len(rows) <= WORTH_THREADS or column.kind != "number" or column.unit != number or column.problem or column.note:
        return False
    first = column.cells.take(rows[:200])
    again = read_column(column.name, first)
    return (
        not again.problem
        and (again.reading, again.identifier) == (column.reading, column.identifier)
        and column.reading in ("", POINT)
    )
