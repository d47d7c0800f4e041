"""Made-up columns in which only some cells give a unit, or give different ones."""

import numpy as np
import pytest
import xlsxwriter

from mlcore import Ambiguous, InputError, analyse, read_table


def file_of(name, cells):
    return "\n".join([f"{name}\tFees", *(f"{cell}\t{7 * row**2 + 40}" for row, cell in enumerate(cells))]).encode()


def column(name, cells, way=""):
    return read_table(file_of(name, cells), readings={name: way} if way else {}).by_name[name]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("Hours", ["2", "45 mins", "30 mins", "90m"], [2, 0.75, 0.5, 1.5]),
        ("Minutes", ["45", "20", "1h 30m", "2h"], [45, 20, 90, 120]),
        ("Minutes", ["45", "20", "35", "2 hours"], [45, 20, 35, 120]),
        ("Years of service", ["3", "18 months", "6 months", "7"], [3, 1.5, 0.5, 7]),
        ("Age", ["34", "6 months", "51", "8"], [34, 0.5, 51, 8]),
        ("Parcel", ["2 kg", "3.5 kg", "500 g", "10 lb"], [2, 3.5, 0.5, 4.5359237]),
        ("Price (£)", ["85p", "1.20", "99p", "60p"], [0.85, 1.2, 0.99, 0.6]),
        ("Deal (£m)", ["4.5", "3.8m", "£1.2bn", "750k"], [4.5, 3.8, 1200, 0.75]),
        ("Salary (£k)", ["45", "38k", "52", "61"], [45, 38, 52, 61]),
        ("Claim", ["12.5m", "31m", "850,000.00", "8.25m"], [12.5e6, 31e6, 850_000, 8.25e6]),
        ("Height", ["1.8m", "1.65m", "1.75", "1.9m"], [1.8, 1.65, 1.75, 1.9]),
        ("Followers", ["12", "450", "1.2k", "15k"], [12, 450, 1200, 15_000]),
        ("Price", ["12.5 Lac", "31 lakh", "1.2 Cr", "95000"], [1.25e6, 3.1e6, 1.2e7, 95_000]),
        ("Amount", ["12.5万", "31万", "9800", "1.2億"], [125_000, 310_000, 9800, 1.2e8]),
        ("Amount", ["Rs. 3,120/-", "Rs. 45/-", "Rs. 12.50", "Rs. 8/-"], [3120, 45, 12.5, 8]),
        ("Amount", ["3.120,-", "7.843,-", "2.211,-", "11.050,-"], [3120, 7843, 2211, 11_050]),
        ("Balance", ["31.50", "22.75 OD", "<9.60>", "**12.45**"], [31.5, -22.75, -9.6, 12.45]),
        ("Score", ["4 / 5", "1 / 5", "5 / 5", "3 / 5"], [4, 1, 5, 3]),
    ],
)
def test_each_cell_is_put_in_the_columns_own_unit(name, cells, values):
    found = column(name, cells)
    assert (found.problem, found.values.tolist()) == (None, pytest.approx(values))


@pytest.mark.parametrize(
    ("cells", "same", "own"),
    [
        (["2", "45 mins", "3.5", "4"], [2, 45, 3.5, 4], [2, 0.75, 3.5, 4]),
        (["3", "18 months", "6 months", "9 months"], [3, 18, 6, 9], [3, 1.5, 0.5, 0.75]),
        (["85p", "1.20", "99p", "60p"], [85, 1.2, 99, 60], [0.85, 1.2, 0.99, 0.6]),
        (["45", "38k", "52", "61"], [45, 38, 52, 61], [45, 38_000, 52, 61]),
    ],
)
def test_with_no_unit_in_the_name_it_asks_what_the_bare_numbers_are(cells, same, own):
    doubt = column("Size", cells).problem
    assert isinstance(doubt, Ambiguous)
    answered = [column("Size", cells, way) for way in doubt.readings]
    assert [(each.problem, each.values.tolist()) for each in answered] == [(None, same), (None, pytest.approx(own))]


def test_dollars_under_a_name_in_pounds_are_a_mixture():
    assert "mixes “$” and “£”" in str(column("Fee (£)", ["31.50", "78.25", "$50", "22.10"]).problem)


def test_most_balances_marked_cr_could_be_either_sign():
    assert isinstance(column("Balance", ["31.50 CR", "78.25 CR", "50.00", "22.10 CR"]).problem, Ambiguous)


def test_pension_plans_are_labels():
    assert sorted(column("Plan", ["401k", "403b", "457b"] * 4).labels) == ["401k", "403b", "457b"]


def test_debits_and_credits_that_only_the_format_shows(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "ledger.xlsx") as book:
        sheet, sides = book.add_worksheet(), [book.add_format({"num_format": f'0.00" {x}"'}) for x in ("Dr", "Cr")]
        sheet.write_column(0, 0, ["Days", 3, 9, 5, 14])
        sheet.write(0, 1, "Value")
        for row, value in enumerate([31.5, 78.25, 50.5, 22.1], 1):
            sheet.write(row, 1, value, sides[row == 3])
    assert isinstance(read_table(path.read_bytes()).by_name["Value"].problem, Ambiguous)
    table = read_table(path.read_bytes(), readings={"Value": "CR negative"})
    assert table.column("Value").values.tolist() == [31.5, 78.25, -50.5, 22.1]


@pytest.mark.parametrize("placeholder", ["9999-12-31", "1900-01-01"])
def test_a_date_that_stands_for_none_is_asked_about(placeholder):
    cells = ["2024-01-08", placeholder, "2024-03-01", "2023-11-20", placeholder]
    assert isinstance(column("Closed", cells).problem, Ambiguous)
    assert column("Closed", cells, "codes as gaps").known.tolist() == [True, False, True, True, False]


@pytest.mark.parametrize("written", ["2024-01-{:02}-08:00", "{:02}Jan2024:00:00:00", "{:02}.01.2024 г."])
def test_dates_as_payroll_and_statistics_systems_write_them(written):
    assert column("Day", [written.format(day) for day in (8, 15, 25)]).values.tolist() == [19_730, 19_737, 19_747]


def learned(name, cells):
    return analyse(read_table(file_of(name, cells)), name, "Fees")


@pytest.mark.parametrize(
    ("name", "new", "values"),
    [("Hours", ["7", "45 mins"], [7, 0.75]), ("Deal (£m)", ["3.8m", "£900k"], [3.8, 0.9]), ("Days", ["2 weeks"], [14])],
)
def test_new_cases_are_put_in_the_unit_that_was_learned(name, new, values):
    np.testing.assert_allclose(learned(name, [2, 5.5, 7, 9, 14]).predictions({name: new}).inputs[0], values)


def test_new_cases_in_a_unit_that_cannot_be_converted_are_refused():
    with pytest.raises(InputError, match="learned in hours, but the new cases are in days"):
        learned("Hours", [2, 5.5, 7, 9, 14]).quote({"Hours": "3 days"}, 0.9)
    with pytest.raises(InputError, match="Add the % sign"):
        learned("Margin", ["5%", "12%", "20%", "31%", "44%"]).quote({"Margin": "0.12"}, 0.9)


def test_three_digits_are_a_month_only_before_a_dot():
    assert column("Invoice", [f"{place:03}/2024" for place in range(1, 16)]).kind == "text"
    assert column("Period", [f"{place:03}.2023" for place in range(1, 13)]).values[:2].tolist() == [19_358, 19_389]
