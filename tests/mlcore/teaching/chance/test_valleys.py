import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from mlcore.teaching.chance.valleys import LONGEST, SHORTEST, made_up_diary

DIARY = made_up_diary()


@pytest.mark.parametrize("at", [70, 100, 117, 140, 180])
def test_the_gradient_is_the_slope_of_the_cost(at):
    assert DIARY.gradient(at) == pytest.approx((DIARY.cost(at + 1e-4) - DIARY.cost(at - 1e-4)) / 2e-4, rel=1e-5)


def test_every_start_rolls_to_the_bottom_of_its_own_side_of_the_ridge():
    ridge = minimize_scalar(lambda at: -DIARY.cost(at), bounds=(100, 140)).x
    shallow, deep = (minimize_scalar(DIARY.cost, bounds=side) for side in ((SHORTEST, ridge), (ridge, LONGEST)))
    assert shallow.fun > 2 * deep.fun
    for start in range(SHORTEST, LONGEST + 1):
        roll = DIARY.roll(start)
        assert roll.final[0] == pytest.approx((shallow if start < ridge else deep).x, abs=0.01)
        assert np.diff(roll.costs).max() < 1e-9
