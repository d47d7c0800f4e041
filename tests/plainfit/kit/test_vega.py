import re

import numpy as np
import pyarrow as pa
import pytest
import vl_convert
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.words import dollars
from plainfit.kit import chart, vega, vega_lite


def read_back(**columns):
    table = pa.ipc.open_stream(vega_lite.arrow(columns)).read_all()
    table.validate(full=True)
    return table


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.floats(allow_nan=False), st.booleans(), st.text().map(lambda text: text.strip("\0")))))
def test_columns_arrive_unchanged(rows):
    columns = {name: [row[place] for row in rows] for place, name in enumerate(("x", "on", "tip"))}
    assert read_back(**columns).to_pydict() == columns


def test_strided_and_whole_numbers_arrive_as_floats():
    grid = np.arange(6).reshape(3, 2)
    table = read_back(x=grid[:, 1], y=grid.astype(float)[::-1, 0])
    assert table.to_pydict() == {"x": [1, 3, 5], "y": [4, 2, 0]}
    assert set(table.schema.types) == {pa.float64()}


def test_gaps_survive():
    table = read_back(y=[1, np.nan], tip=["a", None]).to_pydict()
    assert np.isnan(table["y"][1])
    assert table["tip"] == ["a", None]


@pytest.mark.parametrize("columns", [{"x": [1, 2], "y": [1]}, {"x": np.zeros((2, 2))}])
def test_misshapen_columns_are_not_sent(columns):
    with pytest.raises(ValueError):
        vega_lite.arrow(columns)


@pytest.mark.parametrize(
    ("top", "label"),
    [(4e15, "$2,000tn"), (4e-7, "$0.0000002"), (4e20, "$2×10^20"), (4e-12, "$2×10^-12"), (4e4, "$20k")],
)
def test_axes_never_use_e_notation(top, label):
    picture = chart.Chart([chart.dots([0], [0])], chart.Axis(), chart.Axis("", dollars, (0, top)), "")
    spec = vega.spec(picture) | {"datasets": {"layer0": [{"x": 0, "y": 0}]}}
    labels = re.findall(r">(\$[^<]*)</text>", vl_convert.vegalite_to_svg(spec))
    assert label in labels
    assert labels[0] == "$0"
