"""Maps on the page, drawn edge to edge in their true shape, and the choice of a plot by pointer or keyboard."""

from pathlib import Path

import numpy as np
import streamlit as st

from plainfit.kit import vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.lessons.land.controls import LATITUDE, LONGITUDE
from plainfit.lessons.land.results import GRID, chosen_cell

_KEY = "land_picker"
_NO_PADDING = {"padding": dict.fromkeys(("left", "top", "right", "bottom"), 0)}
_SHEET = st.components.v2.component(
    _KEY,
    html='<div role="application" tabindex="0" '
    'aria-label="Map. Choose a plot with the arrow keys, and hold Shift for longer steps."></div>',
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
)


def show(chart: Chart, *, name: str, page: Page | None = None) -> None:
    """With `page`, choosing a plot changes its settings."""
    vega.legend(*chart.layers)
    # At this latitude the region is as wide as it is tall.
    with st.container(key=f"map_{name}", width=chart.height, gap=None):
        st.vega_lite_chart(spec=vega.spec(chart) | _NO_PADDING, width="stretch", alt=chart.alt)
        if page:
            place = divmod(chosen_cell(page.settings), GRID.columns)
            data = {"place": place, "rows": GRID.rows, "columns": GRID.columns, "height": chart.height}
            # Given a bare dict, Streamlit imports pandas.
            _SHEET(key=_KEY, data=[data], on_cell_change=lambda: _choose(page, st.session_state[_KEY]["cell"]))


def _choose(page: Page, cell: object) -> None:
    if isinstance(cell, int) and 0 <= cell < GRID.rows * GRID.columns:
        latitude, longitude = GRID.centre(np.array(cell))
        page.set({LATITUDE: round(float(latitude), 3), LONGITUDE: round(float(longitude), 3)})
