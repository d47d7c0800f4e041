"""Quotation marks that do not quote. Taken at its word, a ditto mark would swallow the rows below it."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from mlcore.reading.kinds import is_figure

_LINES_JUDGED = 20


def without_spaces_before_quotes(raw: bytes, head: str, delimiter: str) -> bytes:
    """As in `Acme, "1,200"`, where the mark would not be seen to open a cell."""
    if not re.search(rf'{re.escape(delimiter)} +"[^"\r\n]+" *({re.escape(delimiter)}|\r|$)', head, re.M):
        return raw
    return re.sub(rb"(?<=" + re.escape(delimiter.encode()) + rb') +"(?!")', b'"', raw)


def has_pair(raw: bytes, delimiter: str) -> bool:
    """Two ditto marks side by side look like one quoted delimiter."""
    pair = f'"{delimiter}"'.encode()
    return any(each in raw for each in (pair + delimiter.encode(), pair + b"\n", pair + b"\r"))


def mend(raw: bytes, delimiter: str, width: int) -> bytes:
    """The text with its stray marks made ordinary characters. `width` is how many cells a row usually has."""
    lines = [line.decode() for line in raw.splitlines(keepends=True)]
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader(map(lines.__getitem__, range(start, len(lines))), delimiter=delimiter, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                if (end > done + 1 or delimiter in cells) and _are_rows(lines[done:end], cells, delimiter, width):
                    break
                done = end
            else:
                break
        except csv.Error:
            pass  # never closed, or closed in the middle of a cell
        lines[done] = _literal(lines[done], delimiter)
        done += 1
    return "".join(lines).encode()


def _are_rows(lines: Sequence[str], cells: Sequence[str], delimiter: str, width: int) -> bool:
    """Whether what was read as one row is better read as a row to each line, with figures under one another."""
    rows = [line.rstrip("\r\n").split(delimiter) for line in lines[:_LINES_JUDGED]]
    if len(rows) == 1:
        return len(cells) < len(rows[0]) == width
    rows = [row for row in rows if len(row) >= width]
    places = Counter(place for row in rows for place, cell in enumerate(row) if is_figure(cell))
    dittos = '"' in lines[0].rstrip("\r\n").split(delimiter) and len(rows) == len(lines[:_LINES_JUDGED]) and width > 1
    return (dittos and not places) or max(places.values(), default=0) >= max(2, len(lines[:_LINES_JUDGED]) / 2)


def _literal(line: str, delimiter: str) -> str:
    """The line with every cell quoted. Only a mark that closes on the same line, at a cell's end, keeps its meaning."""
    mark = re.escape(delimiter)
    cell = rf'{mark}(?:("(?!{mark})(?:[^"]|"")*")(?={mark}|$)|([^{mark}]*))'
    cells = re.findall(cell, delimiter + line.rstrip("\r\n"))
    return delimiter.join(whole or '"' + bare.replace('"', '""') + '"' for whole, bare in cells) + "\n"
