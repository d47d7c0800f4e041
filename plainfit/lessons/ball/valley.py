"""Every line is a spot on a curve, and the best is at the bottom."""

import numpy as np
import streamlit as st

from plainfit.kit import drag_line
from plainfit.kit.page import Page
from plainfit.lessons.ball import pictures
from plainfit.lessons.ball.results import Experiment, total


def show(page: Page) -> None:
    trial = pictures.choose_drops(page)
    left, right = st.columns([3, 2])
    with left:
        pictures.drag(page, trial)
    with right:
        alt = (
            f"A U-shaped curve of squared misses against slope. Your line's come to {total(trial.total(trial.yours))}."
        )
        drag_line.show_with_marker(
            pictures.valley(trial, [], np.array([trial.yours]), alt, 330), pictures.your_place(trial)
        )
    page.takeaway(*_takeaway(trial))
    page.explain(
        "Drag your line, and watch your spot slide along the curve. Its height is the area of all the red squares: "
        "one number for how wrong the line is, called its [[cost]].",
        "The vague job of fitting a line has become an exact one: find the lowest point. A machine can do that.",
    )


def _takeaway(trial: Experiment) -> tuple[str, str]:
    if trial.at_the_bottom:
        return (
            "You are at the bottom of the valley.",
            f"No slope you can pick gets the squares below your {total(trial.total(trial.yours))}.",
        )
    return (
        "Every line is one spot on this curve, and the best line is at the bottom.",
        f"From yours, downhill is a {'steeper' if trial.yours < trial.best else 'flatter'} line.",
    )
