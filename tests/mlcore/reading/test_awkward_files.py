"""Made-up files shaped like real exports, each of which was once misread."""

import json
from pathlib import Path

import pytest

from mlcore import Ambiguous, InputError, analyse, read_table

FOLDER = Path(__file__).parents[2] / "awkward"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def is_right(case, **options):
    table = read_table((FOLDER / case["file"]).read_bytes(), **options)
    if options and table.column(case["y"]).problem:
        return False
    result = analyse(table, case["x"], case["y"]).to_dict()
    (slope,) = result["coefficients"].values()
    return result["rows_used"] == case["rows_used"] and slope == pytest.approx(case["slope"], rel=1e-6)


@pytest.mark.parametrize(
    "case", [each for each in CASES if each["accept"] != ["refuse"]], ids=lambda case: case["file"]
)
def test_it_is_fitted_rightly_or_asked_about(case):
    try:
        answers = [is_right(case)]
    except Ambiguous as doubt:
        assert "ask" in case["accept"]
        answers = [is_right(case, readings={doubt.column: way}) for way in doubt.readings]
    assert answers.count(True) == 1


def test_formulas_with_no_saved_values_are_named():
    with pytest.raises(InputError, match="“Fees” holds formulas with no saved values"):
        analyse(read_table((FOLDER / "formulas_nocache.xlsx").read_bytes()), "Hours", "Fees")
