"""What was left out or assumed in reading a file, in sentences to stand beside the result."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Ints
from mlcore.reading.categories import is_missing
from mlcore.reading.encodings import ENCODINGS, looks
from mlcore.table import ABOVE_THE_TABLE, BLANK, BY_YOU, NO_FIGURES, REPEATED_HEADER, Column, LeftOut, Table
from mlcore.words import count, listing, quoted

_HELD_NO_FIGURES = (ABOVE_THE_TABLE, BLANK, NO_FIGURES, REPEATED_HEADER, BY_YOU)
_MOST_RUNS, _MOST_EXAMPLES, _MOST_COLUMNS = 4, 3, 6
_CELLS_SHOWN = 2_000


def set_aside(table: Table, names: Sequence[str]) -> list[str]:
    """`names` are the columns in use. A clean file has nothing to say."""
    columns = [table.by_name[name] for name in dict.fromkeys(names) if name in table.by_name]
    about_columns = [line for column in columns for line in (_gaps(table, column), column.note) if line]
    return [
        *_sheet(table),
        *(left_out(group, _MOST_RUNS) for group in table.left_out if group.reason not in _HELD_NO_FIGURES),
        *about_columns[:_MOST_COLUMNS],
        *table.notes,
        *_encoding(table),
    ]


def _sheet(table: Table) -> list[str]:
    source = table.source
    others = listing((quoted(name) for name in source.sheets if name != source.sheet), most=_MOST_EXAMPLES)
    return [f"Only {'' if source.encoding else 'the sheet '}{quoted(source.sheet)} was read, not {others}."] * bool(
        others
    )


def _encoding(table: Table) -> list[str]:
    source = table.source
    if not source.telling_words:
        return []
    words = looks(source.telling_words).get(source.encoding)
    name = ENCODINGS.get(source.encoding, source.encoding)
    return [
        f"The file does not say which alphabet it uses. It was read as {name}{f': {quoted(words)}' if words else ''}."
    ]


def _gaps(table: Table, column: Column) -> str:
    """The cells that held something, and gave no value."""
    if column.cells is None or not column.holds_figures or column.known.all():
        return ""
    rows = np.flatnonzero(~column.known)
    codes, texts = column.cells.take(rows).distinct()
    held = [
        place >= _CELLS_SHOWN or not is_missing(text) or text.lstrip()[:1] == "#" for place, text in enumerate(texts)
    ]
    rows = rows[np.array(held)[codes]]
    if not len(rows):
        return ""
    examples = listing([quoted(text[:30]) for text, kept in zip(texts, held, strict=True) if kept][:_MOST_EXAMPLES])
    became = "became a gap" if len(rows) == 1 else "became gaps"
    where = row_list(table.row_numbers[rows], _MOST_RUNS)
    return f"In {quoted(column.name)}, {count(len(rows), 'value')} {became}: {examples}, in {where}."


def row_runs(rows: Ints, most: int | None) -> list[str]:
    """Such as "1–3" and "9". Past `most` runs, the rest are counted."""
    breaks = np.flatnonzero(np.diff(rows) != 1) + 1
    starts, ends = rows[np.append(0, breaks)], rows[np.append(breaks - 1, -1)]
    runs = [
        str(start) if start == end else f"{start}–{end}" for start, end in zip(starts[:most], ends[:most], strict=True)
    ]
    if most is not None and len(starts) > most:
        runs.append(f"{len(rows) - breaks[most - 1]:,} more")
    return runs


def row_list(rows: Ints, most: int | None = 12) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listing(row_runs(rows, most))}"


def left_out(group: LeftOut, most: int | None = 12) -> str:
    return f"Left out {row_list(group.rows, most)}: {group.reason}."
