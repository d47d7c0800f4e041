import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.signal import lfilter

from mlcore import analyse, audit
from mlcore.analysis.blocks import Offer


def matters(draw, rows=600):
    hours = draw.uniform(5, 100, rows)
    office = draw.choice(["Hull", "York"], rows, p=[0.6, 0.4])
    fees = 900 + 250 * hours + 700 * (office == "York") + draw.normal(0, 30 * hours)
    return pd.DataFrame({"Hours": hours, "Office": office, "Fees": fees})


def test_margins_agree_with_statsmodels_in_the_users_units():
    frame = matters(np.random.default_rng(0))
    ours = analyse(frame, ["Hours", "Office"], "Fees", degree=2).to_dict()["margins"]
    theirs = smf.ols("Fees ~ Hours + I(Hours**2) + Office", frame).fit(cov_type="HC3", use_t=True).conf_int()
    for name, term in {"Hours": "Hours", "Hours^2": "I(Hours ** 2)", "Office=York": "Office[T.York]"}.items():
        assert [ours[name]["low"], ours[name]["high"]] == pytest.approx(list(theirs.loc[term]), rel=1e-6)


def test_the_sentence_gives_the_margin_in_words():
    result = analyse(matters(np.random.default_rng(0)), "Hours", "Fees")
    margin = result.to_dict()["margins"]["Hours"]
    assert f"(between {margin['low']:.0f} and {margin['high']:.0f})" in result.sentence


@pytest.mark.parametrize("repeats", ["clients", "copies"])
def test_margins_hold_when_rows_go_together(repeats):
    draw, held = np.random.default_rng(1), []
    for _ in range(150):
        client = np.repeat(np.arange(40), 8)
        size, luck = draw.uniform(10, 90, 40)[client], draw.normal(0, 900, 40)[client]
        own = draw.normal(0, 1, (2, 320)) * (repeats == "clients")
        frame = {"Hours": size + 3 * own[0], "Fees": 5_000 + 250 * (size + 3 * own[0]) + luck + 300 * own[1]}
        frame |= {"Client": [f"Client {each}" for each in client]} if repeats == "clients" else {}
        margin = analyse(frame, "Hours", "Fees").line.term_margins["Hours"]
        held.append(margin.low <= 250 <= margin.high)
    assert 0.91 <= np.mean(held) <= 0.99


def test_an_impossible_value_is_not_an_estimate_and_a_sounder_shape_is_offered():
    carat = np.random.default_rng(0).uniform(0.2, 3, 400)
    gems = {"carat": carat, "price": 4_000 * carat**1.7 * np.random.default_rng(1).lognormal(0, 0.15, 400)}
    result = analyse(gems, "carat", "price")
    small, usual = result.predict({"carat": [0.25, 1.5]}).itertuples()
    assert np.isnan(small.prediction) and "below zero" in small.notes
    assert usual.prediction > 0 and not usual.extrapolating and not usual.notes
    estimate = result.estimate(result.quote({"carat": "0.25"}, 0.9))
    assert "There is no estimate" in str(estimate) and "it predicts" not in str(estimate)
    (offer,) = (each for each in estimate.lead if isinstance(each, Offer))
    mended = analyse(gems, "carat", "price", **offer.remedy.changes).predict({"carat": [0.25]})
    assert mended.prediction[0] == pytest.approx(4_000 * 0.25**1.7, rel=0.1)


def wandering_months(seed):
    """Two series that have nothing to do with each other."""
    x, z = lfilter([1], [1, -0.9], np.random.default_rng(seed).normal(size=(2, 240)))
    return {"Month": np.arange(240).astype("datetime64[M]").astype("datetime64[D]"), "Spread": x}, z


def test_margins_of_a_chance_hold_in_a_series():
    margins = [
        analyse(columns | {"Slump": np.where(z > 0, "yes", "no")}, "Spread", "Slump").to_dict()["margins"]["Spread"]
        for columns, z in map(wandering_months, range(60))
    ]
    assert np.mean([each["low"] <= 0 <= each["high"] for each in margins]) >= 0.88


def test_forecasts_that_are_right_on_average_are_rarely_said_to_lean():
    margins = [
        audit(columns | {"Forecast": columns["Spread"] + z / 3}, "Forecast", "Spread").amounts.overall.mean
        for columns, z in map(wandering_months, range(60))
    ]
    assert np.mean([each.excludes_zero for each in margins]) <= 0.12
