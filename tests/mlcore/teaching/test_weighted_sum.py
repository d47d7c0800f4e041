import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.teaching.examples import Examples
from mlcore.teaching.weighted_sum import best_weights, gradient_descent, mean_absolute_error, predict, ss_residual

quick = settings(derandomize=True, deadline=None, max_examples=25)


def examples(seed, width):
    chance = np.random.default_rng(seed)
    return Examples(chance.normal(size=(30, width)), chance.normal(size=30))


@quick
@given(st.integers(0, 1000), st.integers(1, 3), st.sampled_from([0.3, 1, 1.7]))
def test_the_walk_only_goes_down_and_ends_where_statsmodels_does(seed, width, stride):
    data = examples(seed, width)
    reference = sm.OLS(data.y, data.inputs).fit()
    walk = gradient_descent(data, [5] * width, stride=stride, steps=400)
    assert best_weights(data) == pytest.approx(reference.params)
    assert walk.final == pytest.approx(reference.params, abs=1e-6)
    assert walk.costs[-1] == pytest.approx(reference.ssr)
    assert np.diff(walk.costs).max() < 1e-9


def test_misses_worked_by_hand():
    data = Examples(np.array([[1.0, 2], [3, 4]]), np.array([4.0, 14]))
    assert predict(data, [1, 2]).tolist() == [5, 11]
    assert mean_absolute_error(data, [1, 2]) == 2
    assert ss_residual(data, [[1, 2], [0, 0]]).tolist() == [10, 212]
