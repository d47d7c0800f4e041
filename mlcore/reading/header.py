"""Finding the row that names the columns, under any titles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from mlcore.reading.columns import kind_of_shape
from mlcore.reading.shapes import shape_of

ROWS_SEARCHED = 60
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]|.{0,3}|hours|days|years")


class Layout:
    """The top of a grid, with each row judged as data, names or neither."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows
        self._kinds = [[kind_of_shape(shape_of(cell)) for cell in row] for row in rows]
        self._filled = [sum(map(bool, row)) for row in rows]
        wide = sorted(count for count in self._filled if count > 1)
        self._usual = wide[len(wide) // 2] if wide else 1
        self._figures: dict[int, str] = {}  # the kind of each column that holds numbers or dates
        for place, kinds in enumerate(zip(*self._kinds, strict=True)):
            counts = Counter(kind for kind, filled in zip(kinds, self._filled, strict=True) if filled > 1)
            words = counts.pop("text", 0)
            del counts["missing"]
            if counts and counts.total() >= words - 1:
                self._figures[place] = counts.most_common(1)[0][0]

    def is_data(self, row: int) -> bool:
        kinds = [self._kinds[row][place] for place in self._figures]
        figures = sum(kind not in ("text", "missing") for kind in kinds)
        return figures > len(kinds) / 2 and not self.is_names(row)

    def is_names(self, row: int) -> bool:
        """Whether the row has words, or years, above the figures."""
        cells, kinds = self._rows[row], self._kinds[row]
        if self._filled[row] < max(min(2, self._usual), self._usual / 2):
            return False
        unlike = [
            place for place, kind in self._figures.items() if self._names_a_column(cells[place], kinds[place], kind)
        ]
        years = [place for place in self._figures if _YEAR.fullmatch(cells[place]) and not self._holds_years(place)]
        all_named = len(years) + len(unlike) == len(self._figures) > 1 and len(
            {cells[place] for place in years}
        ) == len(years)
        first = not any(filled > 1 for filled in self._filled[:row])
        return (2 * len(unlike) >= len(self._figures) and bool(unlike)) or (
            all_named and (first or bool(unlike) or not self._filled[row - 1])
        )

    @staticmethod
    def _names_a_column(cell: str, kind: str, column_kind: str) -> bool:
        return kind == "text" or cell in ("x", "X") or (kind == "date" and column_kind == "number")

    def _holds_years(self, place: int) -> bool:
        near = sum(bool(re.fullmatch(r"[12]\d{3}", row[place])) for row in self._rows)
        return near > 1 + len(self._rows) / 10

    def header(self) -> tuple[int | None, int]:
        """The position of the header, if there is one, and of the first row below it or below the titles."""
        rows = range(len(self._rows))
        if not self._figures:
            first = next((row for row in rows if self._filled[row] >= self._usual), 0)
            return first, first + 1
        best: int | None = None
        data_seen = 0
        for row in rows:
            if self.is_names(row) and (best is None or self._replaces(row, best, data_seen)):
                best, data_seen = row, 0
            elif self.is_data(row):
                # Lines such as "Year, 2025" above the table are narrower than it, or few.
                data_seen += self._filled[row] >= self._usual
                if data_seen > (4 if best is not None else 2):
                    break
        if best is None:
            return None, next((row for row in rows if self.is_data(row)), 0)
        return best, best + 1

    def _replaces(self, row: int, earlier: int, data_between: int) -> bool:
        if self._rows[row] == self._rows[earlier]:
            return False
        if self._filled[row] > self._filled[earlier]:
            return True
        if not self._filled[row - 1]:
            return self._filled[row] >= self._usual
        units = all(_UNIT.fullmatch(self._rows[row][place]) for place in self._figures)
        return (
            not data_between
            and not units
            and self._filled[row] == self._filled[earlier]
            and row == earlier + 1
            and self._distinct(row)
        )

    def _distinct(self, row: int) -> bool:
        """Whether the row names every column of figures, which a first row of data with a stray word does not."""
        return all(self._kinds[row][place] == "text" for place in self._figures) and len(self._figures) > 1


def column_names(header: Sequence[str]) -> list[str]:
    """Each column's own name, "Column 3" for one without, and "Fees (2)" for a repeat."""
    typed = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n").strip("\ufeff\u200b ") for cell in header]
    names: dict[str, None] = {}
    for place, own in enumerate(typed, 1):
        name = base = own or f"Column {place}"
        copy = 1
        while name in names or (name != own and name in typed):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)
