import json
import math
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

import mlcore
from mlcore import InputError, analyse, read_table
from tests.support import real

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{n}" for n in range(1, 6))]
seeds = st.integers(0, 2**32 - 1)


def mixed(seed, rows=80):
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "a": chance.lognormal(0, 1, rows) * 10.0 ** chance.integers(-3, 6),
            "b": chance.normal(5, 2, rows),
            "office": chance.permutation(["York"] * (rows // 2) + ["Bath", "Ely"] * (rows // 4)),
        }
    )
    frame["y"] = 40 + frame.a / frame.a.std() + 2 * frame.b + 3 * (frame.office == "Ely") + chance.normal(0, 1, rows)
    return frame


@pytest.mark.parametrize("name", NIST)
def test_seven_correct_digits_on_the_certified_sets(name):
    certified = json.loads(real("nist_certified.json").read_text())[name]
    table = read_table(real(certified["file"]).read_bytes())
    result = analyse(table, certified["x"], certified["y"], None, certified["degree"], certified["intercept"]).to_dict()
    estimates = [result["intercept"]] * certified["intercept"] + list(result["coefficients"].values())
    assert estimates == pytest.approx(certified["estimates"], rel=1e-7, abs=0)


@given(seeds)
def test_numbers_and_categories_agree_with_statsmodels(seed):
    frame = mixed(seed)
    ours = analyse(frame, ["a", "b", "office"], "y").to_dict()
    theirs = smf.ols("y ~ a + b + C(office, Treatment('York'))", frame).fit()
    assert list(ours["coefficients"]) == ["a", "b", "office=Bath", "office=Ely"]
    assert list(ours["coefficients"].values()) == pytest.approx(theirs.params.iloc[[3, 4, 1, 2]].tolist(), rel=1e-7)
    assert (ours["intercept"], ours["r2"]) == pytest.approx((theirs.params.iloc[0], theirs.rsquared), rel=1e-7)


@given(seeds, st.integers(1, 4), st.booleans())
def test_curves_agree_with_statsmodels(seed, degree, intercept):
    frame = mixed(seed)
    ours = analyse(frame, "b", "y", degree=degree, intercept=intercept).to_dict()
    theirs = sm.OLS(frame.y, np.vander(frame.b, degree + 1, increasing=True)[:, 1 - intercept :]).fit()
    estimates = [ours["intercept"]] * intercept + list(ours["coefficients"].values())
    assert estimates == pytest.approx(theirs.params.tolist(), rel=1e-6)
    assert ours["r2"] == pytest.approx(theirs.rsquared)


@given(seeds, st.sampled_from([0.1, 0.2, 0.5]))
def test_unseen_scores_equal_refitting_without_each_fold(seed, share):
    frame = mixed(seed)
    analysis = analyse(frame, ["a", "b"], "y", held_back=share, shuffle=seed % 7)
    unseen = cross_val_predict(
        LinearRegression(tol=0),
        frame[["a", "b"]],
        frame.y,
        cv=[(np.delete(frame.index, held), held) for held in analysis.line.held_back],
    )
    assert analysis.unseen.miss == pytest.approx(np.abs(frame.y - unseen).mean())
    assert analysis.unseen.r2 == pytest.approx(1 - ((frame.y - unseen) ** 2).mean() / frame.y.var(ddof=0))


def test_chapter_11_fees():
    table = read_table(real("chapter11_fees.csv").read_bytes())
    straight = analyse(table, "assets_usd", "fees_usd")
    assert straight.equation == "fees_usd = $16.2 million + 0.677% of assets_usd"
    assert round(straight.to_dict()["r2"], 2) == 0.62
    remedy = next(each.remedy for each in straight.warnings if each.code == "uneven_spread")
    logged = analyse(table, "assets_usd", "fees_usd", **remedy.changes).to_dict()
    assert (round(logged["coefficients"]["ln(assets_usd)"], 3), round(logged["r2"], 2)) == (0.756, 0.69)


def test_dates_count_days_from_the_earliest():
    days = np.arange(0, 400, 10)
    analysis = analyse(
        {"Day": np.datetime64("2024-03-01") + days.astype("m8[D]"), "Fee": 100.0 + 2 * days}, "Day", "Fee"
    )
    assert analysis.equation == "Fee = 100 + 2 × (days from 1 Mar 2024 to Day)"
    assert analysis.predict({"Day": ["11 March 2024"]}).prediction[0] == pytest.approx(120)


