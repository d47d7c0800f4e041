"""One number typed into a box."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.reading.typed import read_number

MEANT = {
    **{"2,5": 2.5, "1,000": 1000, ".5": 0.5, ",5": 0.5, "1:30": 1.5, "$1,200": 1200, "1.234,5": 1234.5, "1 200": 1200},
    **{"−40": -40, "(30)": -30, "12k": 12_000, "$1.2m": 1.2e6, "5 m": 5, "40 km": 40, "3.142": 3.142, "0,125": 0.125},
    **{"1½": 1.5, "3/4": 0.75, "-1 1/2": -1.5, "１２": 12, "2e-3": 0.002, "12%": 12, "0.500": 0.5, " 7. ": 7},
}


@pytest.mark.parametrize("typed", MEANT)
def test_it_is_read_as_it_was_meant(typed):
    assert read_number(typed) == MEANT[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.200", "1200 or 1.2"),
        (" ", "Type a number"),
        ("1e999", "too large"),
        *((each, "not one number") for each in ("many", "10-20", "1,2,3", "1:75", "1/0", "nan", "3 4")),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_number(typed)


@given(st.floats(-1e9, 1e9).map(lambda value: round(value, 2)))
def test_either_decimal_mark_gives_the_same_number(value):
    english = f"{value:,.2f}"
    assert read_number(english) == read_number(english.translate(str.maketrans(",.", ".,"))) == value
