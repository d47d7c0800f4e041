from types import SimpleNamespace

import pytest

from mlcore import InputError
from plainfit.workshop.room import brake
from plainfit.workshop.room.state import TRIES_EACH, TRIES_IN_ALL, Room


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(brake, "monotonic", lambda: clock.now)
    return clock


def guess(admit, visitor, times=TRIES_EACH):
    for _ in range(times):
        with pytest.raises(InputError, match="That is not"):
            admit(visitor, "wrong")


def test_a_guesser_waits_whether_right_or_wrong_and_trying_does_not_lengthen_the_wait(clock):
    room = Room("")
    guess(room.admit, "guesser")
    clock.now = brake.SECONDS - 1
    for admit, typed in ((room.admit, room.code), (room.admit, "wrong"), (room.admit_presenter, room.key)):
        with pytest.raises(InputError, match=r"Try again in 1 second\."):
            admit("guesser", typed)
    clock.now = brake.SECONDS
    room.admit("guesser", room.code)
    assert "guesser" in room


def test_a_guesser_holds_up_nobody_else():
    room = Room("")
    guess(room.admit_presenter, "guesser")
    guess(room.admit, "clumsy", TRIES_EACH - 1)
    room.admit("clumsy", room.code)
    room.admit_presenter("trainer", room.key)
    assert (list(room.people), room.presenters) == (["clumsy"], {"trainer"})


def test_knowing_the_code_buys_no_more_guesses_at_the_key():
    room = Room("")
    for _ in range(TRIES_EACH):
        room.admit("guesser", room.code)
        guess(room.admit_presenter, "guesser", 1)
    with pytest.raises(InputError, match="Too many"):
        room.admit_presenter("guesser", room.key)


def test_new_browsers_buy_only_so_many_guesses_and_shut_out_nobody_who_is_in(clock):
    room = Room("")
    room.admit("joined", room.code)
    for visitor in range(TRIES_IN_ALL):
        guess(room.admit, str(visitor), 1)
    for typed in ("wrong", room.code):
        with pytest.raises(InputError, match="Too many"):
            room.admit("another", typed)
    room.admit("joined", room.code)
    room.admit_presenter("trainer", room.key)
    clock.now = brake.SECONDS
    room.admit("another", room.code)
    assert (list(room.people), room.presenters) == (["joined", "another"], {"trainer"})


def test_while_outsiders_guess_at_the_key_the_presenter_comes_in_by_the_code():
    room = Room("")
    for visitor in range(TRIES_IN_ALL):
        guess(room.admit_presenter, str(visitor), 1)
    with pytest.raises(InputError, match="Too many"):
        room.admit_presenter("trainer", room.key)
    room.admit("trainer", room.code)
    room.admit_presenter("trainer", room.key)
    assert room.presenters == {"trainer"}


def test_only_the_latest_guessers_are_remembered():
    once = brake.Brake(1)
    for guesser in range(brake.REMEMBERED + 1):
        once.note_wrong(str(guesser))
    once.check("0")
    with pytest.raises(InputError, match="Too many"):
        once.check("1")