def test_the_written_equation_works_by_hand_when_its_terms_nearly_cancel():
    years = np.arange(2001, 2025)
    analysis = analyse({"Year": years, "Fee": 2_017.3 * years - 4_031_234 + np.cos(years) * 300}, "Year", "Fee")
    millions, slope = re.fullmatch(r"Fee = −([\d.]+) million \+ ([\d,.]+) × Year", analysis.equation).groups()
    by_hand = float(slope.replace(",", "")) * 2020 - float(millions) * 1e6
    assert by_hand == pytest.approx(analysis.predict({"Year": [2020]}).prediction[0], rel=0.01)


def test_a_doubling_is_worded_as_a_percentage():
    x = np.linspace(1, 50, 40)
    assert (
        "doubling of “x” goes with “y” being 41% higher"
        in analyse({"x": x, "y": 3 * x**0.5}, log_x=True, log_y=True).sentence
    )


def test_the_first_choice_passes_over_ids():
    frame = mixed(0).rename(columns={"y": "Fee"}).sort_values("Fee")
    frame.insert(0, "Row", range(1, 81))
    frame["Client ID"] = (frame.Fee * 1000).round()
    assert (analyse(frame).request.x, analyse(frame).request.y) == (("b",), "Fee")


def test_rows_without_a_value_or_a_logarithm_are_listed():
    rows = ["x,y", *(f"{x * 1.5},{x * x + 1}" for x in range(20))]
    rows[5] = "6.0,n/a"
    result = analyse(read_table("\n".join(rows).encode()), "x", "y", log_x=True).to_dict()
    assert result["rows_used"] == 18
    assert [each["rows"] for each in result["rows_left_out"]] == [[2], [6]]


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        ({"x": [1, 2], "y": [3, 5]}, {}, "too few rows"),
        ({"x": [4] * 9, "y": range(9)}, {}, "“x” is constant"),
        ({"x": range(9), "y": [0.1] * 9}, {}, "“y” is constant"),
        ({"x": [math.inf] * 9, "y": range(9)}, {}, "“x” is empty"),
        ({"x": [1e300, 2e300, 5e300], "y": [1, 2, 4]}, {}, "too large or too small"),
        ({"x": [f"label {n // 2}" for n in range(2000)], "y": range(2000)}, {}, "at most 200 labels"),
        ({"xx": range(9), "y": range(9)}, {}, "no column called “x”"),
        ({"x": [1, 2, 4, 8], "y": [1, 3, 2, 5]}, {"degree": 3}, "too few rows"),
        ({"x": [1, 2, 4, 8], "y": [1, 3, 2, 5]}, {"degree": 0}, "degree"),
    ],
)
def test_refusals_name_the_cause(columns, options, cause):
    with pytest.raises(InputError, match=cause):
        analyse(columns, "x", "y", **options)


def test_the_public_names():
    assert issubclass(mlcore.Ambiguous, mlcore.InputError)
    frame = mixed(1).set_index(np.arange(80) * 3)
    predictions = analyse(frame, ["b"], "y").predict(frame, coverage=0.8)
    assert list(predictions) == ["prediction", "low", "high", "extrapolating"]
    assert predictions.index.equals(frame.index)
    assert not predictions.extrapolating.any()


def test_labels_multiply_a_logged_outcome():
    hours, tax = np.arange(1.0, 41), np.arange(40) % 4 == 0
    table = {"Hours": hours, "Area": np.where(tax, "Tax", "Other"), "Fee": 300 * hours**0.9 * np.where(tax, 1.5, 1)}
    analysis = analyse(table, ["Hours", "Area"], "Fee", log_x=True, log_y=True)
    assert analysis.equation == "Fee = 300 × Hours^0.9 × 1.5 (if Area is Tax)"


def test_a_weight_within_its_own_uncertainty_is_said_to_be_possibly_luck():
    a, b, noise = np.random.default_rng(0).normal(0, 1, (3, 100))
    real, unrelated = analyse({"a": a, "b": b, "y": a + noise}, ["a", "b"], "y").meanings
    assert "luck" not in real and unrelated.endswith("That could be luck.")


def test_a_column_too_huge_to_square_is_not_examined_unasked():
    x, noise, other = np.random.default_rng(0).uniform(0.5, 1.7, (3, 100))
    table = {"x": x, "y": x + noise}
    assert analyse(table | {"huge": other * 1e308}, "x", "y").to_dict() == analyse(table, "x", "y").to_dict()
