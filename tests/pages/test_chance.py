from itertools import product

import numpy as np
import pytest

from plainfit.kit.lesson import Settings
from plainfit.lessons.chance import controls, days, learn, results
from tests.support import open_page, words_on


def test_the_weighted_sum_is_written_out():
    words = words_on(open_page("chance", action=7, comedy=4, romance=-2.5))
    assert "Action 5 × 7.0 35 Comedy 9 × 4.0 36 Romance 5 × −2.5 −12.5 Prediction 58.5" in words


@pytest.mark.parametrize("shuffle", range(controls.SHUFFLE.low, controls.SHUFFLE.high + 1))
def test_learning_ends_at_least_squares_from_the_furthest_starts(shuffle):
    for start in ((-5.0, -5.0, 10.0), (-5.0, 10.0, -5.0), (10.0, -5.0, 10.0)):
        settings = Settings({controls.SHUFFLE: shuffle, **dict(zip(controls.WEIGHTS, start, strict=True))})
        audience = results.screening(settings).audience
        best = np.linalg.lstsq(audience.inputs, audience.y)[0]
        assert learn.learning(settings).weights[-1] == pytest.approx(best, abs=1e-3)


def test_with_no_moods_the_true_weights_are_found_and_there_is_no_floor():
    assert "7.0, 4.0 and −2.0, with a typical miss of 0.0" in words_on(open_page("chance", part="learn", mood=0))
    assert "there is no floor" in words_on(open_page("chance", part="floor", mood=0))


@pytest.mark.parametrize(
    ("dice", "sentence"),
    [
        (1, "equally likely"),
        (2, "7 is 6 times as likely as a total of 2"),
        (10, "35 is 4,395,456 times as likely as a total of 10"),
    ],
)
def test_the_odds(dice, sentence):
    assert sentence in words_on(open_page("chance", part="dice", dice=dice))


def test_no_guess_beats_the_best_prediction_for_ten_days():
    for viewer, mood in product((1, 7, 24), range(6)):
        spell = days.days(Settings({controls.VIEWER: viewer, controls.MOOD: mood}))
        assert spell.best_miss == pytest.approx(min(np.abs(spell.given - guess).mean() for guess in range(101)))


def test_plenty_of_data_reaches_the_floor():
    words = words_on(open_page("chance", part="floor", examples=10_000))
    assert "below 4.8 points" in words
    assert "already there" in words


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ({}, "stops at 94 minutes, in the wrong valley"),
        ({}, "the better answer at 157 minutes"),
        ({"start": 125}, "stops at 157 minutes, in the deeper valley"),
        ({"restarts": "true"}, "another finds the deeper valley at 157 minutes"),
    ],
)
def test_where_the_ball_stops(query, sentence):
    assert sentence in words_on(open_page("chance", part="valleys", **query))


def test_hand_set_weights_that_beat_the_machine_are_owned_up_to():
    words = words_on(open_page("chance", part="learn", action=7, comedy=4, romance=-2, mood=5, shuffle=6))
    assert "typical miss of 5.6 points. Yours had a smaller typical miss." in words
    assert "yours: 5.5 points" in words
    assert "Yours had" not in words_on(open_page("chance", part="learn"))
