"""What separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from mlcore.reading.kinds import is_figure, kind_of

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_CHARACTERS_JUDGED, _ROWS_JUDGED = 6_000, 40
_LINES_ALIGNED = 500
_WIDE_GAP, _WORD = re.compile(r" {2,}"), re.compile(r'"[^"]*"|\S+')
_COMMA_BETWEEN = re.compile(r"\D,|,\D|\.\d+,|,\d+,\d{1,2}\b")  # and not inside a number
_LEFT_OVER = re.compile(r'[\t|"]|[,;](?! )')


def find_delimiter(head: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])', head):
        return declared[1]
    lines = head.replace("\0", "").splitlines(keepends=True)[:_LINES_ALIGNED]
    lines = lines[: max(3, sum(end < _CHARACTERS_JUDGED for end in accumulate(map(len, lines))))]
    present = [each for each in ",;\t|" if any(each in line for line in lines)]
    if present in ([], [","]) and _is_spaced([line for line in lines if line.strip()]):
        return " "
    if len(present) > 1:
        present = [max(present, key=lambda each: _merit(lines, each))]
    delimiter = present[0] if present else ","
    if delimiter in ",;" and _is_one_column([line.strip() for line in lines if line.strip()], delimiter):
        return "|" if "\t" in head else "\t"
    return delimiter


def spaces_to_tabs(text: str) -> str:
    """Columns that line up are cut where every line has a space, so that an empty cell keeps its place."""
    lines = text.expandtabs().splitlines()
    sample = [line for line in lines[:_LINES_ALIGNED] if line.strip()]
    wide = _usual([len(_WIDE_GAP.split(line.strip())) for line in sample])
    narrow = _usual([len(_WORD.findall(line)) for line in sample])
    if wide[0] < 2 or (narrow[0] > wide[0] and narrow[1] >= max(wide[1], len(sample) - 1)):
        return "\n".join(map("\t".join, _words_under_titles(lines, narrow[0])))
    full = [line for line in sample if len(_WIDE_GAP.split(line.strip())) == wide[0]]
    inked = {place for line in full for place, letter in enumerate(line) if letter != " "}
    outline = "".join("x" if place in inked else " " for place in range(max(inked) + 1))
    cuts = [gap.end() - 1 for gap in _WIDE_GAP.finditer(outline.strip().rjust(len(outline), "x"))]

    def cells(line: str) -> list[str]:
        apart = _WIDE_GAP.split(line.strip())
        if len(apart) < wide[0] == len(cuts) + 1 and not any(line[cut : cut + 1].strip() for cut in cuts):
            return [line[start:stop].strip() for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
        return apart

    return "\n".join("\t".join(cells(line)) for line in lines)


def _words_under_titles(lines: Sequence[str], width: int) -> Iterator[list[str]]:
    """An opening line with more words than the table has columns is a title, unless it is a header behind a #."""
    begun = False
    for line in lines:
        words = _WORD.findall(line)
        if not begun and len(words) > width:
            names = _WORD.findall(line.lstrip("# "))
            words = names if len(names) == width else [line.strip()]
        begun = begun or (len(words) == width and any(map(is_figure, words)) and not line.startswith("#"))
        yield words


def _usual(widths: Sequence[int]) -> tuple[int, int]:
    """The commonest width, and how many lines have it."""
    return Counter(widths).most_common(1)[0] if widths else (0, 0)


def _is_spaced(lines: Sequence[str]) -> bool:
    """Whether spaces cut the lines alike, with a column of figures, and commas do not."""
    if not all(" " in line.strip() for line in lines[len(lines) // 2 :][:3]) or len(lines) < 3:
        return False
    rows = [line.split("\t") for line in spaces_to_tabs("".join(lines)).split("\n")]
    width, alike = _usual([len(row) for row in rows])
    full = [row for row in rows if len(row) == width][:_ROWS_JUDGED]
    figures = sum(2 * sum(map(is_figure, column)) > len(full) for column in zip(*full, strict=True))
    one_value = 2 * sum(is_figure(line.strip()) for line in lines[:_ROWS_JUDGED]) > len(lines[:_ROWS_JUDGED])
    with_commas = 2 * sum(bool(_COMMA_BETWEEN.search(line)) for line in lines) > len(lines) or (
        "," in lines[0] and lines[0].count(",") == lines[1].count(",") and not is_figure(rows[0][0])
    )
    header = any(len(row) == width and not any(map(is_figure, row)) for row in rows[:5])
    named = header or (figures > 1 and not one_value)
    return width > 1 and alike > 0.7 * len(rows) and figures > 0 and named and not with_commas


def _merit(lines: Sequence[str], mark: str) -> tuple[float, int]:
    """The right mark cuts most lines alike, into figures and into words with no other mark left in them."""
    apart = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines)
    rows = [row for row in apart if len(row) > 1]
    alike = max(Counter(map(len, rows)).values(), default=0)
    cells = [cell for row in rows[:_ROWS_JUDGED] for cell in row[:_ROWS_JUDGED]]
    worth = sum(2 if is_figure(cell) else not _LEFT_OVER.search(cell) for cell in cells)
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
    with_figures = sum(any(is_figure(cell) for cell in row) for row in cells)
    return spaced > 0.7 * len(cells) and with_figures < len(cells) / 2
