import json
import subprocess
import sys

import altair as alt
import pandas as pd
import pytest

import mlcore
import plainfit
from plainfit import ROOT

PENGUINS = pd.read_csv(ROOT / "data" / "penguins.csv")


def test_a_result_prints_as_its_verdict_and_equation():
    result = mlcore.analyse(PENGUINS, "flipper_length_mm", "body_mass_g")
    known = PENGUINS.dropna(subset=["body_mass_g"])
    assert repr(result).splitlines() == [result.verdict.line, result.to_dict()["equation"]]
    assert result.coefficients == {"flipper_length_mm": pytest.approx(49.68557)}
    assert result.r2 == pytest.approx(known.flipper_length_mm.corr(known.body_mass_g) ** 2)
    assert result.sentence in result.summary() and repr(result.summary()) == str(result.summary())


@pytest.mark.parametrize("outcome", ["body_mass_g", "species"])
def test_its_chart_is_a_valid_altair_chart_of_every_row(outcome):
    chart = plainfit.chart(mlcore.analyse(PENGUINS, ["bill_length_mm", "flipper_length_mm"], outcome))
    assert isinstance(chart, alt.LayerChart)
    spec = json.loads(json.dumps(chart.to_dict(validate=True), allow_nan=False))
    assert sum("tip" in row for layer in spec["layer"] for row in layer["data"]["values"]) == 342


def test_a_chart_neither_loads_streamlit_nor_prints_anything():
    cell = (
        "import sys, mlcore, plainfit;"
        "plainfit.chart(mlcore.analyse({'x': range(9), 'y': [1, 3, 2, 5, 4, 7, 9, 8, 11]}, 'x', 'y'));"
        "sys.exit('streamlit' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", cell], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
