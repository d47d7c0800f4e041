"""A sheet of any kind of workbook as a list of its filled cells, and from that to a grid."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.reading import arrow, limits
from mlcore.reading.formats import PLAIN, Format
from mlcore.reading.grid import DeferredCells, Grid, Stored
from mlcore.reading.kinds import is_figure
from mlcore.reading.spellings import is_currency
from mlcore.table import EXCEL_1970, Source
from mlcore.words import count, listing, quoted

DAY_ZERO_1900, DAY_ZERO_1904 = -EXCEL_1970, 1462 - EXCEL_1970
LAST_DAY, LONGEST_SPAN = 2_957_000, 10_000  # as day numbers: of a date, and of a length of time
Merged = tuple[int, int, int]  # its top row, bottom row and column
_ROWS_SAMPLED, _ROWS_OF_A_TABLE = 80, 15
_FAR = {"rows": 1_000, "columns": 50}  # empty ones between the table and a stray cell
_STRAY_SHARE, _FEW_STRAYS = 0.01, 20


@dataclass(frozen=True, eq=False)
class Sheet:
    """Each filled cell has a row and column, from 0, and either a number or a text."""

    rows: Ints
    columns: Ints
    numbers: Floats  # NaN where it has a text
    texts: arrow.Strings  # one for each NaN
    styles: Ints  # positions in `formats`
    formats: Sequence[Format] = (PLAIN,)
    merged: Sequence[Merged] = ()
    hidden: Sequence[int] = ()  # rows
    uncomputed: Collection[int] = ()  # columns with formulas that have no saved value
    strays: Ints = field(default_factory=lambda: np.arange(0))  # the row of each, if they were set aside already
    day_zero: int = DAY_ZERO_1900

    @classmethod
    def of(cls, cells: Sequence[tuple[int, int, float | str]]) -> "Sheet":
        rows, columns = (np.array([cell[part] for cell in cells], dtype=int) for part in (0, 1))
        numbers = np.array([np.nan if isinstance(value, str) else value for _, _, value in cells], dtype=float)
        texts = [str(cells[at][2]) for at in np.flatnonzero(np.isnan(numbers)).tolist()]
        return cls(rows, columns, numbers, arrow.strings(texts), np.zeros(len(cells), dtype=int))

    def merit(self) -> tuple[int, int, bool]:
        """How much its top looks like a table: its rows with figures, its rows of several cells, and any cell."""
        is_text = np.isnan(self.numbers)
        top = self.rows < self.rows.min(initial=limits.MOST_ROWS) + _ROWS_SAMPLED
        figures = ~is_text
        words = arrow.take(self.texts, np.flatnonzero(top[is_text])).to_pylist()
        figures[top & is_text] = [word[-1:].isdigit() or is_figure(word) for word in words]
        rows, places = np.unique(self.rows[top], return_inverse=True)
        full = np.bincount(places) > 1
        return int((full & (np.bincount(places, figures[top]) > 0)).sum()), int(full.sum()), bool(len(rows))


def clock_time(days: float) -> str:
    """A length of time as hours, minutes and seconds."""
    minutes, seconds = divmod(round(86_400 * abs(days)), 60)
    return f"{'-' * (days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def choose(names: Sequence[str], visible: Iterable[str], asked: str | None, load: Callable[[str], Sheet]) -> Grid:
    """The sheet asked for, or the first with a table of some size, or else the one with the most figures."""
    if asked is not None and asked not in names:
        raise InputError(f"There is no sheet called {quoted(asked)}. There are {listing(map(quoted, names), most=12)}.")
    best: tuple[tuple[int, int, bool], str, Sheet] | None = None
    refusals = {}
    for name in visible if asked is None else [asked]:
        try:
            sheet = load(name)
        except InputError as refusal:
            refusals[name] = refusal
            continue
        if (merit := sheet.merit()) > (best[0] if best else (0, 0, False)):
            best = merit, name, sheet
        if merit[0] >= _ROWS_OF_A_TABLE:
            break
    if refusals and (best is None or best[0][0] < _ROWS_OF_A_TABLE // 3):
        raise next(iter(refusals.values()))
    if best is None:
        raise InputError("The workbook is empty." if asked is None else f"The sheet {quoted(asked)} is empty.")
    grid = _grid(best[2], Source(sheet=best[1], sheets=tuple(names), day_zero=best[2].day_zero))
    skipped = [f"The sheet {quoted(name)} could not be read. {refusal}" for name, refusal in refusals.items()]
    return replace(grid, notes=[*grid.notes, *skipped])


def near_the_table(rows: Ints, columns: Ints) -> Mask:
    """False for a few cells that lie far below or far to the right of the rest."""
    near = np.ones(len(rows), dtype=bool)
    for places, far in ((rows, _FAR["rows"]), (columns, _FAR["columns"])):
        if np.abs(np.diff(places)).max(initial=0) > far:
            used, cells = np.unique(places, return_counts=True)
            beyond = len(places) - np.cumsum(cells)[:-1]
            few = beyond <= min(max(_FEW_STRAYS, _STRAY_SHARE * len(places)), len(places) / 3)
            near &= places <= used[:-1][few & (np.diff(used) > far)].min(initial=used[-1])
    return near


def _grid(sheet: Sheet, source: Source) -> Grid:
    near = near_the_table(sheet.rows, sheet.columns)
    rows, columns = sheet.rows[near], sheet.columns[near]
    height, width = int(rows.max()) + 1, max([int(columns.max()), *sheet.uncomputed][: limits.MOST_COLUMNS]) + 1
    limits.check_sheet(height, width, len(rows))
    places = np.full((width, height), len(near), dtype=np.int32)  # of each cell in the sheet's list
    places[columns, rows] = np.flatnonzero(near)
    contents = _Contents(sheet)
    notes = _fill_merged(places, contents.values, sheet.merged)
    units = [each.unit for each in sheet.formats]
    cells = [
        DeferredCells(contents.spell, own, Stored(contents.values[own], contents.styles[own], units)) for own in places
    ]
    strays = np.append(sheet.strays, sheet.rows[~near])
    if len(strays):
        notes.append(
            f"{count(len(strays), 'stray cell')} far from the table {'was' if len(strays) == 1 else 'were'} ignored."
        )
    return Grid(
        cells,
        source,
        hidden=np.array(sheet.hidden, dtype=int),
        strays=np.unique(strays[strays >= height]),
        uncomputed=sheet.uncomputed,
        notes=notes,
    )


class _Contents:
    """Each cell's number as meant and its style, in the order of the sheet's list. One more, the last, is empty."""

    def __init__(self, sheet: Sheet) -> None:
        formats = sheet.formats
        self.styles, self._numbers = np.append(sheet.styles, 0), np.append(sheet.numbers, np.nan)
        self._texts, self._places = (
            arrow.joined(sheet.texts, arrow.strings([""])),
            np.flatnonzero(np.isnan(self._numbers)),
        )
        for style in (place for place, each in enumerate(formats) if each.times != 1):
            own = self.styles == style
            with np.errstate(over="ignore"):  # 0.07 × 100 is not quite 7
                self._numbers[own] = np.round(self._numbers[own] * formats[style].times, 12)
        self._endings = ["" if is_currency(str(each.unit)) else each.unit.suffix for each in formats]
        self.values = self._numbers
        if {"CR", "DR"} <= {each.side for each in formats}:  # the sign is in the format alone, so read them as typed
            self._endings = [
                f" {each.side}" if each.side else usual for each, usual in zip(formats, self._endings, strict=True)
            ]
            self.values = np.where(np.array([bool(each.side) for each in formats])[self.styles], np.nan, self._numbers)

    def spell(self, cells: Ints) -> arrow.Strings:
        is_text = np.isnan(self._numbers[cells])
        texts = arrow.take(self._texts, np.searchsorted(self._places, cells[is_text]))
        if is_text.all():
            return texts
        written = arrow.written(self._numbers[cells[~is_text]])
        if any(self._endings):
            written = arrow.followed_by(written, arrow.take(arrow.strings(self._endings), self.styles[cells[~is_text]]))
        places = np.where(is_text, np.cumsum(is_text), len(texts) + np.cumsum(~is_text)) - 1
        return arrow.take(arrow.joined(texts, written), places)


def _fill_merged(places: Ints, values: Floats, merged: Sequence[Merged]) -> list[str]:
    """A value merged down a column belongs to each of its rows, unless it is an amount that may be their total."""
    width, height = places.shape
    merged = [(top, bottom, column) for top, bottom, column in merged if top < min(bottom, height) and column < width]
    if not merged:
        return []
    numeric = np.isfinite(values[places])
    last = np.flatnonzero(numeric.sum(axis=1) >= 0.9 * numeric.sum(axis=1).max()).max()
    totals = 0
    for top, bottom, column in merged:
        value = values[places[column, top]]
        if np.isnan(value) or column < last or (1900 <= value <= 2100 and value == round(value)):
            places[column, top : bottom + 1] = places[column, top]
        else:
            totals += 1
    return [f"An amount merged over several rows was counted once, in the first ({count(totals, 'time')})."] * bool(
        totals
    )
