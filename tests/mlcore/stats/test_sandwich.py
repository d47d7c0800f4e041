import numpy as np
import pytest
import statsmodels.api as sm

from mlcore.stats.least_squares import fit_linear
from mlcore.stats.sandwich import linear_sandwich, logistic_sandwich


def sandwich(inputs, y, clusters=None, intercept=True):
    return linear_sandwich(fit_linear(inputs, y, intercept=intercept), inputs, y, clusters=clusters)


def uneven(rows, seed=0):
    random = np.random.default_rng(seed)
    inputs = random.normal(size=(rows, 3)) * [1, 1000, 0.01] + [5, 2000, 0]
    return inputs, inputs @ [2, 0.001, 50] + random.normal(size=rows) * np.exp(inputs[:, 0] / 5), random


@pytest.mark.parametrize("rows", [12, 300, 40_000])
def test_covariance_is_hc3(rows):
    inputs, y, _ = uneven(rows)
    theirs = sm.OLS(y, sm.add_constant(inputs)).fit(cov_type="HC3")
    assert sandwich(inputs, y).covariance == pytest.approx(theirs.cov_params(), rel=1e-7)
    through_zero = sm.OLS(y, inputs).fit(cov_type="HC3")
    assert sandwich(inputs, y, intercept=False).covariance[1:, 1:] == pytest.approx(through_zero.cov_params(), rel=1e-7)


def test_margins_are_the_usual_ones_when_rows_are_plenty():
    inputs, y, _ = uneven(500)
    theirs = sm.OLS(y, sm.add_constant(inputs)).fit(cov_type="HC3", use_t=True)
    ours = sandwich(inputs, y).margins()
    assert np.array([(each.low, each.high) for each in ours]) == pytest.approx(theirs.conf_int(), rel=1e-7)
    assert [each.p_value for each in ours] == pytest.approx(theirs.pvalues, abs=0.002)


@pytest.mark.parametrize("count", [6, 400])
def test_clusters_are_left_out_in_turn(count):
    inputs, y, random = uneven(800)
    clusters, design = random.integers(count, size=800) * 3, sm.add_constant(inputs)
    whole = sm.OLS(y, design).fit().params
    moves = np.array([np.linalg.lstsq(design[clusters != c], y[clusters != c])[0] - whole for c in np.unique(clusters)])
    ours = sandwich(inputs, y, clusters).covariance
    assert np.diag(ours) == pytest.approx(np.diag(moves.T @ moves), rel=1e-3)
    if count > 100:
        theirs = sm.OLS(y, design).fit(cov_type="cluster", cov_kwds={"groups": clusters})
        assert np.sqrt(np.diag(ours)) == pytest.approx(theirs.bse, rel=0.03)


def test_logistic_covariance_is_hc3_of_its_last_weighted_step():
    inputs, y, _ = uneven(400)
    events, design = (y > 12).astype(float), sm.add_constant(inputs)
    fit = sm.Logit(events, design).fit(disp=0, cov_type="HC0")
    weights = fit.predict() * (1 - fit.predict())
    step = sm.WLS(design @ fit.params + (events - fit.predict()) / weights, design, weights).fit(cov_type="HC3")
    ours = logistic_sandwich(fit.params, inputs, events).covariance
    assert ours == pytest.approx(step.cov_params(), rel=1e-6)
    assert np.sqrt(np.diag(ours)) == pytest.approx(fit.bse, rel=0.04)


def test_a_label_seen_once_gets_a_wide_margin_and_a_copied_input_none():
    inputs, y, _ = uneven(60)
    inputs = np.column_stack([inputs, np.arange(60) == 0, inputs[:, 0]])
    *_, once, copied = sandwich(inputs, y).margins()
    assert once.standard_error > 0.9 * fit_linear(inputs, y).standard_errors[3]
    assert (copied.low, copied.high, copied.p_value) == (0, 0, 1)


@pytest.mark.parametrize(
    ("few", "many", "sigma", "ratio"), [(6, 60, 0.05, 3), (10, 200, 0.5, 1), (10, 200, 1, 2), (30, 300, 1, 1)]
)
def test_margins_hold_for_small_skewed_groups(few, many, sigma, ratio):
    random, member, held = np.random.default_rng(1), np.arange(few + many) < few, 0
    for _ in range(1500):
        y = (random.lognormal(0, sigma, few + many) - np.exp(sigma**2 / 2)) * np.where(member, ratio, 1)
        inputs = np.column_stack([member, random.normal(size=few + many) + member / 2])
        held += not sandwich(inputs, y).margins([0, 1, 0])[0].excludes_zero
    assert 0.93 <= held / 1500 <= 0.97


@pytest.mark.parametrize("sizes", [[8] * 6, [2, 3, 3, 5, 5, 8, 8, 10, 15, 20, 30, 60], [4] * 50])
def test_margins_hold_for_few_and_uneven_clusters(sizes):
    random, clusters, held = np.random.default_rng(2), np.repeat(np.arange(len(sizes)), sizes), 0
    for _ in range(1500):
        x, y = (random.normal(size=len(sizes))[clusters] + random.normal(size=len(clusters)) for _ in range(2))
        held += not sandwich(x, y, clusters).margins()[1].excludes_zero
    assert 0.93 <= held / 1500 <= 0.97
