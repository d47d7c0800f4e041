"""The board on which your line is dragged, and the layers that several parts share."""

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.weighted_sum import ss_residual
from plainfit.kit import chart, drag_line, palette, text
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.page import Page
from plainfit.lessons.ball import controls, results
from plainfit.lessons.ball.results import Experiment, length, rule


def choose_drops(page: Page) -> Experiment:
    """The visitor's own drops, or else the made-up ones with their controls in the sidebar."""
    trial = results.experiment(page.settings)
    if trial.own:
        with st.sidebar:
            text.small("These are the drops you typed in.")
            st.button("Use made-up drops", on_click=page.set, args=({controls.OWN: "", controls.OWN_NEW: ""},))
    else:
        page.sidebar(*controls.SIMULATION)
    if trial.problem and page.part != "drop":  # which says so beside its box
        text.warning("These are made-up drops, because yours could not be read.", trial.problem)
    return trial


def drag(page: Page, trial: Experiment) -> None:
    x_axis, y_axis = axes(trial.top)
    drag_line.drag_line(
        trial.drops.x,
        trial.drops.y,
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


def axes(top: float) -> tuple[Axis, Axis]:
    return Axis("Height of the drop (cm)", domain=(0, 1.04 * top)), Axis("Bounce (cm)", domain=(0, top))


def dots(trial: Experiment) -> Layer:
    drops = trial.drops
    tips = [f"Dropped from {length(x)}, bounced {length(y)}" for x, y in zip(drops.x, drops.y, strict=True)]
    return chart.dots(drops.x, drops.y, label=trial.source, size=100, opacity=1, tip=tips)


def line(slope: float, end: float, label: str, colour: str = palette.MODEL) -> Layer:
    return chart.line([0, end], [0, slope * end], label=label, colour=colour, dashed=colour == palette.YOURS)


def valley(trial: Experiment, layers: list[Layer], slopes: Floats, alt: str, height: int) -> Chart:
    """Squared misses against slope, wide enough for every one of `slopes`."""
    every = np.linspace(min(0, slopes.min()), max(1, slopes.max()), 61)
    totals = ss_residual(trial.drops, every[:, None])
    curve = chart.line(every, totals, label="Every possible line", colour=palette.MUTED, width=2)
    x, y = Axis("Slope", domain=(every[0], every[-1])), Axis("Squared misses", domain=(0, 1.04 * totals.max()))
    return Chart([curve, *layers], x, y, alt, height)


def marker(slope: Floats, totals: Floats, label: str, colour: str, shape: str) -> Layer:
    layer = chart.dots(slope, totals, label=label, colour=colour, shape=shape, size=240, opacity=1)
    return layer.styled(clip=False)


def your_place(trial: Experiment) -> Layer:
    return marker(np.array([trial.yours]), np.array([trial.total(trial.yours)]), "Yours", palette.YOURS, "square")
