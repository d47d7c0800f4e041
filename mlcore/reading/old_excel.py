"""What calamine does not report about an .xls file: its cells' number formats."""

import io
import struct
from collections.abc import Iterator

import xlrd  # type: ignore[import-untyped]

from mlcore.reading.formats import Formatted, from_code

DAMAGE = (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError)


def formats(raw: bytes, name: str) -> Iterator[Formatted]:
    with xlrd.open_workbook(
        file_contents=raw,
        logfile=io.StringIO(),  # or its remarks are printed
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # some report writers overlap their streams, and Excel does not mind
    ) as book:
        styles = [from_code(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
        sheet = book.sheet_by_name(name)
        for row in range(sheet.nrows):
            for place, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_NUMBER:
                    yield row, place, styles[sheet.cell_xf_index(row, place)]
