"""Small files in the forms that people save, each with its right answer."""

import json
from pathlib import Path

import pytest

from mlcore import Ambiguous, InputError, analyse, read_table

FOLDER = Path(__file__).parents[2] / "spreadsheets"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def cases(outcome):
    return pytest.mark.parametrize("case", [c for c in CASES if c["outcome"] == outcome], ids=lambda case: case["file"])


def read(case, **options):
    return read_table((FOLDER / case["file"]).read_bytes(), **options)


def check(result, case, expected):
    assert (result["x"], result["y"]) == ([case["x"]], case["y"])
    assert result["rows_used"] == expected["rows_used"]
    assert result["coefficients"][case["x"]] == pytest.approx(expected["slope"], rel=1e-9)
    if "intercept" in expected:
        assert result["intercept"] == pytest.approx(expected["intercept"], rel=1e-9)


def test_every_file_has_an_answer():
    assert sorted(case["file"] for case in CASES) == sorted(
        {path.name for path in FOLDER.iterdir()} - {"expected.json"}
    )
    assert len(CASES) == 55


@cases("fit")
def test_the_line_is_right(case):
    table = read(case)
    assert table.source.sheet == case.get("sheet", "")
    check(analyse(table, case["x"], case["y"]).to_dict(), case, case)


@cases("fit")
def test_the_same_line_needs_no_choice_of_columns(case):
    check(analyse(read(case)).to_dict(), case, case)


@cases("ask")
def test_a_doubt_gets_a_question_and_each_answer_its_line(case):
    for chosen in ((case["x"], case["y"]), ()):
        with pytest.raises(Ambiguous) as asked:
            analyse(read(case), *chosen)
        assert set(asked.value.readings) == set(case["readings"])
    for way, expected in case["readings"].items():
        table = read(case, readings={asked.value.column: way})
        check(analyse(table, case["x"], case["y"]).to_dict(), case, expected)


@cases("refuse")
def test_a_refusal_names_its_cause(case):
    with pytest.raises(InputError, match=case["cause"]):
        analyse(read(case))
