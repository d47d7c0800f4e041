import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.teaching.rules import series
from tests.fuzz.series import attempt


def induce(typed):
    return series.induce(series.parse(typed))


@pytest.mark.parametrize(
    ("typed", "following"),
    [
        ("2 4 6 8 10", 12),
        ("1 1 2 3 5", 8),
        ("1, 2, 4, 8, 16, ...", 32),
        ("1 4 9 16 25", 36),
        ("1 8 27 64 125", 216),
        ("2 3 5 7 11", 13),
        ("1 2 6 24 120", 720),
        ("1 3 7 15 31", 63),
        ("1 10 2 20 3 30", 4),
        ("7 7 7", 7),
        ("0 0 0", 0),
        ("5 −5 5 −5", 5),
        ("0.1 0.2 0.3", Fraction(2, 5)),
        ("1 1/3 1/9", Fraction(1, 27)),
        ("1,000 2,000 3,000", 4000),
        ("100,200,300", 400),
        ("1,5 2,5 3,5", Fraction(9, 2)),
        ("1,5; 2,5; 3,5", Fraction(9, 2)),
        ("0,5, 1, 1,5", 2),
        ("1,000, 2,000, 3,000", 4000),
        ("1,2, 3,4,5", 6),
        (".5 1 1½", 2),
        ("$10 $20 $30", 40),
        ("3, 5, 7", 9),
        ("3 5 7 11", 13),
        ("2 3 5 7", 11),
    ],
)
def test_the_next_number(typed, following):
    assert induce(typed).best.upcoming[0] == following


def test_doubling_has_its_famous_rival():
    assert 31 in [rule.upcoming[0] for rule in induce("1 2 4 8 16").rivals]


def test_it_admits_when_nothing_can_be_checked():
    found = induce("3 1 4 1 5 9")
    assert found.best is None
    assert {rule.checks for rule in found.rivals} == {0}


def test_random_series_are_rarely_given_a_rule():
    chance = random.Random(0)
    found = [series.induce([Fraction(chance.randint(1, 100)) for _ in range(6)]) for _ in range(300)]
    assert sum(each.best is not None for each in found) <= 6


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=5))
def test_a_polynomial_is_continued_as_numpy_would(coefficients):
    values = [int(value) for value in np.polyval(coefficients, np.arange(13))]
    found = series.induce([Fraction(value) for value in values[:10]])
    assert list(found.best.upcoming) == values[10:]
    assert all(rule.upcoming != found.best.upcoming for rule in found.rivals)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "from 3 to 30"),
        ("1 2", "from 3 to 30"),
        ("1,5 2,5", "from 3 to 30"),
        ("1 2 1e300", "too long"),
        ("1 2 x", "“x”"),
        ("1 2 1/0", "“1/0”"),
        ("9" * 13, "too long"),
        ("1,000,2,000,3,000", "which commas"),
    ],
)
def test_refusals_name_the_cause(typed, message):
    with pytest.raises(InputError, match=message):
        series.parse(typed)


def test_numbers_are_written_exactly_or_marked_as_rounded():
    values = Fraction(-2500), Fraction(1, 8), Fraction(1, 3), Fraction(100_000, 30_001)
    assert [series.write(value) for value in values] == ["−2,500", "0.125", "1/3", "about 3.33322"]


def test_garbled_series():
    chance = random.Random(0)
    for _ in range(200):
        attempt(chance)
