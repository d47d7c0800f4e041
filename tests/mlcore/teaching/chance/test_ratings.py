from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

from mlcore.teaching.chance import ratings
from mlcore.teaching.chance.dice import Dice
from mlcore.teaching.chance.ratings import MOST_DICE, TRUE_WEIGHTS, Mood


@pytest.mark.parametrize("dice", range(MOST_DICE + 1))
def test_the_floor_is_the_average_mood_over_every_roll_and_ratings_stay_on_the_scale(dice):
    moods = [2 * sum(roll) - 7 * dice for roll in product(range(1, 7), repeat=dice)]
    assert Mood(Dice(dice)).irreducible_error == pytest.approx(np.mean(np.abs(moods)))
    opinions = ratings.opinion(ratings.EVERYONE)
    assert 0 <= opinions.min() + min(moods) < opinions.max() + max(moods) <= 100


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.tuples(*[st.floats(-1, 1)] * 3), st.integers(0, MOST_DICE))
def test_no_weights_get_under_the_floor(nudge, dice):
    mood = Mood(Dice(dice))
    assert ratings.expected_absolute_error(TRUE_WEIGHTS + nudge, mood) >= mood.irreducible_error - 1e-12


def test_the_learning_curve_matches_scikit_learn_scored_on_a_large_fresh_audience():
    mood, sizes = Mood(Dice(3)), (5, 30, 1000)
    fresh = ratings.audience(200_000, mood, seed=99)
    for size, miss in zip(sizes, ratings.learning_curve(sizes, mood, seed=1), strict=True):
        seen = ratings.audience(size, mood, seed=1)
        model = LinearRegression(fit_intercept=False).fit(seen.inputs, seen.y)
        assert miss == pytest.approx(mean_absolute_error(fresh.y, model.predict(fresh.inputs)), rel=0.01)


def test_asking_again_scatters_around_the_true_opinion_by_the_floor():
    mood = Mood(Dice(2))
    given = ratings.ask_again(np.array([5.0, 5, 5]), 50_000, mood, seed=(1, 0))
    assert np.mean(np.abs(given - 45)) == pytest.approx(mood.irreducible_error, rel=0.02)
