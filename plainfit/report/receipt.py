"""How a file was read, in words, for the page, the terminal and the memo."""

import codecs
import re
from collections.abc import Iterable

import numpy as np

from mlcore import InputError
from mlcore.arrays import Ints
from mlcore.checks.findings import Finding
from mlcore.reading.delimiters import DELIMITERS
from mlcore.reading.limits import MOST_ROWS
from mlcore.table import ABOVE_THE_TABLE, BLANK, Column, LeftOut, Table
from mlcore.words import count, listing, quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "mac-roman": "Mac Roman",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}


def opening(table: Table) -> str:
    source = table.source
    header = f"Row {table.header_row} names the columns." if table.header_row else "There is no header row."
    if source.sheet:
        return f"Sheet {quoted(source.sheet)}{f', of {len(source.sheets)}' * (len(source.sheets) > 1)}. {header}"
    if not source.encoding:
        return ""
    name = ENCODINGS.get(codecs.lookup(source.encoding).name.removesuffix("-sig"), source.encoding)
    return f"{name} text, separated by {DELIMITERS[source.delimiter]}. {header}"


def kind(column: Column) -> str:
    """Such as "numbers in $ (decimal point)"."""
    if column.problem:
        return f"in doubt: {column.problem}"
    if not column.known.any():
        return "empty"
    if column.identifier:
        return "IDs"
    if column.kind in ("category", "text"):
        return count(len(column.labels), "label") if column.labels else "free text"
    return (
        f"{column.kind}s"
        + f" in {column.unit}" * bool(str(column.unit))
        + f" ({column.reading})" * bool(column.reading)
    )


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


def parse_rows(typed: str) -> tuple[int, ...]:
    """The rows meant by "12, 40-45"."""
    runs = [
        re.fullmatch(r"(\d{1,7})(?:[-–](\d{1,7}))?", run)
        for run in re.findall(r"[^,;\s]+", re.sub(r"\s*([-–])\s*", r"\1", typed))
    ]
    spans = [range(int(run[1]), int(run[2] or run[1]) + 1) for run in runs if run]
    if len(spans) < len(runs) or not all(spans) or sum(map(len, spans)) > MOST_ROWS:
        raise InputError("Type row numbers as they are in your spreadsheet, such as 12, 40-45.")
    return tuple(sorted(set().union(*spans)))


def rows_concerned(warning: Finding) -> str:
    named_already = warning.code == "influential_rows" and len(warning.rows) <= 7
    return f"In the spreadsheet: {row_list(warning.rows)}." if len(warning.rows) and not named_already else ""


def rows_lost(groups: Iterable[LeftOut]) -> int:
    """How many of the rows left out a person might have expected to be used."""
    return sum(len(group.rows) for group in groups if group.reason not in (BLANK, ABOVE_THE_TABLE))


def left_out(group: LeftOut, most: int | None = 12) -> str:
    return f"Left out {row_list(group.rows, most)}: {group.reason}."
