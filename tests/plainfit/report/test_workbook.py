"""Workbooks are recalculated by LibreOffice, all in one run, and set against the library's predictions."""

import io
import re
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest

from mlcore import analyse
from plainfit.report.workbook import FIRST_ROW, workbook

ROWS = 600
INPUTS = ["=1+1", "Opened", "{=2+2}"]
LABELS = ["=3+3", "York*", "</svg>"]


def matters():
    chance = np.random.default_rng(0)
    hours, office = chance.uniform(5, 100, ROWS), chance.choice(LABELS, ROWS)
    opened = pd.Timestamp("2021-01-01") + pd.to_timedelta(chance.integers(0, 1_200, ROWS), "D")
    fees = (900 + np.where(office == LABELS[0], 500, 200) * hours) * (1 + (opened.month == 3))
    frame = pd.DataFrame(dict(zip(INPUTS, (hours, opened, office), strict=True)))
    return frame.assign(Fees=fees * chance.lognormal(0, 0.2, ROWS), Won=chance.random(ROWS) < hours / 110)


def new_matters():
    new = matters().iloc[20:32, :3].reset_index(drop=True)
    new.loc[0, "=1+1"], new.loc[1, "Opened"], new.loc[2, "{=2+2}"] = 140.0, pd.Timestamp("2026-01-01"), "Yorkshire"
    return new


def on_matters(y="Fees", **options):
    return lambda: (analyse(matters(), INPUTS, y, **options), new_matters())


def best_with_blanks(y):
    def make():
        known, new = matters(), new_matters()
        known["Excess"] = (known["Fees"] - 12_000).clip(lower=0)
        known.loc[known["Fees"].nlargest(60).index[::2], INPUTS[0]] = np.nan
        known.loc[:2, INPUTS[2]] = ["Rare", "Rarer", "Rarest"]
        new.loc[3, INPUTS[0]], new.loc[4, INPUTS[2]], new.loc[5, INPUTS[2]] = np.nan, "Rarer", None
        return analyse(known, INPUTS, y, best=True), new

    return make


def many_rates():
    rates = np.random.default_rng(1).integers(1, 99, (200, 60))
    frame = pd.DataFrame({f"Rate {at}": [f"{rate}%" for rate in column] for at, column in enumerate(rates.T)})
    return analyse(frame.assign(Fees=rates @ np.arange(60.0) + rates[:, 0] ** 2), list(frame), "Fees"), frame[:12]


def monthly(**options):
    months = pd.date_range("2015-01-01", periods=108, freq="MS")
    sales = (
        (100 + np.arange(108) ** 1.3) * (1 + (months.month == 12)) * np.random.default_rng(2).lognormal(0, 0.03, 108)
    )
    frame = pd.DataFrame({"Month": months, "Sales": sales})
    return lambda: (analyse(frame[:96], "Month", "Sales", **options), frame[["Month"]][::9])


CASES = {
    "line": on_matters(),
    "curve": on_matters(degree=4),
    "logarithms": on_matters(log_x=True, log_y=True),
    "through zero": on_matters(intercept=False),
    "chance": on_matters("Won"),
    "weekdays": on_matters("Won", season="weekday"),
    "best": best_with_blanks("Fees"),
    "best chance": best_with_blanks("Won"),
    "best from zero": best_with_blanks("Excess"),
    "forecast": monthly(best=True),
    "many rates": many_rates,
    "months": monthly(season="month", log_y=True),
}


def as_typed(value):
    """What Excel stores."""
    if isinstance(value, str) and value.endswith("%"):
        return float(value[:-1]) / 100
    return None if pd.isna(value) else value


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """Saved by openpyxl, which drops every stored answer, then worked out afresh."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice (soffice) is not installed")
    folder, made = tmp_path_factory.mktemp("workbooks"), {name: make() for name, make in CASES.items()}
    for name, (analysis, new) in made.items():
        book = openpyxl.load_workbook(io.BytesIO(workbook(analysis, "=4+4")))
        for row, case in enumerate(new[list(analysis.request.x)].itertuples(index=False), FIRST_ROW + 1):
            for column, value in enumerate(case, 1):
                cell = book["Predict"].cell(row, column)
                cell.value = as_typed(value)
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
        book["Predict"].cell(FIRST_ROW + len(new) + 2, 1, "about ten")
        book.save(folder / f"{name}.xlsx")
    command = [
        "soffice",
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", folder / "out", *folder.glob("*.xlsx")], check=True, capture_output=True)
    return {name: (*each, folder / "out" / f"{name}.xlsx") for name, each in made.items()}


@pytest.mark.parametrize("name", CASES)
def test_the_workbook_reproduces_predictions_and_flags(name, recalculated):
    analysis, new, path = recalculated[name]
    sheet, place = openpyxl.load_workbook(path, data_only=True)["Predict"], len(analysis.request.x) + 1
    *answers, empty, mistyped = sheet.iter_rows(
        FIRST_ROW + 1, FIRST_ROW + len(new) + 2, place, place + 1, values_only=True
    )
    found = analysis.predictions(new)
    expected = found.columns.get("chance", found.columns["prediction"])
    typed = np.isfinite(found.inputs).any(axis=0)
    expected = np.where(typed, expected, np.nan)
    assert [np.nan if answer in (None, "") else answer for answer, _ in answers] == pytest.approx(
        list(expected), rel=1e-9, nan_ok=True
    )
    singly = [
        cases for reason, cases in found.flags.items() if re.search("lowest|highest|gap|never (seen$|blank)", reason)
    ]
    outside = np.any([np.zeros(len(new), dtype=bool), *singly], axis=0)
    assert [(flag or "").startswith("Outside the data") for _, flag in answers] == outside.tolist()
    assert not any(empty)
    assert (mistyped[0] or "", mistyped[1]) == ("", "Incomplete")


def test_users_words_stay_text_and_the_source_is_at_the_top():
    book = openpyxl.load_workbook(io.BytesIO(workbook(CASES["line"]()[0], "=4+4")))
    formulas = {
        (sheet.title, cell.column)
        for sheet in book
        for row in sheet.iter_rows()
        for cell in row
        if cell.data_type == "f"
    }
    assert {each for each in formulas if each[0] != "Steps"} == {("Predict", 4), ("Predict", 5)}
    assert all(cell.data_type == "s" for cell in book["Steps"][FIRST_ROW])
    assert (book["Predict"]["A2"].value, book["Predict"].cell(FIRST_ROW, 1).value) == ("=4+4", "=1+1")


def test_no_formula_grows_with_the_number_of_inputs():
    book = openpyxl.load_workbook(io.BytesIO(workbook(many_rates()[0], "")))
    assert max(len(cell.value) for sheet in book for cell in sheet[FIRST_ROW + 1] if cell.data_type == "f") < 500
    assert book["Predict"].cell(FIRST_ROW + 1, 1).number_format.endswith("%")
