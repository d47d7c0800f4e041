"""Your line: the controls that make the drops, and the board on which it is dragged."""

import streamlit as st

from plainfit.kit import drag_line, text
from plainfit.kit.page import Page
from plainfit.lessons.ball import charts, controls, results
from plainfit.lessons.ball.results import Experiment, rule


def choose_drops(page: Page) -> Experiment:
    """The visitor's own drops, or else the made-up ones with their controls in the sidebar."""
    trial = results.experiment(page.settings)
    if trial.own:
        with st.sidebar:
            text.small("These are the drops you typed in.")
            st.button("Use made-up drops", on_click=page.set, args=({controls.OWN: "", controls.OWN_NEW: ""},))
    else:
        for control in controls.SIMULATION:
            page.choose(control)
    return trial


def drag(page: Page, trial: Experiment) -> None:
    x_axis, y_axis = charts.axes(trial.top)
    drag_line.drag_line(
        trial.drops.heights,
        trial.drops.actual,
        drag_line.Line(0, trial.yours),
        x_axis=x_axis,
        y_axis=y_axis,
        alt=f"{trial.source}, and your line: bounce = {rule(trial.yours)}.",
        key="ball.board",
        on_release=lambda line: page.set({controls.SLOPE: round(line.slope, 2)}),
        label=trial.source,
        handles=(0, trial.top),
        pinned=True,
        step=trial.top / 100,
        height=385,
    )
