"""New cases are read as the first file was, and every one comes back."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlcore import Ambiguous, analyse, read_table
from plainfit.report.cells import predictions_csv

FOLDER = Path(__file__).parents[2] / "awkward"


def fitted(file, x, y="Fees", **options):
    return analyse(read_table((FOLDER / file).read_bytes(), **options), x, y)


def inputs(analysis, text, readings=None):
    return analysis.predictions(analysis.read_new_cases(text.encode(), readings)).inputs[0].tolist()


def test_a_german_thousand_typed_or_in_a_file():
    analysis = fitted("predict_de_train.csv", "Docs")
    quote = analysis.quote({"Docs": "1.200"}, 0.9)
    assert (round(quote.predictions.columns["prediction"][0]), quote.echo) == (3561, "“1.200” was read as 1200.")
    raw = (FOLDER / "predict_de_new.csv").read_bytes()
    for table in (analysis.read_new_cases(raw), read_table(raw), pd.DataFrame({"Docs": ["1.200", "2.400"]})):
        assert analysis.predictions(table).inputs[0].tolist() == [1200, 2400]
    assert inputs(analysis, "Client,Docs\nA,1.200\n") == [1200]
    assert inputs(analysis, "Docs\n1.200\n2.5\n") == [1.2, 2.5]


@pytest.mark.parametrize("text", ["Docs,Rate\n1.200,2.5\n", 'Client,Docs\nA,"1,200"\n'])
def test_a_second_file_that_is_spelt_another_way_is_asked_about(text):
    analysis = fitted("predict_de_train.csv", "Docs")
    with pytest.raises(Ambiguous) as asked:
        inputs(analysis, text)
    assert [inputs(analysis, text, {"Docs": way}) for way in asked.value.readings] == [[1200], [1.2]]


@pytest.mark.parametrize(
    ("file", "x", "y", "way", "typed", "value"),
    [
        ("clp_thousands.csv", "Monto", "Horas", "thousands", "$ 2.500", 2500),
        ("neg_DR.csv", "Balance", "Hours", "DR negative", "50 DR", -50),
        ("mmss_mixed.csv", "Duration", "Fees", "minutes and seconds", "30:00", 0.5),
        ("dob_2digit.csv", "Date of birth", "Claim", "past years", "01/02/49", -7639),
        ("code_999.csv", "Age", "Pay", "codes as gaps", "999", np.nan),
        ("period_202403.csv", "Month", "Sales", "", "197002", 31),
        ("period_2024M03.csv", "Month", "Sales", "", "Feb 1970", 31),
        ("date_Mon-dd.csv", "Date", "Sales", "month and day", "Jan-02", 10958),
        ("fiscal_14.csv", "Year", "Spend", "", "2005-06", 2005),
        ("tick.csv", "Trial", "Fees", "", "", 0),
        ("likert_labels.csv", "Service", "Satisfaction", "", "5 - Excellent", 5),
        ("hhmm_mixed.csv", "Hours", "Fees", "", "90 min", 1.5),
        ("dur_hmm_over24.xlsx", "Time", "Fees", "", "25:30", 25.5),
        ("predict_de_train.csv", "Fees", "Docs", "", "1,250", 1.25),
    ],
)
def test_answers_and_spellings_carry_over_and_the_box_is_filled_in_the_same_way(file, x, y, way, typed, value):
    analysis = fitted(file, x, y, readings={x: way})
    np.testing.assert_equal(inputs(analysis, f"Client\t{x}\nA\t{typed}\n"), [value])
    column = analysis.cases.inputs[0]
    prefilled = analysis.quote(analysis.typical_case, 0.9).predictions.inputs[0][0]
    assert prefilled == pytest.approx(np.sort(column.values)[len(column.values) // 2], rel=1e-3)


def test_the_box_shows_a_cell_of_the_file():
    analysis = fitted("predict_de_train.csv", "Docs")
    assert analysis.typical_case["Docs"] in analysis.table.column("Docs").texts()


def test_the_encoding_carries_over_unless_the_second_file_is_unicode():
    analysis = fitted("enc_cp1250.csv", "Ilość godzin", "Opłata", encoding="cp1250")
    for encoding in ("cp1250", "utf-8"):
        assert analysis.read_new_cases("Ilość godzin\n12\n".encode(encoding)).columns == ["Ilość godzin"]


def test_every_case_comes_back_in_order_with_rounded_figures():
    analysis = fitted("predict_drops_train.csv", "Hours")
    raw = b"New matters\n\n" + (FOLDER / "predict_drops_new.csv").read_bytes() + b"Cut,1,200\nTotal,87\n"
    table = analysis.read_new_cases(raw)
    found = analysis.predictions(table, 0.8)
    back = list(csv.DictReader(io.StringIO(predictions_csv(table, found).decode("utf-8-sig"))))
    assert [row["Client"] for row in back] == [*"ABC", "Oak", "Elm", "D", "Subtotal review", "Cut", "Total"]
    assert [place for place, row in enumerate(back) if not row["prediction"]] == [3, 4, 7]
    assert "slipped" in back[7]["notes"]
    assert back[0]["high (80% range)"] == f"{found.columns['high'][0]:.0f}"


def test_a_blank_line_in_a_single_column_is_a_case():
    np.testing.assert_equal(inputs(fitted("predict_drops_train.csv", "Hours"), "Hours\n5\n\n7\n\n"), [5, np.nan, 7])
