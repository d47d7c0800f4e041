"""How a file was read, in words, for the page, the terminal and the memo."""

import re
from collections.abc import Iterable

from mlcore import InputError
from mlcore.analysis.set_aside import row_list
from mlcore.checks.findings import Finding
from mlcore.reading.delimiters import DELIMITERS
from mlcore.reading.encodings import ENCODINGS
from mlcore.reading.limits import MOST_ROWS
from mlcore.table import ABOVE_THE_TABLE, BLANK, Column, LeftOut, Table
from mlcore.words import count, quoted


def opening(table: Table) -> str:
    source = table.source
    header = f"Row {table.header_row} names the columns." if table.header_row else "There is no header row."
    if source.sheet:
        return f"Sheet {quoted(source.sheet)}{f', of {len(source.sheets)}' * (len(source.sheets) > 1)}. {header}"
    if not source.encoding:
        return ""
    name = ENCODINGS.get(source.encoding, source.encoding)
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
