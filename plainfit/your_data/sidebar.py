"""The choice of columns, and the shape of the line."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound
from plainfit.your_data.controls import LINKED


def show(page: Page, bench: Bench) -> None:
    if bench.sheet is None:
        return
    request = bench.choices.request
    columns = [each for each in bench.sheet.table.by_name.values() if each.kind != "text" and each.known.any()]
    outcomes = [each.name for each in columns if each.kind != "date"]
    inputs = [each.name for each in columns if each.name != request.y]

    def predict(name: str) -> None:
        bench.choose(y=name, without_rows=())
        with suppress(InputError):
            bench.choose_columns()

    with st.sidebar:
        text.eyebrow("Your columns")
        st.selectbox("Predict", outcomes, **bound("outcome", request.y if request.y in outcomes else None, predict))
        chosen = [name for name in request.x if name in inputs]
        st.multiselect("From", inputs, **bound("inputs", chosen, lambda names: bench.choose(x=tuple(names))))
    for name in bench.takes:
        if name != "coverage" or page.part == "predict":
            page.choose(LINKED[name])
