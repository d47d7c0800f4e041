import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.linear_model import LinearRegression

from mlcore.teaching.bias.hiring import APPLICANTS, World, applicants, hire, past_staff

MARKED_DOWN = World(100_000, marked_down=0.3, giveaway=0.95)
LEFT_OUT = World(100_000, triangles=0.05, giveaway=0.95)
POOL = applicants(0.95)


def test_the_dials_do_what_they_say():
    staff, recorded = past_staff(World(100_000, triangles=0.2, marked_down=0.3, giveaway=0.8))
    assert staff.triangle.mean() == 0.2
    assert staff.able[staff.triangle].mean() == staff.able[~staff.triangle].mean() == 0.5
    assert recorded[staff.triangle & staff.able].mean() == pytest.approx(0.7, abs=0.01)
    assert np.array_equal(recorded[~staff.triangle], staff.able[~staff.triangle])
    assert (staff.inputs[:, 3] == staff.triangle).mean() == pytest.approx(0.8, abs=0.01)
    for group in (staff.triangle, ~staff.triangle):
        assert staff.inputs[group, :2].mean(axis=0) == pytest.approx([0, 0], abs=0.02)
        assert staff.inputs[group, :2].std(axis=0) == pytest.approx([1, 1], abs=0.02)


def test_weights_and_decisions_match_scikit_learn():
    staff, recorded = past_staff(MARKED_DOWN)
    peer, ours = LinearRegression().fit(staff.inputs, recorded), hire(MARKED_DOWN, POOL)
    np.testing.assert_allclose(list(ours.weights.values()), peer.coef_, atol=1e-10)
    refused = peer.predict(POOL.inputs).argsort()[: APPLICANTS // 2]
    assert ours.triangles.misses == (POOL.able & POOL.triangle)[refused].sum()


def test_fair_records_give_both_groups_the_error_that_theory_predicts():
    fair = hire(MARKED_DOWN.repaired(), POOL)
    expected = norm.cdf(-(1.7 + 0.7) / 2 / np.sqrt(2 - 1.7**2 / 4 - 0.7**2 / 4))
    for group in (fair.circles, fair.triangles):
        assert (group.miss_rate.share, group.false_alarm_rate.share) == pytest.approx((expected, expected), abs=0.015)


def test_the_gap_survives_hiding_the_group_as_far_as_the_postcode_gives_it_away():
    gaps = [
        hire(World(100_000, marked_down=0.3, giveaway=share), applicants(share), hidden=("group",)).gap
        for share in (0.5, 0.8, 1.0)
    ]
    assert gaps[0] < gaps[1] < gaps[2]
    assert gaps[2] == pytest.approx(hire(MARKED_DOWN, POOL).gap, abs=1)


def test_each_repair_fixes_its_own_fault_only():
    assert abs(hire(MARKED_DOWN.repaired(sample=False), POOL).gap) <= 1
    assert abs(hire(LEFT_OUT.repaired(labels=False), POOL).gap) <= 1
    assert hire(MARKED_DOWN.repaired(labels=False), POOL).gap > 15
    assert hire(LEFT_OUT.repaired(sample=False), POOL).gap > 15
    assert hire(LEFT_OUT, POOL, quota=True).gap > 15


@given(st.builds(World, st.integers(30, 500), st.floats(0, 0.5), st.floats(0, 0.8), st.just(0.95), st.integers(0, 20)))
def test_the_number_of_jobs_is_fixed_and_a_quota_shares_them_equally(world):
    free, quota = hire(world, POOL), hire(world, POOL, quota=True)
    assert free.circles.precision.total + free.triangles.precision.total == APPLICANTS // 2
    assert quota.circles.precision.total == quota.triangles.precision.total == APPLICANTS // 4


def test_one_standard_deviation_up_beats_about_five_people_in_six():
    assert (POOL.inputs[:, :2] < 1).mean(axis=0) == pytest.approx([5 / 6, 5 / 6], abs=0.02)
