import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import linear_model

from mlcore.teaching.handwriting.perceptron import CASES, PATTERNS, Perceptron, history, step, untrained

NUMBER = st.floats(-8, 8)


def solves(unit, pattern):
    return (unit.says_yes(CASES) == PATTERNS[pattern]).all()


def test_the_steps():
    totals = np.array([-800, -2, 0, 0.5, 800])
    assert step(totals, smooth=True) == pytest.approx(expit(totals))
    assert step(totals, smooth=False).tolist() == [0, 0, 0, 1, 1]


@given(NUMBER, NUMBER, NUMBER, st.booleans())
def test_no_single_unit_gets_exactly_one(ann, ben, bias, smooth):
    assert not solves(Perceptron(np.array([ann, ben]), bias, smooth), "one")


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("hidden", [False, True])
def test_training_solves_all_but_exactly_one_without_a_hidden_layer(pattern, smooth, hidden):
    states = history(untrained(smooth=smooth, hidden=hidden), PATTERNS[pattern], 500)
    assert not solves(states[0], pattern)
    assert solves(states[-1], pattern) == (hidden or pattern != "one")


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("smooth", "loss"), [(False, "perceptron"), (True, "log_loss")])
def test_training_matches_scikit_learn(pattern, smooth, loss):
    start = untrained(smooth=smooth, hidden=False)
    peer = linear_model.SGDClassifier(
        loss, penalty=None, learning_rate="constant", eta0=0.5, shuffle=False, max_iter=7, tol=None
    ).fit(CASES, PATTERNS[pattern], coef_init=start.weights.copy(), intercept_init=[start.bias])
    unit = history(start, PATTERNS[pattern], 7)[-1]
    assert [*unit.weights, unit.bias] == pytest.approx([*peer.coef_[0], *peer.intercept_])


@given(st.lists(st.floats(-2, 2), min_size=9, max_size=9), st.integers(0, 3), st.booleans())
def test_a_correction_through_a_hidden_layer_follows_the_numerical_gradient(values, case, answer):
    def built(numbers):
        first, second, last = np.reshape(numbers, (3, 3))
        return Perceptron(last[:2], last[2], True, tuple(Perceptron(row[:2], row[2], True) for row in (first, second)))

    def cost(numbers):
        output = built(numbers).output(CASES[case])
        return -np.log(output if answer else 1 - output)

    unit = built(values)
    after = unit.corrected(CASES[case], float(answer - unit.output(CASES[case])))
    moved = np.ravel([[*each.weights, each.bias] for each in (*after.hidden, after)]) - values
    slopes = [(cost(values + nudge) - cost(values - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(9)]
    assert -moved == pytest.approx(slopes, abs=1e-6)
