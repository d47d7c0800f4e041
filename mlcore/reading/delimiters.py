"""What separates the cells of a text file."""

import re
from collections.abc import Sequence
from itertools import accumulate

import clevercsv

from mlcore.reading.kinds import kind_of

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_CHARACTERS_JUDGED = 6_000


def find_delimiter(head: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])', head):
        return declared[1]
    lines = head.replace("\0", "").splitlines(keepends=True)
    lines = lines[: max(3, sum(end < _CHARACTERS_JUDGED for end in accumulate(map(len, lines))))]
    present = [each for each in DELIMITERS if any(each in line for line in lines)]
    if len(present) > 1:
        dialect = clevercsv.Detector().detect("".join(lines), delimiters=present)
        found = dialect.delimiter if dialect and dialect.delimiter in present else None
        present = [found or max(present, key=lambda each: sum(each in line for line in lines))]
    delimiter = present[0] if present else ","
    if delimiter in ",;" and _is_one_column([line.strip() for line in lines if line.strip()], delimiter):
        return "|" if "\t" in head else "\t"
    return delimiter


def _is_one_column(lines: Sequence[str], mark: str) -> bool:
    """Whether the marks, under a first line that has none, are only punctuation or parts of amounts."""
    marked = [line for line in lines if mark in line and not line.startswith('"')]
    if not marked or mark in lines[0]:
        return False
    if all(kind_of(line) == "number" for line in marked):
        return True
    cells = [line.split(mark) for line in marked]
    spaced = sum(all(cell[:1] in " " for cell in row[1:]) for row in cells)
    with_figures = sum(any(kind_of(cell) not in ("text", "missing") for cell in row) for row in cells)
    return spaced > 0.7 * len(cells) and with_figures < len(cells) / 2
