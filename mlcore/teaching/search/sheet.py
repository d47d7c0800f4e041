"""A spreadsheet read for its words: every row under the column names, as typed."""

from dataclasses import dataclass

import mlcore
from mlcore.errors import InputError
from mlcore.teaching.search.passages import Columns

_MOST_TRIED = 10


@dataclass(frozen=True)
class Sheet:
    """`names` lists all the workbook's sheets. A text file has none, and no `name`."""

    name: str
    names: tuple[str, ...]
    header_row: int
    columns: Columns

    @property
    def has_words(self) -> bool:
        return any(letter.isalpha() for cells in self.columns.values() for cell in cells for letter in cell)


def read_sheet(raw: bytes, name: str | None = None) -> Sheet:
    """The reader sets aside rows that look like notes or totals. Here they are passages like any other."""
    table = mlcore.read_table(raw, sheet=name)
    set_aside = {int(row) for each in table.left_out for row in each.rows if row > table.header_row}
    if set_aside:
        table = mlcore.read_table(raw, sheet=name, keep_rows=set_aside)
    columns = {each: table.column(each).texts() for each in table.columns}
    return Sheet(table.source.sheet, table.source.sheets, table.header_row, columns)


def first_with_words(raw: bytes) -> Sheet:
    """The reader prefers a sheet of figures, so if its choice has no words, the next few sheets are tried."""
    chosen = read_sheet(raw)
    for name in () if chosen.has_words else chosen.names[:_MOST_TRIED]:
        try:
            if name != chosen.name and (sheet := read_sheet(raw, name)).has_words:
                return sheet
        except InputError:
            continue
    return chosen
