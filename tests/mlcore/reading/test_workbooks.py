"""Workbooks: formats, merged cells and sheets."""

import struct
from datetime import date
from pathlib import Path

import pytest

from mlcore import InputError, read_table
from mlcore.table import to_date
from tests.mlcore.reading.made_up import workbook

ROWS = [["Office", "Hours", "Fees"], *(["", 2.5 * row, 700 + row**2] for row in range(1, 7))]


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_a_workbook_saved_by_libreoffice(ending):
    """Made up: a merged title, dates, times, percentages, pounds and a total worked out by formulas."""
    table = read_table((Path(__file__).with_name("libreoffice") / f"billing.{ending}").read_bytes())
    assert table.columns == ["Client", "Date", "Time", "Discount", "Fees"]
    assert table.row_numbers.tolist() == [4, 5, 6, 7, 8, 9]
    assert [to_date(days) for days in table.column("Date").values] == [date(2024, 3, day) for day in range(1, 7)]
    assert table.column("Time").values.tolist() == [7.5, 15, 22.5, 30, 37.5, 45]
    assert table.column("Fees").values.tolist() == [1000.25 + 300 * row for row in range(6)]
    assert table.column("Discount").values.tolist() == [5, 5, 7, 8, 9, 10]
    assert [str(table.column(name).unit) for name in ("Discount", "Fees")] == ["%", "£"]


def test_a_label_merged_down_a_column_belongs_to_each_row():
    def merge(book, sheet):
        sheet.merge_range("A2:A4", "North")
        sheet.merge_range("A5:A7", "South")

    assert read_table(workbook(ROWS, merge)).column("Office").texts() == ["North"] * 3 + ["South"] * 3


def test_a_merged_header_of_two_rows():
    def merge(book, sheet):
        sheet.merge_range("A1:A2", "Office")
        sheet.merge_range("B1:C1", "Billing")

    table = read_table(workbook([[], ["", "Hours", "Fees"], *(["North", *row[1:]] for row in ROWS[1:])], merge))
    assert (table.columns, len(table)) == (["Office", "Hours", "Fees"], 6)


def test_currencies_mixed_by_cell_formats_are_named():
    def formats(book, sheet):
        for row in range(1, 21):
            sheet.write_row(row, 1, [row])
            sheet.write(row, 2, 700 + row, book.add_format({"num_format": "[$€-407]0" if row % 3 else "$0"}))

    assert "mixes “€” and “$”" in str(read_table(workbook(ROWS[:1], formats)).column("Fees").problem)


def test_a_sheet_can_be_chosen():
    def more(book, sheet):
        book.add_worksheet("Rates").write_column("A1", ["Rate", 300, 280])
        book.add_worksheet("Spare")

    raw = workbook(ROWS, more)
    assert read_table(raw).source.sheet == "Billing"
    assert read_table(raw, sheet="Rates").column("Rate").values.tolist() == [300, 280]
    for sheet, cause in (("Spare", "“Spare” is empty"), ("Costs", "no sheet called “Costs”")):
        with pytest.raises(InputError, match=cause):
            read_table(raw, sheet=sheet)


def test_an_old_workbook_with_any_number_spoilt_is_read_or_called_damaged():
    raw = (Path(__file__).with_name("libreoffice") / "billing.xls").read_bytes()
    first = raw.index(struct.pack("<HHH", 0x027E, 10, 3))  # the first record of a number in row 4
    refusals = set()
    for at in range(first, first + 80):
        try:
            read_table(raw[:at] + b"\xff" + raw[at + 1 :])
        except InputError as refusal:
            refusals.add(str(refusal))
    assert any("damaged" in each for each in refusals)


def test_a_workbook_cut_short_is_called_damaged():
    with pytest.raises(InputError, match="damaged"):
        read_table(workbook(ROWS)[:-300])
