import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from harness.made_up_files import fee_like
from mlcore import Ambiguous, InputError, analyse, read_table


def test_ranges_hold_in_each_third_of_fee_like_data_and_never_go_below_zero():
    held, fixed = [], []
    for seed in range(20):
        chance = np.random.default_rng(seed)
        analysis, new = analyse(fee_like(chance, 400), "hours", "fees"), fee_like(chance, 1_500)
        found = analysis.predictions(new)
        inside = (found.columns["low"] <= new["fees"]) & (new["fees"] <= found.columns["high"])
        held.append(inside[np.argsort(new["hours"])].reshape(3, -1).mean(axis=1))
        fixed.append(np.mean((new["fees"] <= analysis.covering(found))[~found.extrapolating]))
        assert found.columns["low"].min() >= 0
    assert np.mean(held, axis=0) == pytest.approx([0.9] * 3, abs=0.02)
    assert np.mean(fixed) == pytest.approx(0.8, abs=0.02)


def test_with_an_even_bell_of_noise_the_range_is_the_textbook_one():
    chance = np.random.default_rng(0)
    x = chance.uniform(0, 10, 5_000)
    y = 2 * x - 10 + chance.normal(0, 3, 5_000)
    ours = analyse({"x": x, "y": y}, "x", "y").predict({"x": [1.0, 9.0]})
    theirs = sm.OLS(y, sm.add_constant(x)).fit().get_prediction([[1, 1.0], [1, 9.0]]).conf_int(obs=True, alpha=0.1)
    assert ours[["low", "high"]].to_numpy() == pytest.approx(theirs, abs=0.2)


@given(st.integers(0, 10_000), st.integers(5, 120), st.booleans())
def test_wider_coverage_gives_a_wider_range(seed, rows, logged):
    data = fee_like(np.random.default_rng(seed), rows)
    analysis = analyse(data, "hours", "fees", log_x=logged, log_y=logged)
    narrow, wide = (analysis.predict(data, coverage) for coverage in (0.5, 0.95))
    assert (wide.low <= narrow.low).all() and (narrow.low <= narrow.high).all() and (narrow.high <= wide.high).all()
    assert not wide.extrapolating.any()


@pytest.fixture(scope="module")
def matters():
    chance = np.random.default_rng(3)
    hours = np.append(chance.uniform(10, 40, 150), chance.uniform(90, 120, 150))
    pages = 10 * hours + chance.normal(0, 40, 300)
    office = np.where(hours > 50, chance.choice(["York", "Bath"], 300), chance.choice(["York", "Ely"], 300))
    data = {"hours": hours, "pages": pages, "office": office, "fee": 200 * hours + chance.normal(0, 900, 300)}
    return analyse(data, ["hours", "pages", "office"], "fee")


@pytest.mark.parametrize(
    ("hours", "pages", "office", "reason"),
    [
        (25, 250, " york", ""),
        (125, 1150, "York", "“hours” is above the highest"),
        (5, 100, "York", "“hours” is below the lowest"),
        (65, 1000, "York", "“hours” is in a wide gap"),
        (25, 250, "Hull", "never seen"),
        (20, 1100, "York", "never seen together"),
    ],
)
def test_each_kind_of_extrapolation(matters, hours, pages, office, reason):
    found = matters.predictions({"hours": [hours], "pages": [pages], "office": [office]})
    assert found.extrapolating[0] == bool(reason)
    assert reason in found.notes()[0]
    assert found.answered(0)


def test_a_case_without_an_input_gets_no_answer(matters):
    found = matters.predictions({"hours": [25, None], "pages": [250, 250], "office": ["York", "York"]})
    assert [found.answered(0), found.answered(1)] == [True, False]
    assert found.notes() == ["", "no value for “hours”"]


def test_the_most_similar_rows_come_nearest_first():
    analysis = analyse({"x": [1.0, 9, 4, 7, 5.5, 20, 30], "y": [1, 2, 3, 4, 5, 6, 8]}, "x", "y")
    assert analysis.familiar.most_similar([np.array([5.0])], 3).tolist() == [4, 2, 3]


@pytest.fixture(scope="module")
def dollars():
    rows = (f'"${size * 1_000_500:,}",{size * 2}.5' for size in (1, 3, 4, 9, 700, 2_500))
    return analyse(read_table("\n".join(["Assets,Fee", *rows]).encode()), "Assets", "Fee")


@pytest.mark.parametrize("typed", ["500m", "$500 million", "0.5bn", "500,000,000", "5e8", "500 000 000"])
def test_an_amount_can_be_typed_in_any_usual_way(dollars, typed):
    assert dollars.predictions({"Assets": [typed]}).inputs[0][0] == 5e8


@pytest.mark.parametrize(("typed", "cause"), [("€500", "learned in \\$"), ("lots", "needs a number")])
def test_another_currency_or_a_word_is_refused(dollars, typed, cause):
    with pytest.raises(InputError, match=cause):
        dollars.predict({"Assets": [typed]})


def test_a_typed_date_that_could_be_either_order_is_asked_about():
    analysis = analyse(
        {"Day": np.datetime64("2024-01-01") + np.arange(0, 300, 10).astype("m8[D]"), "y": np.arange(30) ** 1.1},
        "Day",
        "y",
    )
    with pytest.raises(Ambiguous):
        analysis.predict({"Day": ["03/04/2024"]})


def test_a_narrow_range_around_a_large_number_keeps_the_digits_that_differ():
    x = np.linspace(0, 10, 200)
    analysis = analyse({"x": x, "y": 250_000 + 7 * x + np.resize([-20, 20], 200)}, "x", "y")
    said = analysis.describe_prediction(analysis.predictions({"x": [5]}), 0, 0.9)
    assert said == "250,035 (90% range: 250,015 to 250,055)"


def test_a_range_for_a_yes_or_no_stays_between_0_and_1():
    x = np.linspace(0, 10, 200)
    table = {"x": x, "won": 1.0 * (x + np.resize([-3, 0, 3], 200) > 5)}
    found = analyse(table, "x", "won", model="line").predict({"x": x})
    assert (found.low.min(), found.high.max()) == (0, 1)


def test_the_shortfall_of_predictions_made_on_logarithms_is_stated():
    table = fee_like(np.random.default_rng(0), 400)
    fit = sm.OLS(np.log(table["fees"]), sm.add_constant(np.log(table["hours"]))).fit()
    shortfall = 1 - np.exp(fit.fittedvalues).sum() / table["fees"].sum()
    assert f"fall {shortfall:.0%} short" in analyse(table, "hours", "fees", log_x=True, log_y=True).budget_note
    assert analyse(table, "hours", "fees").budget_note == ""
