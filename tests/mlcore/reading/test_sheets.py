"""Hidden rows, merged cells, strays and true causes, in every kind of workbook.

libreoffice/awkward.* are `awkward()` saved again with `soffice --convert-to`.
"""

import io
import re
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from mlcore import Ambiguous, InputError, analyse, read_table
from mlcore.analysis.set_aside import set_aside
from mlcore.table import to_date
from tests.mlcore.reading.made_up import workbook
from tests.mlcore.reading.test_formats import rewritten

SAVED = Path(__file__).with_name("libreoffice")
ROWS = [["Hours", "Fees"], *([2.5 * row, 700 + row**3] for row in range(1, 9))]


def saved(book):
    book.save(raw := io.BytesIO())
    return raw.getvalue()


def awkward():
    book = openpyxl.Workbook()
    book.epoch, sheet = CALENDAR_MAC_1904, book.active
    sheet.append(["Year", "Office", "Invoice date", "Time", "Fees", "Double"])
    for row in range(2, 10):
        sheet.append([2000 + row // 2, f"R&D <{row // 2}>", 43_890 + row, row / 4, 100 + row**3, f"=2*E{row}"])
        sheet.cell(row, 4).number_format = "h:mm"
    for row in range(2, 10, 2):
        for place in "AB":
            sheet.merge_cells(f"{place}{row}:{place}{row + 1}")
    sheet["E2"].comment = openpyxl.comments.Comment("Check 55", "")
    sheet["B2"].comment = openpyxl.comments.Comment("Moved", "")
    sheet.row_dimensions[5].hidden = True
    sheet["C60000"] = "x"
    book.create_sheet("Old")["IV65000"] = 1
    return saved(book)


@pytest.fixture(scope="module", params=["as written", "with backslashes", "xlsx", "xls", "ods"])
def raw(request):
    if request.param == "with backslashes":
        return awkward().replace(b"xl/worksheets/", b"xl\\worksheets\\").replace(b"xl/styles", b"xl\\styles")
    return awkward() if request.param == "as written" else (SAVED / f"awkward.{request.param}").read_bytes()


def test_hidden_rows_are_asked_about(raw):
    with pytest.raises(Ambiguous, match="1 row") as asked:
        read_table(raw)
    assert [len(read_table(raw, readings={asked.value.column: way})) for way in asked.value.readings] == [7, 8]


def test_each_cell_is_read_as_a_person_would(raw):
    table = read_table(raw, readings={"Hidden rows": "use"})
    assert table.column("Year").values.tolist() == [2000 + row // 2 for row in range(2, 10)]
    assert table.column("Office").texts() == [f"R&D <{row // 2}>" for row in range(2, 10)]
    assert table.column("Time").values.tolist() == [6 * row for row in range(2, 10)]
    assert table.column("Fees").values[0] == 108
    assert to_date(table.column("Invoice date").values[0]) == date(2024, 3, 3)
    assert sum(len(group.rows) for group in table.left_out) == 60_000 - 9
    assert "Only the sheet “Sheet” was read, not “Old”." in set_aside(table, [])


def test_an_amount_merged_down_the_last_column_is_counted_once():
    table = read_table(workbook([*ROWS[:2], [1], *ROWS[2:]], lambda book, sheet: sheet.merge_range("B2:B3", 900)))
    assert table.column("Fees").known.tolist()[:3] == [True, False, True]
    assert "counted once" in table.notes[0]


def test_formulas_saved_as_zeros_were_never_worked_out():
    raw = workbook([["Hours", "Fees"], *([row, f"=250*A{row}"] for row in range(2, 9))])
    with pytest.raises(InputError, match="formulas with no saved values"):
        analyse(read_table(raw), "Hours", "Fees")


def test_formulas_with_no_values_in_an_open_document():
    def unsaved(markup):
        return re.sub(rb'(table:formula="[^"]*")[^>]*>.*?</table:table-cell>', rb"\1/>", markup)

    table = read_table(rewritten((SAVED / "awkward.ods").read_bytes(), unsaved), readings={"Hidden rows": "use"})
    assert "formulas with no saved values" in str(table.column("Double").problem)


def zipped(**parts):
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return raw.getvalue()


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ((SAVED.parents[2] / "awkward" / "locked.xlsx").read_bytes(), "password"),
        ((SAVED / "locked.xls").read_bytes(), "password"),
        ((SAVED / "locked.ods").read_bytes(), "password"),
        (zipped(**{"word/document.xml": "<w/>"}), "Word document"),
        (zipped(**{"fees.csv": "a,b\n1,2\n"}), "zip archive"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_the_true_cause(raw, cause):
    with pytest.raises(InputError, match=cause):
        read_table(raw)


def test_a_web_page_with_layout_tables_spans_and_tags_left_open():
    rows = "".join(
        f"<tr>{'<td rowspan=2>Café<br>Nord' * (row % 2 == 0)}<td>{hours}<td><b>&pound;{fees:,}</b>&nbsp;"
        for row, (hours, fees) in enumerate(ROWS[1:])
    )
    page = (
        "<meta charset=utf-8><table><tr><td><table><tr><td>Menu<td>Help</table><td><table><tr><th colspan=3>Fees"
        f"<tr><th>Office<th>Hours<th>Fees{rows}</table></table>"
    )
    table = read_table(page.encode())
    assert table.column("Office").texts() == ["Café Nord"] * 8
    assert table.column("Fees").values.tolist() == [fees for _, fees in ROWS[1:]]
