import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from mlcore.stats.rates import Outcomes, Rate
from mlcore.teaching.bias.risk_scores import ScoreCounts, forced_outcomes

rates = st.integers(1, 3000).flatmap(lambda total: st.builds(Rate, st.integers(0, total), st.just(total)))


@given(rates)
def test_the_interval_is_wilsons(rate):
    assert rate.interval == pytest.approx(proportion_confint(rate.cases, rate.total, method="wilson"), abs=1e-12)
    assert 0 <= rate.interval[0] <= rate.share <= rate.interval[1] <= 1


@given(rates, rates)
def test_a_difference_is_judged_by_newcombes_interval(one, other):
    low, high = confint_proportions_2indep(one.cases, one.total, other.cases, other.total, method="newcomb")
    assert one.differs_from(other) == (low > 1e-12 or high < -1e-12)


def test_a_rate_out_of_nobody_claims_nothing():
    assert Rate(0, 0).interval == (0, 1)
    assert not Rate(0, 0).differs_from(Rate(999, 1000))


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_outcomes_match_scikit_learn(cases):
    said, truth = np.array(cases).T
    (clear, alarms), (misses, hits) = confusion_matrix(truth, said, labels=[False, True])
    assert Outcomes.of(said, truth) == Outcomes(hits, alarms, misses, clear)


@given(st.lists(st.tuples(st.integers(1, 10), st.booleans()), min_size=1), st.integers(1, 10))
def test_counts_give_what_the_people_behind_them_would(people, threshold):
    scores, events = np.array(people).T
    counts = ScoreCounts(
        np.arange(11), np.bincount(scores, minlength=11), np.bincount(scores[events == 1], minlength=11)
    )
    assert counts.at(threshold) == Outcomes.of(scores >= threshold, events == 1)


@given(st.floats(0.05, 0.5), st.floats(0.2, 1), st.floats(0.55, 0.95))
def test_forced_false_alarms_follow_the_known_identity(base, sensitivity, precision):
    forced = forced_outcomes(base, sensitivity=sensitivity, precision=precision, people=10**7)
    expected = base / (1 - base) * (1 - precision) / precision * sensitivity
    assert forced.false_alarm_rate.share == pytest.approx(expected, abs=1e-5)
    assert (forced.precision.share, forced.miss_rate.share) == pytest.approx((precision, 1 - sensitivity), abs=1e-4)
