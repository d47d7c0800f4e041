import numpy as np
import pandas as pd
import pytest

import mlcore
from mlcore.reading.frames import as_table


def matters(name, gaps, seed=0):
    rng = np.random.default_rng(seed)
    hours, code = rng.uniform(10, 200, 200), rng.integers(len(gaps), size=200)
    fees = 300 * hours + np.array(gaps)[code] + rng.normal(0, 2_000, 200)
    return pd.DataFrame({"Hours": hours, name: code + 1, "Fees": fees})


@pytest.mark.parametrize("name", ["Office", "office_code", "Branch ID", "Case type", "Dept no", "Billing code"])
def test_the_name_says_that_numbers_are_labels(name):
    column = as_table(matters(name, [0] * 11)).column(name)
    assert (column.kind, column.labels) == ("category", [str(code) for code in range(1, 12)])


@pytest.mark.parametrize("name", ["Offices", "Years in office", "Team size", "Rating", "Number of staff per office"])
def test_counts_and_scales_stay_amounts(name):
    assert as_table(matters(name, [0, 3e3, 6e3, 9e3, 12e3])).column(name).kind == "number"


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("gaps", "kind"),
    [
        ([0, 9e3, -3e3, 6e3, 0], "category"),
        ([0, 0, 9e3, 0, 0], "category"),
        ([0, 0, 0, 0, 0], "number"),
        ([0, 0, 0, 9e3, 9e3], "number"),
        ([0, 6e3, 8e3, 6e3, 0], "number"),
    ],
)
def test_the_data_says_so_when_an_amount_jumps_about(gaps, kind, seed):
    assert as_table(matters("Kantoor", gaps, seed)).column("Kantoor").kind == kind


def test_gaps_between_coded_offices_are_seen_and_new_cases_take_codes():
    raw = matters("Office", [0, 9e3, -3e3, 6e3, 0]).to_csv(index=False).encode()
    assert "group_bias" in [each.code for each in mlcore.analyse(mlcore.read_table(raw), "Hours", "Fees").warnings]
    found = mlcore.analyse(mlcore.read_table(raw), ["Hours", "Office"], "Fees")
    for offices in ([1, 2], [1.0, 2.0], ["1", "2"]):
        first, second = found.predict({"Hours": [50, 50], "Office": offices})["prediction"]
        assert second - first == pytest.approx(9e3, abs=1e3)
    assert mlcore.read_table(raw, readings={"Office": "decimal point"}).column("Office").kind == "number"
