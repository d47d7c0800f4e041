"""What links, running orders and programs written for the first release rely on."""

import json

import pandas as pd
import pytest

import mlcore
from plainfit import ROOT, catalogue
from plainfit.kit.lesson import Settings

RELEASED = json.loads((ROOT / "tests" / "stored" / "interfaces_1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("address", RELEASED["pages"])
def test_every_setting_and_fact_is_still_understood(address):
    lesson, released = catalogue.lesson(address), RELEASED["pages"][address]
    for key, values in released["settings"].items():
        assert key in lesson.by_key
        assert [problem for value in values for problem in lesson.read({key: value})[1]] == []
    assert set(released["facts"]) <= set(lesson.facts(Settings()))


@pytest.mark.parametrize("outcome", RELEASED["to_dict"])
def test_every_key_of_a_result_is_still_there(outcome):
    result = mlcore.analyse(pd.read_csv(ROOT / "data" / "penguins.csv"), "bill_length_mm", outcome, "sex")
    assert set(RELEASED["to_dict"][outcome]) <= set(result.to_dict())
