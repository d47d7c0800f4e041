import pytest

from mlcore import InputError
from plainfit.workshop import typed_point

DISTANCE, TIME = "Kilometres to get here", "Minutes it took"


def read(typed, heading):
    return typed_point.read(typed, heading, negatives=typed_point.allows_negatives(heading))


@pytest.mark.parametrize(
    ("typed", "heading", "value"),
    [
        ("2,5", DISTANCE, 2.5),
        (" .5 KM ", DISTANCE, 0.5),
        ("1,000", DISTANCE, 1000),
        ("12k", DISTANCE, 12),
        ("1½", DISTANCE, 1.5),
        ("45 mins.", TIME, 45),
        ("0", TIME, 0),
        ("1:30", "Hours of sleep", 1.5),
        ("$1,200", "Rent", 1200),
        ("−4", "Temperature at home", -4),
        ("-5", "Minutes late", -5),
    ],
)
def test_numbers_as_people_type_them(typed, heading, value):
    assert read(typed, heading) == value


@pytest.mark.parametrize(
    ("typed", "heading", "cause"),
    [
        ("−40", DISTANCE, "less than zero"),
        ("-1", "How many siblings?", "less than zero"),
        ("1:30", TIME, "hours or minutes"),
        ("2 hours", TIME, "another unit"),
        ("5 miles", DISTANCE, "another unit"),
        ("800 m", DISTANCE, "another unit"),
        ("1h30", TIME, "not one number"),
        ("10-15", TIME, "not one number"),
        ("", TIME, "Type a number"),
        ("9" * 12, TIME, "too large"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(typed, heading, cause):
    with pytest.raises(InputError, match=cause):
        read(typed, heading)
