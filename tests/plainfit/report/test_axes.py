import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from plainfit.kit.chart import Axis, Chart, dots
from plainfit.report.axes import with_tidy_logs


def tidied(*values):
    return with_tidy_logs(Chart([dots(np.array(values), np.array(values))], Axis(kind="log"), Axis(), "")).x


def test_ticks_are_round_numbers():
    assert tidied(4.3e7, 1.1e11).ticks == [1e8, 1e9, 1e10, 1e11]
    assert tidied(4, 300).ticks == [5, 10, 20, 50, 100, 200]


@given(st.floats(1e-60, 1e60), st.floats(1e-60, 1e60))
def test_a_logarithmic_axis_holds_every_value_and_few_ticks(first, second):
    axis = tidied(first, second)
    low, high = axis.domain
    assert low < min(first, second) and max(first, second) < high and len(axis.ticks) <= 6
