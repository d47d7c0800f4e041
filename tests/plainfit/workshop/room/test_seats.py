import pytest

from mlcore import InputError
from plainfit.workshop.room.state import SEATS, Person, Room


def test_the_code_seats_a_visitor_once_however_it_is_typed():
    room = Room("")
    room.admit("a", f" {room.code.lower()} ")
    room.admit("a", room.code)
    assert list(room.people) == ["a"]
    assert not room.presenters


@pytest.mark.parametrize("typed", ["", "-", "é" * 6, "\ud800", "000000"], ids=ascii)
def test_anything_else_is_refused(typed):
    room = Room("")
    for admit in (room.admit, room.admit_presenter):
        with pytest.raises(InputError):
            admit("a", typed)
    assert "a" not in room


def test_the_code_is_not_the_key():
    room = Room("")
    with pytest.raises(InputError, match="not the presenter's key"):
        room.admit_presenter("a", room.code)


def test_a_full_room_still_takes_back_its_own_people_and_the_presenter():
    room = Room("")
    for visitor in range(SEATS):
        room.admit(str(visitor), room.code)
    with pytest.raises(InputError, match="full"):
        room.admit("late", room.code)
    room.admit("7", room.code)
    room.admit_presenter("trainer", room.key.replace("-", ""))
    assert len({person.seat for person in room.people.values()}) == SEATS
    assert "trainer" in room


def test_a_nickname_is_short_printable_and_optional():
    person = Person(4)
    person.rename("\u202e a  b" + "c" * 50)
    assert person.name == "a b" + "c" * 17
    person.rename(" ")
    assert person.name == "Player 4"


def test_no_two_people_go_by_one_name():
    room = Room("")
    nicknames = ["Sam", "Sam (2)", "Sam", "Player 5", ""]
    room.people = {str(seat): Person(seat, nickname) for seat, nickname in enumerate(nicknames, 1)}
    assert room.names() == {1: "Sam", 2: "Sam (2)", 3: "Sam (3)", 4: "Player 5", 5: "Player 5 (2)"}
