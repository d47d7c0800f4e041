"""How amounts, dates and labels are spelt."""

from datetime import date

import numpy as np
import pytest

from mlcore import Ambiguous, read_table
from mlcore.table import to_date

NAN = np.nan


def column(cells, name="Amount", **options):
    lines = [f"Item\t{name}", *(f"Item {place}\t{cell}" for place, cell in enumerate(cells))]
    return read_table("\n".join(lines).encode(), keep_rows=range(len(lines) + 1), **options).column(name)


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["$1,200", "$950", "($30)", " $ -   "], [1200, 950, -30, 0], "$"),
        (["$1.2M", "$350k", "$900"], [1.2e6, 350e3, 900], "$"),
        (["$250/hr", "$300/hr", "$275.50/hr"], [250, 300, 275.5], "$/hr"),
        (["1.200,- €", "950,- €", "12,50 €"], [1200, 950, 12.5], "€"),
        (["120.00 Cr", "80.00", "15.50"], [-120, 80, 15.5], ""),
        (["1.5E+03", "2e-2", "7"], [1500, 0.02, 7], ""),
        (["１２．５", "30", "４"], [12.5, 30, 4], ""),
        (['="12"', "'30", "45*"], [12, 30, 45], ""),
        (["1h 30m", "2h", "45m"], [1.5, 2, 0.75], "hours"),
        (["2", "3.5", "9 rows", "4"], [2, 3.5, NAN, 4], ""),
        (["2", "3.5", "9 rows", "4", "1 day", "6"], [2, 3.5, NAN, 4, NAN, 6], ""),
        (["12", "10-20", "<5", "about 7", "8", "9", "3"], [12, NAN, NAN, NAN, 8, 9, 3], ""),
        (["12,5 %", "7 %", "n/a"], [12.5, 7, NAN], "%"),
        (["12.5", "", "N/A", "7", "-", "inf", "3"], [12.5, NAN, NAN, 7, NAN, NAN, 3], ""),
        (["12.5", "-   ", "", "7"], [12.5, 0, NAN, 7], ""),
        (["0,12", "0%", "0,3", "0,25"], [0.12, 0, 0.3, 0.25], ""),
        (["12%", "7%", "9", "0"], [12, 7, 9, 0], "%"),
        (["12%", "7%", "9", "14", "30"], [12, 7, 9, 14, 30], "%"),
    ],
)
def test_amounts(cells, values, unit):
    found = column(cells)
    assert (found.kind, found.problem, str(found.unit)) == ("number", None, unit)
    np.testing.assert_array_equal(found.values, values)


@pytest.mark.parametrize(
    ("forms", "cause"),
    [
        (("${}", "€{}"), "mixes “$” and “€”"),
        (("{} hours", "{} days"), "mixes “hours” and “days”"),
        (("{}%", "0.{}"), "percentages like 13% with fractions like 0.13"),
        (("1{}%", "1.{}"), "percentages like 113% with fractions like 1.13"),
        (("{}%", "{}00"), "percentages like 13% with amounts like 1300"),
        (("{}.5", "{},5"), "decimal points and decimal commas"),
        (("{}/01/2024", "01/{}/2024"), "day-first and month-first"),
    ],
)
def test_a_mixture_is_named(forms, cause):
    assert cause in str(column([form.format(size) for size in range(13, 29) for form in forms]).problem)


@pytest.mark.parametrize("cells", [["5%", "10%", "0.1"], ["$50", "$100", "€50"]])
def test_a_mixture_of_a_few_amounts_is_not_taken_for_labels(cells):
    assert "mixes" in str(column(cells * 10).problem)


def test_a_few_dates_in_the_other_order_are_a_mixture_when_few_show_their_order():
    cells = [f"0{day}/0{month}/2024" for day in range(1, 7) for month in range(1, 7)] + ["25/01/2024", "01/26/2024"]
    assert "day-first and month-first" in str(column(cells).problem)


def test_gaps_far_down_a_long_column():
    cells, values = [f"{row}.5" for row in range(1000)], np.arange(1000) + 0.5
    for row, gap in ((501, ""), (502, "N/A")):
        cells[row], values[row] = gap, NAN
        np.testing.assert_array_equal(column(cells).values, values)


def test_one_round_thousand_far_down_a_long_column_is_not_taken_for_one():
    cells = [str(100 + row % 800) for row in range(1000)]
    cells[501] = "2.000"
    assert isinstance(column(cells).problem, Ambiguous)
    assert column(cells, readings={"Amount": "thousands"}).values[501] == 2000


@pytest.mark.parametrize(
    "cell",
    [
        "5 March 2024",
        "Mar 5, 2024",
        "Tue 5th Mar 24",
        "5. März 2024",
        "5 de marzo de 2024",
        "2024年3月5日",
        "05.03.2024",
    ],
)
def test_dates(cell):
    assert to_date(column([cell] * 3).values[0]) == date(2024, 3, 5)


@pytest.mark.parametrize(
    ("name", "cells"), [("Invoice date", ["45356", "45360"]), ("Opened", ["20240305", "20240309"])]
)
def test_dates_written_as_one_number(name, cells):
    assert [to_date(days) for days in column(cells, name).values] == [date(2024, 3, 5), date(2024, 3, 9)]


def test_an_amount_billed_to_date_is_not_a_date():
    assert column(["45356", "45360", "30000"], "Billed to date").kind == "number"


def test_fractions_under_a_per_cent_heading_are_not_shown_as_percentages():
    assert str(column(["0.12", "0.3", "0.25"], "Discount %").unit) == ""
    assert str(column(["12", "30", "25"], "Discount %").unit) == "%"


def test_labels_that_only_look_different_are_one():
    found = column(["Café", "café ", "Cafe\u0301", "Café.", "Ｃａｆé", "Café", "Bar", "Bar"])
    assert list(found.labels) == ["Bar", "Café"]
    assert found.values.tolist() == [1] * 6 + [0] * 2


def test_addresses_are_text():
    found = column([f"{number} {street}ton Road" for number, street in enumerate("ABCDEFGHIJKLMNOP", 1)])
    assert (found.kind, found.problem) == ("text", None)


@pytest.mark.parametrize(
    ("cells", "way", "kind", "values"),
    [
        (["1,234", "2,500"], "decimal point", "number", [1234, 2500]),
        (["1,234", "2,500"], "decimal comma", "number", [1.234, 2.5]),
        (["1.234", "2.500"], "thousands", "number", [1234, 2500]),
        (["1.234", "2.500"], "decimal", "number", [1.234, 2.5]),
        (["01/02/70", "02/01/70"], "day first", "date", [31, 1]),
        (["01/02/70", "02/01/70"], "month first", "date", [1, 31]),
        (["70/02/01", "70/01/02"], "year first", "date", [31, 1]),
        (["10", "20", "30"], "category", "category", [0, 1, 2]),
        (["10", "20"], "text", "text", [0, 0]),
    ],
)
def test_every_reading_can_be_asked_for(cells, way, kind, values):
    found = column(cells, readings={"Amount": way})
    assert (found.kind, found.problem, found.values.tolist()) == (kind, None, values)
