"""The sidebar, and the analysis that it asks for."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

import streamlit as st

from mlcore import Ambiguous, InputError
from mlcore.analysis.base import Analysis
from mlcore.words import quoted
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.your_data.bench import Bench
from plainfit.lessons.your_data.controls import COVERAGE, HELD_BACK, SHAPE, SHUFFLE


def bound(key: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
    """Widget options that show `value` and pass on a new one, for state that is kept on the bench."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def sidebar(page: Page, bench: Bench) -> None:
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


def analysis_or_question(page: Page, bench: Bench) -> Analysis | None:
    """None if a question or a refusal is shown instead."""
    try:
        # A spinner starts a timer thread, which costs more than a small file's whole fit.
        with st.spinner("Fitting and checking") if bench.is_large else nullcontext():
            analysis = bench.analyse(page.settings)
            analysis.verdict  # noqa: B018 (worked out here, behind the spinner)
    except Ambiguous as doubt:
        text.notice(
            "info", f"One question about {quoted(doubt.column)}.", "Nothing in the file settles how to read it."
        )
        with st.container(horizontal=True):
            for reading, meaning in doubt.readings.items():
                st.button(
                    text.literal(f"Read {meaning} ({reading})"), on_click=bench.read_as, args=(doubt.column, reading)
                )
    except InputError as refusal:
        text.notice("bad", str(refusal))
    else:
        return analysis
    return None
