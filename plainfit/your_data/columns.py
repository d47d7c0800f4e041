"""The question and its columns, and in the sidebar the shape of the line."""

from collections.abc import Callable

import streamlit as st

from mlcore.table import Column
from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data import group_controls, model_controls
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound
from plainfit.your_data.controls import LINKED, QUESTION


def show(page: Page, bench: Bench) -> None:
    if bench.sheet is None:
        return
    usable = [each for each in bench.sheet.table.by_name.values() if each.kind != "text" and each.known.any()]
    with st.container(key="question", horizontal=True, vertical_alignment="center"):
        _ASK[bench.choices.request.question](page, bench, usable)
        page.ask(QUESTION, label_visibility="collapsed")
    for name in bench.takes:
        if name in LINKED and (name != "coverage" or page.part == "predict"):
            chances = name == "degree" and "cutoff" in bench.takes
            page.choose(LINKED[name], **{"format_func": _s_curve} if chances else {})


def _s_curve(degree: int) -> str:
    return count(degree - 1, "extra bend") if degree > 1 else "Plain S-curve"


def _predict(page: Page, bench: Bench, usable: list[Column]) -> None:
    request = bench.choices.request
    outcomes = [each.name for each in usable if each.kind != "date"]
    outcome = bound("outcome", request.y if request.y in outcomes else None, bench.choose_outcome)
    st.selectbox("What do you want to predict?", outcomes, disabled=page.frozen, **outcome)
    if not page.on_phone:
        inputs = [each.name for each in usable if each.name != request.y]
        chosen = [name for name in request.x if name in inputs]
        with st.sidebar:
            text.eyebrow("Your columns")
            if request.best:
                text.small("The search chooses them. “The fit” shows which it used.")
            else:
                picked = bound("inputs", chosen, lambda names: bench.choose(x=tuple(names)))
                st.multiselect("Predict it from", inputs, **picked)
            model_controls.event_and_model(bench)
            model_controls.seasons(bench)


# Each draws the one menu that its question turns on, and puts the rest in the sidebar.
_ASK: dict[str, Callable[[Page, Bench, list[Column]], None]] = {
    "predict": _predict,
    "compare": group_controls.compare,
    "audit": group_controls.audit,
}
