import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

from mlcore import InputError
from mlcore.teaching.ball import bounce
from mlcore.teaching.ball.bounce import BALLS, GRAVITY, best_slope, read_drops
from tests.fuzz.drops import attempt


def fly(ball, height, speed, *, until):
    """Integrate Newton's law until the height (0) or the speed (1) falls through zero."""

    def stop(_, state):
        return state[until]

    stop.terminal, stop.direction = True, -1

    def motion(_, state):
        return state[1], -GRAVITY * (1 + state[1] * abs(state[1]) / ball.top_speed**2)

    return solve_ivp(motion, (0, 60), (height, speed), events=stop, rtol=1e-10, atol=1e-9).y_events[0][0]


@pytest.mark.parametrize("name", BALLS)
@pytest.mark.parametrize("height", [30, 180, 5_000, 10_000])
def test_the_formula_agrees_with_integrating_the_flight(name, height):
    ball = BALLS[name]
    _, landing = fly(ball, height, 0, until=0)
    top, _ = fly(ball, 0, -landing * ball.energy_kept**0.5, until=1)
    assert ball.bounce(height) == pytest.approx(top, rel=1e-6)
    assert ball.lost_to_air(height) == pytest.approx(1 - top / (ball.energy_kept * height), rel=1e-4)


def test_readings_scatter_by_the_stated_error_and_new_drops_are_new():
    ball = BALLS["tennis"]
    drops = bounce.first_drops(ball, 20_000, error=4, seed=1)
    assert np.std(drops.y - ball.bounce(drops.x)) == pytest.approx(4, rel=0.03)
    first, again, second = (bounce.new_drops(ball, 10, error=4, seed=1, batch=batch) for batch in (1, 1, 2))
    assert list(first.y) == list(again.y) != list(second.y)


def test_a_flight_runs_from_the_hand_to_the_floor_to_the_reading():
    assert bounce.flights(read_drops("100 60"), 2).tolist() == [[100, 75, 0, 45, 60]]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("100 55", [100, 55]),
        ("1,000 500", [1000, 500]),
        ("10½ .5", [10.5, 0.5]),
        ("100,55", [100, 55]),
        ("100 , 55", [100, 55]),
        ("100.5,55.25", [100.5, 55.25]),
        ("100,5\t55,2", [100.5, 55.2]),
        ("100,5; 55", [100.5, 55]),
        ("Drop\tBounce\r\n\r\n 100cm 55 CM \n", [100, 55]),
    ],
)
def test_ways_of_typing_a_drop(typed, expected):
    drops = read_drops(typed)
    assert [*drops.x, *drops.y] == expected


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type 1 to 30 drops"),
        ("100 55\n" * 31, "Type 1 to 30 drops"),
        ("100 55\n\n120", "Line 3 needs two heights"),
        ("100,5,55", "Line 1 needs two heights"),
        ("9m 5m", "Line 1 needs two heights"),
        ("100 -5", "below zero"),
        ("100 nan", "Line 1 needs two heights"),
        ("1.5 0.8", "centimetres"),
        ("9" * 400 + " 5", "too long"),
        ("55 100", "Put the drop first"),
    ],
)
def test_refusals_name_the_cause(typed, reason):
    with pytest.raises(InputError, match=reason):
        read_drops(typed)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(5, 1000), st.floats(0, 1)), min_size=1, max_size=30))
def test_typed_drops_come_back_with_a_slope_the_board_can_reach(pairs):
    rows = [(height, round(height * share)) for height, share in pairs]
    drops = read_drops("\n".join(f"{height} {reading}" for height, reading in rows))
    assert list(zip(drops.x, drops.y, strict=True)) == rows
    assert -1e-12 <= best_slope(drops) <= 1 + 1e-12


def test_a_quick_fuzz():
    chance = random.Random(0)
    for _ in range(1000):
        attempt(chance)
