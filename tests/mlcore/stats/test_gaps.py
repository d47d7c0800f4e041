import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep

from mlcore.stats.gaps import fit_gaps, holm, mean_with_margin
from mlcore.stats.rates import Rate, stratified_gap

quick = settings(derandomize=True, max_examples=60, deadline=None)
small_rates = st.integers(1, 45).flatmap(lambda total: st.builds(Rate, st.integers(0, total), st.just(total)))


@pytest.mark.parametrize("p_values", [[0.02], [0.02, 0.02], [0.025, 0.001, 0.012], [0.2, 0.009, 0.001, 0.016]])
def test_holm_is_statsmodels(p_values):
    assert holm(p_values) == multipletests(p_values, 0.03, "holm")[0].tolist()


@quick
@given(small_rates, small_rates)
def test_two_rates_get_newcombes_margin_and_fishers_mid_p(one, other):
    gap = one.less(other)
    theirs = confint_proportions_2indep(one.cases, one.total, other.cases, other.total, method="newcomb")
    assert (gap.low, gap.high) == pytest.approx(theirs, abs=1e-9)
    chances = stats.hypergeom(one.total + other.total, one.cases + other.cases, one.total)
    tail = min(chances.cdf(one.cases), chances.sf(one.cases - 1)) - chances.pmf(one.cases) / 2
    assert gap.p_value == pytest.approx(min(1, 2 * tail), abs=1e-9)


def test_a_ratios_margin_is_close_to_the_score_interval():
    ratio = Rate(157, 2435).over(Rate(235, 2435))
    theirs = confint_proportions_2indep(157, 2435, 235, 2435, compare="ratio", method="score")
    assert (ratio.low, ratio.high) == pytest.approx(theirs, abs=0.002)
    assert Rate(0, 20).over(Rate(10, 20)).low == 0


def test_a_gap_within_strata_is_tested_as_mantel_and_haenszel_did():
    one, other = np.array([[40, 10], [20, 25], [5, 30]]), np.array([[90, 10], [50, 40], [10, 35]])
    theirs = StratifiedTable([np.array(pair) for pair in zip(one, other, strict=True)]).test_null_odds(correction=True)
    gap = stratified_gap(one, other)
    assert gap.p_value == pytest.approx(theirs.pvalue)
    assert 0.08 < gap.estimate < 0.11
    assert stratified_gap(np.array([[5, 5], [0, 0]]), np.array([[0, 0], [5, 5]])) is None


def test_a_group_with_no_events_is_not_taken_as_certain():
    y, codes = np.append(np.arange(400) < 40, np.zeros(12)).astype(float), np.repeat([0, 1], [400, 12])
    [gap] = fit_gaps(y, codes, yes_or_no=True).gaps
    assert gap.estimate == pytest.approx(-0.1)
    assert gap.high > 0.1
    assert gap.p_value > 0.2


def test_groups_that_a_column_gives_away_together_have_no_gap():
    codes = np.repeat([0, 1, 2, 3], 10)
    y = np.random.default_rng(0).normal(size=40)
    gaps = fit_gaps(y, codes, np.isin(codes, [1, 3])[:, None].astype(float)).gaps
    assert [gap is None for gap in gaps] == [True, False, True]


def test_the_margin_of_a_mean_is_students():
    values = np.random.default_rng(0).normal(size=400)
    margin = mean_with_margin(values)
    assert (margin.low, margin.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval(), abs=1e-3)
