import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import r2_score

from mlcore.teaching.examples import Examples
from mlcore.teaching.income.goodness_of_fit import GoodnessOfFit, repeat_study
from mlcore.teaching.income.samples import bias, grown, probability_of_superiority
from mlcore.teaching.polynomial import fit_polynomial
from plainfit import datasets

quick = settings(derandomize=True, deadline=None, max_examples=40)
SURVEY = datasets.load("heights_income")
PEOPLE = Examples(SURVEY["height_in"].to_numpy(float), SURVEY["income_usd"].to_numpy(float))


@quick
@given(st.integers(0, 999), st.integers(1, 5))
def test_a_curve_agrees_with_numpy(seed, degree):
    sample = PEOPLE.draw(200, seed)
    reference, heights = np.polynomial.Polynomial.fit(sample.x, sample.y, degree), np.linspace(24, 96, 9)
    assert fit_polynomial(sample, degree)(heights) == pytest.approx(reference(heights), rel=1e-7)
    assert fit_polynomial(sample, degree).coefficients == pytest.approx(reference.convert().coef, rel=1e-6)


def test_too_few_inputs_give_the_simplest_curve():
    assert fit_polynomial(Examples(np.array([60.0, 70]), np.array([0.0, 10])), 5).at(80) == pytest.approx(20)
    assert fit_polynomial(Examples(np.array([60.0, 60]), np.array([0.0, 10])), 3).at(80) == pytest.approx(5)


@quick
@given(st.integers(1, 120), st.sampled_from([0, 0.1, 0.5]), st.integers(0, 99))
def test_drawn_cases_are_distinct_and_never_held_back(size, share, seed):
    available, held = Examples(np.arange(100.0), -np.arange(100.0)).split(share, seed)
    drawn = available.draw(size, seed)
    assert len(held) == 100 * share
    assert len(set(drawn.x)) == min(size, 100 - len(held))
    assert not set(drawn.x) & set(held.x)
    assert (drawn.y == -drawn.x).all()


def test_averages_agree_with_pandas():
    groups = SURVEY.groupby("height_in")["income_usd"].agg(["mean", "size"]).query("size >= 10")
    averages = PEOPLE.averages(10)
    assert list(averages.x) == list(groups.index)
    assert averages.y == pytest.approx(groups["mean"].to_numpy())
    assert len(PEOPLE.between(83, 83).averages(1)) == 0


@quick
@given(*[st.lists(st.integers(0, 5), min_size=1)] * 2)
def test_probability_of_superiority_counts_every_pair(first, second):
    expected = np.mean([one > other for one in first for other in second])
    assert probability_of_superiority(np.array(first), np.array(second)) == pytest.approx(expected)


def test_an_old_line_falls_behind_by_the_growth_of_the_average():
    assert bias(fit_polynomial(PEOPLE), grown(PEOPLE, 0.03, 10)) == pytest.approx(PEOPLE.y.mean() * (1 - 1.03**10))


@quick
@given(st.integers(0, 999), st.integers(1, 3))
def test_r2_agrees_with_scikit_learn_on_seen_and_unseen_cases(seed, degree):
    available, test = PEOPLE.split(0.2, seed)
    training = available.draw(30, seed)
    curve = fit_polynomial(training, degree)
    for cases in (training, test):
        assert GoodnessOfFit.of(curve, cases).r2 == pytest.approx(r2_score(cases.y, curve(cases.x)))


def test_a_study_is_tested_on_exactly_the_cases_it_did_not_draw():
    cases = Examples(np.arange(40.0), np.random.default_rng(0).normal(size=40))
    for study in repeat_study(cases, 10, times=5):
        rest = cases[~np.isin(cases.x, study.sample.x)]
        assert len(rest) == 30
        assert study.unseen.r2 == pytest.approx(r2_score(rest.y, study.curve(rest.x)))
