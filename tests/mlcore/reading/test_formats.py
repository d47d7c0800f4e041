"""Number formats, cell by cell, in every kind of workbook.

libreoffice/formats.* are `formatted()` saved again with `soffice --convert-to`.
"""

import io
import re
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from mlcore import InputError, analyse, read_table
from tests.mlcore.reading.made_up import workbook

SAVED = Path(__file__).with_name("libreoffice")
ROWS = 100
MEANT = np.array([5.0 + 7 * row % 23 for row in range(ROWS)])
PERCENT, BARE = ("0%", 0.01), ("General", 1)  # a format, and what is stored for a 1 that is meant


def all_in(style):
    return [style] * ROWS


def one_in(odd, usual):
    return [odd if row == 90 else usual for row in range(ROWS)]


UNDERSTOOD = {
    "Per cent": (all_in(PERCENT), "%"),
    "Per cent in red": (all_in(('0.0%_);[Red](0.0%);"-"', 0.01)), "%"),
    "One bare": (one_in(BARE, PERCENT), "%"),
    "Mostly bare": ([BARE, BARE, BARE, PERCENT] * 25, "%"),
    "Bare at first": ([BARE] * 85 + [PERCENT] * 15, "%"),
    "Quoted sign": (all_in(('0"%"', 1)), "%"),
    "Both signs": ([PERCENT, (r"0\%", 1)] * 50, "%"),
    "Accounting": (one_in(BARE, ('_("$"* #,##0.00_);_("$"* (#,##0.00);_("$"* "-"??_);_(@_)', 1)), "$"),
    "Francs": (all_in(("[$CHF-807] #,##0.00", 1)), "CHF"),
    "Euros": ([("#,##0.00 [$€-407]", 1), ("#,##0 [$€-40C]", 1)] * 50, "€"),
    "Kilos": (all_in(('0.0 "kg"', 1)), "kg"),
    "Shortened": (all_in(('[$$-409]0.000,"k"', 1)), "$"),
    "Locale only": (all_in(("[$-409]0.00", 1)), ""),
    "Scientific": (all_in(("0.00E+00", 1)), ""),
}
MIXED = {
    "One fraction": (one_in(("General", 0.01), PERCENT), "percentages like 5% with fractions like 0.14"),
    "One amount": (one_in(("General", 100), PERCENT), "percentages like 5% with amounts like 1400"),
    "One in euros": (one_in(("[$€-407]0", 1), ("[$£-809]0", 1)), "“£” and “€”"),
    "Crowns and francs": (one_in(('0 "kr"', 1), ('"CHF" 0', 1)), "“CHF” and “kr”"),
    "Kilos and pounds": ([('0 "kg"', 1), ('0 "lb"', 1)] * 50, "“kg” and “lb”"),
}
STYLES = {name: styles for name, (styles, _) in (UNDERSTOOD | MIXED).items()} | {"One signed": one_in(PERCENT, BARE)}


def formatted():
    def fill(book, sheet):
        style = cache(lambda code: book.add_format({"num_format": code}))
        sheet.write("B1", 0.2, style("0%"))
        sheet.write_blank(ROWS + 20, len(STYLES) + 3, None, style("0%"))
        for place, styles in enumerate(STYLES.values()):
            for row, (meant, (code, stored)) in enumerate(zip(MEANT, styles, strict=True), 3):
                sheet.write_number(row, place, meant * stored, style(code))

    return workbook([["Tax rate"], [], list(STYLES)], fill)


def rewritten(raw, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return saved.getvalue()


@pytest.fixture(scope="module", params=["as written", "without addresses", "xlsx", "xls", "ods"])
def table(request):
    if request.param == "as written":
        return read_table(formatted())
    if request.param == "without addresses":  # as some report writers save it
        return read_table(rewritten(formatted(), lambda markup: re.sub(rb'<c r="\w+"', b"<c", markup)))
    return read_table((SAVED / f"formats.{request.param}").read_bytes())


@pytest.mark.parametrize("name", UNDERSTOOD)
def test_each_cell_is_read_by_its_own_format(table, name):
    column = table.column(name)
    assert (column.problem, str(column.unit)) == (None, UNDERSTOOD[name][1])
    assert column.values.tolist() == MEANT.tolist()


@pytest.mark.parametrize("name", MIXED)
def test_formats_that_cannot_be_reconciled_are_named(table, name):
    with pytest.raises(InputError, match=f"“{name}” mixes {MIXED[name][1]}"):
        analyse(table, [name], "Francs")


def test_one_percentage_among_bare_numbers_is_a_gap(table):
    column = table.column("One signed")
    np.testing.assert_array_equal(column.values, np.where(np.arange(ROWS) == 90, np.nan, MEANT))
    assert (str(column.unit), column.texts()[90]) == ("", "14%")


def test_a_style_given_to_a_whole_column_of_an_ods_file():
    column = '<table:table-column table:default-cell-style-name="ce2"/>'

    def move_style(markup):
        markup = markup.replace(b' table:style-name="ce2"', b"")
        return re.sub(rb"<table:table-column [^>]*>", f"<table:table-column/>{column}".encode(), markup)

    table = read_table(rewritten((SAVED / "formats.ods").read_bytes(), move_style))
    assert table.column("Per cent in red").values.tolist() == MEANT.tolist()


def test_a_year_above_percentages_stays_a_year():
    def fill(book, sheet):
        for place in (1, 2):
            sheet.write_column(1, place, MEANT[:8] / 100, book.add_format({"num_format": "0%"}))

    table = read_table(workbook([["Office", 2023, 2024], *([f"Office {each}"] for each in "ABCDEFGH")], fill))
    assert table.columns == ["Office", "2023", "2024"]
