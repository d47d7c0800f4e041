import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as some

from plainfit.workshop import reading, remote, results
from plainfit.workshop.room import state
from plainfit.workshop.show import Moment, Show

ORDER = reading.own_order(b"""
title = "Test"
step = [
    { page = "welcome", minutes = 2, headline = "Hello" },
    { page = "ball", minutes = 5, headline = "Poll", question = "Which?", options = ["A", "=B"], correct = "=B" },
    { page = "beat-the-machine", minutes = 3, headline = "Game" },
    { page = "room-data", minutes = 3, headline = "Data", x = "km", y = "min" },
]""")
_, POLL, GAME, SURVEY = ORDER.steps


def show_at(step):
    show = Show()
    show.start(ORDER)
    show.go(step.number - 1)
    return show


def test_next_reveals_before_moving_on_and_back_retraces_it():
    show, places = show_at(ORDER.steps[0]), []
    for move in [show.forward] * 7 + [show.back] * 7:
        move()
        places.append((show.moment.index, show.moment.revealed))
    path = [(0, False), (1, False), (1, True), (2, False), (2, True), (3, False), (3, True)]
    assert places == [*path[1:], path[-1], *path[-2::-1], path[0]]


@given(some.lists(some.tuples(some.integers(1, 5), some.integers(0, 1))))
def test_only_a_persons_last_vote_counts(votes):
    show = show_at(POLL)
    for seat, option in votes:
        show.vote(POLL, seat, option)
    last = list(dict(votes).values())
    assert show.answers(POLL).tally(2) == [last.count(0), last.count(1)]


def test_votes_cast_at_once_are_all_kept():
    show = show_at(POLL)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda seat: [show.vote(POLL, seat, turn % 2) for turn in range(50)], range(1, 201)))
    assert show.answers(POLL).tally(2) == [0, 200]


def test_votes_and_lines_close_at_the_reveal_and_on_other_steps():
    show = show_at(POLL)
    show.enter(GAME, 1, (0, 1))
    show.forward()
    show.vote(POLL, 1, 0)
    show.go(2, revealed=True)
    show.enter(GAME, 1, (0, 1))
    assert not show.answers(POLL).votes
    assert not show.answers(GAME).entries


def test_a_reset_keeps_the_votes_and_a_fresh_start_does_not():
    show = show_at(POLL)
    show.vote(POLL, 1, 0)
    show.reset()
    assert show.answers(POLL).tally(2) == [1, 0]
    show.start(ORDER, forget=True)
    assert show.answers(POLL).tally(2) == [0, 0]


def corrected(old, new):
    return reading.own_order(ORDER.source.replace(old, new).encode())


def test_votes_outlast_another_running_order_and_a_correction_that_keeps_their_question():
    show = show_at(POLL)
    show.vote(POLL, 1, 0)
    show.start(reading.ready_made("30"), forget=True)
    show.start(ORDER)
    show.go(1)
    longer = corrected("step = [", 'step = [{ page = "break", minutes = 1, headline = "Coffee" },')
    assert show.would_lose(longer) == []
    assert show.would_lose(corrected('"A", "=B"]', '"=B", "A"]')) == [POLL]
    show.carry_on(longer)
    assert show.moment.step is longer.steps[2]
    assert [show.answers(step).votes for step in longer.steps] == [{}, {}, {1: 0}, {}, {}]
    assert int(show.minutes_gone()) == 2


def test_back_reveals_only_what_the_room_has_seen():
    show = show_at(POLL)
    for _ in range(4):  # a rehearsal
        show.forward()
    show.go(0)
    show.go(3)
    places = []
    for _ in range(2):
        show.back()
        places.append((show.moment.step, show.moment.revealed))
    assert places == [(GAME, False), (POLL, False)]
    assert show.is_open(POLL)


@pytest.mark.parametrize("way", [["back"], ["back", "back", "forward"], ["back", "reset"], ["forward", "back", "back"]])
def test_a_revealed_poll_stays_closed_until_it_is_reopened(way):
    show = show_at(POLL)
    show.vote(POLL, 1, 0)
    for move in ["forward", *way]:
        getattr(show, move)()
    assert show.moment.step is POLL
    show.vote(POLL, 1, 1)
    show.go(3)
    show.go(1)
    show.vote(POLL, 2, 1)
    assert show.moment.revealed and show.answers(POLL).tally(2) == [1, 0]
    show.reopen()
    show.vote(POLL, 1, 1)
    assert show.answers(POLL).tally(2) == [0, 1]


def test_a_point_added_after_the_reveal_redraws_the_phones(monkeypatch):
    show, woken = show_at(SURVEY), []
    monkeypatch.setattr(show.followers, "wake", lambda after: woken.append(len(show.answers(SURVEY).entries)))
    show.enter(SURVEY, 1, (1, 1))
    show.forward()
    show.enter(SURVEY, 2, (2, 2))
    assert woken == [1, 2]  # at the reveal and for the latecomer, but not for the first point


@pytest.mark.parametrize(("seconds", "left"), [(0, 5), (61, 4), (299, 1), (300, 0), (9000, 0)])
def test_a_step_counts_down_its_own_minutes(monkeypatch, seconds, left):
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: seconds)
        assert Moment(ORDER, 1, began=0).minutes_left == left


def test_the_presenters_own_points_are_bounded():
    show = show_at(SURVEY)
    for x in range(state.SEATS + 5):
        show.enter(SURVEY, None, (x, 1))
    assert len(show.answers(SURVEY).entries) == state.SEATS


def test_the_clock_starts_on_leaving_the_first_step():
    assert show_at(ORDER.steps[0]).minutes_gone() == 0
    assert int(show_at(POLL).minutes_gone()) == 2


@pytest.mark.parametrize(("gone", "said"), [(0, "2 ahead"), (1.5, "on time"), (7.9, "on time"), (10, "3 behind")])
def test_time_against_the_plan(gone, said):
    assert remote.pace(Moment(ORDER, 1), gone) == said


def test_downloads_hold_no_names_for_points_and_no_formulas():
    show = show_at(POLL)
    show.vote(POLL, 1, 1)
    show.go(3)
    for seat, point in enumerate([(9, 1), (2, 5), (4, 4)], 1):
        show.enter(SURVEY, seat, point)
    show.remove(SURVEY, 3)
    assert results.entries_of(show, SURVEY) == {"km": [2, 9], "min": [5, 1]}
    _, first, second = csv.reader(io.StringIO(results.as_csv(lambda: results.votes(show, ORDER)).decode("utf-8-sig")))
    assert (first[3:], second[3:]) == (["0", ""], ["1", "yes"])
    assert not second[2].startswith("=")
