"""What separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from mlcore.reading.kinds import kind_of

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_CHARACTERS_JUDGED, _ROWS_JUDGED = 6_000, 40
_LEFT_OVER = re.compile(r'[\t|"]|[,;](?! )')


def find_delimiter(head: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])', head):
        return declared[1]
    lines = head.replace("\0", "").splitlines(keepends=True)
    lines = lines[: max(3, sum(end < _CHARACTERS_JUDGED for end in accumulate(map(len, lines))))]
    present = [each for each in DELIMITERS if any(each in line for line in lines)]
    if len(present) > 1:
        present = [max(present, key=lambda each: _merit(lines, each))]
    delimiter = present[0] if present else ","
    if delimiter in ",;" and _is_one_column([line.strip() for line in lines if line.strip()], delimiter):
        return "|" if "\t" in head else "\t"
    return delimiter


def _merit(lines: Sequence[str], mark: str) -> tuple[float, int]:
    """The right mark cuts most lines alike, into figures and into words with no other mark left in them."""
    rows = [row for row in csv.reader(lines, delimiter=mark, skipinitialspace=True) if len(row) > 1]
    alike = max(Counter(map(len, rows)).values(), default=0)
    cells = [cell for row in rows[:_ROWS_JUDGED] for cell in row[:_ROWS_JUDGED]]
    worth = sum(2 if kind_of(cell) not in ("text", "missing") else not _LEFT_OVER.search(cell) for cell in cells)
    # On a tie, the mark that is rarer in ordinary text wins.
    return (len(rows) + alike) * (0.5 + worth / max(len(cells), 1)), ",|;\t".index(mark)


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
