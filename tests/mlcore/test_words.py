import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.words import dollars, number

NAMES = {"million": 1e6, "billion": 1e9, "trillion": 1e12}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (-3.43e15, "−$3,430 trillion"),
        (1.07e-7, "$0.000000107"),
        (3e19, "$30 million trillion"),
        (2.5e40, "$2.5 × 10⁴⁰"),
    ],
)
def test_extreme_amounts(value, written):
    assert dollars(value) == written


@settings(derandomize=True, max_examples=300)
@given(st.floats(1, 10), st.integers(-300, 300) | st.integers(-14, 28), st.integers(1, 6))
def test_any_number_is_written_without_an_e_and_to_its_digits(mantissa, exponent, digits):
    value = mantissa * 10.0**exponent
    written = number(value, digits)
    assert not re.search(r"\de", written)
    figures, *words = written.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",")).replace(" × 10", "e").split()
    size = float(figures)
    for word in words:
        size *= NAMES[word]
    assert size == pytest.approx(float(f"{value:.{digits}g}"), rel=1e-12, abs=0)
