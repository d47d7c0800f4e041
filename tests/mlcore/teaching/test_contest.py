import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error

from mlcore.teaching.contest import average_line, height
from plainfit.workshop import penguins

GAME = penguins.contest()
LINES = some.lists(some.tuples(some.floats(-20, 20), some.floats(-1, 1)), min_size=1, max_size=20)


def test_the_machine_learns_from_the_seen_points_and_is_scored_on_the_rest():
    reference = LinearRegression().fit(GAME.seen_x[:, None], GAME.seen_y)
    assert (len(GAME.seen_x), len(GAME.unseen_x)) == (12, 330)
    assert GAME.machine == pytest.approx((reference.intercept_, reference.coef_[0]))
    miss = mean_absolute_error(GAME.unseen_y, reference.predict(GAME.unseen_x[:, None]))
    assert GAME.error(GAME.machine) == pytest.approx(miss)


@given(LINES)
def test_the_crowd_predicts_the_average_and_does_no_worse_than_its_average_member(lines):
    crowd = average_line(lines)
    predictions = np.mean([height(line, GAME.seen_x) for line in lines], axis=0)
    assert height(crowd, GAME.seen_x) == pytest.approx(predictions, abs=1e-9)
    assert GAME.error(crowd) <= np.mean([GAME.error(line) for line in lines]) + 1e-9


def test_equal_lines_share_a_place_and_a_draw_does_not_beat_the_machine():
    hindsight = tuple(np.polyfit(GAME.unseen_x, GAME.unseen_y, 1)[::-1])
    standings = GAME.standings({1: (4, 0), 2: GAME.machine, 3: hindsight, 4: GAME.machine})
    assert [(each.entrant, each.place, each.beat_machine) for each in standings] == [
        (3, 1, True),
        (2, 2, False),
        (4, 2, False),
        (1, 4, False),
    ]
