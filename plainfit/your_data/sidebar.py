"""The choice of columns, and the shape of the line."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound
from plainfit.your_data.controls import COVERAGE, HELD_BACK, SHAPE, SHUFFLE


def show(page: Page, bench: Bench) -> None:
    if bench.sheet is None:
        return
    columns = [each for each in bench.sheet.table.by_name.values() if each.kind != "text" and each.known.any()]
    outcomes = [each.name for each in columns if each.kind != "date"]
    inputs = [each.name for each in columns if each.name != bench.y]

    def predict(name: str) -> None:
        bench.y, bench.without_rows = name, ()
        with suppress(InputError):
            bench.choose_columns()

    with st.sidebar:
        text.eyebrow("Your columns")
        st.selectbox("Predict", outcomes, **bound("outcome", bench.y if bench.y in outcomes else None, predict))
        chosen = [name for name in bench.x if name in inputs]
        st.multiselect("From", inputs, **bound("inputs", chosen, lambda names: setattr(bench, "x", tuple(names))))
    if page.part == "predict" and not bench.predicts_category:
        page.choose(COVERAGE)
    for control in (*(() if bench.predicts_category else SHAPE), HELD_BACK, SHUFFLE):
        page.choose(control)
