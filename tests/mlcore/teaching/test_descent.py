import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from mlcore.teaching.descent import descend


def bowl(rate, start=0.0, steps=40):
    return descend(lambda p: (p[0] - 3) ** 2, lambda p: 2 * (p - 3), [start], rate=rate, steps=steps)


def test_the_history_is_the_exact_geometric_approach():
    history = bowl(0.1)
    assert history.parameters[:, 0] == pytest.approx(3 - 3 * 0.8 ** np.arange(41))
    assert history.costs == pytest.approx((history.parameters[:, 0] - 3) ** 2)
    assert (history.steps, history.ran_away) == (40, False)


def test_too_high_a_rate_stops_early_and_says_so():
    history = bowl(1.5)
    assert history.ran_away
    assert history.steps == 7  # the cost quadruples at each step, and 4⁷ is the first power above 10,000


def test_starting_at_the_bottom_is_not_running_away():
    assert not bowl(1.5, start=3.0).ran_away


@settings(derandomize=True, max_examples=50, deadline=None)
@given(some.floats(0, 1e300), some.floats(-1e6, 1e6))
def test_every_number_is_finite_at_any_rate(rate, start):
    history = bowl(rate, start)
    assert np.isfinite(history.parameters).all()
    assert np.isfinite(history.costs).all()
