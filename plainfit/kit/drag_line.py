"""Points and a line that is dragged by mouse, touch or keyboard, with each miss drawn as a real square.

    def keep(line: Line) -> None:
        st.session_state["mine"] = line

    drag_line(
        hours,
        fees,
        st.session_state.get("mine", Line(intercept=20_000, slope=0)),
        x_axis=Axis("Hours", domain=(0, 200)),
        y_axis=Axis("Fee", dollars, domain=(0, 60_000)),
        alt="Twelve past matters, and your line.",
        key="guess",
        on_release=keep,
    )

The browser redraws the squares during a drag, and Python hears once, on release. A different `line` moves the handles.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from plainfit.kit import chart, palette, style, vega
from plainfit.kit.chart import Axis, Chart, Layer, Values

_SCRIPT, _STYLE = vega.script("drag_line.js"), Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_PAPER_ASPECT = 0.72  # of a printed plot, so that its squares come out square


@dataclass(frozen=True)
class Line:
    intercept: float
    slope: float

    def __call__(self, x: Values) -> Values:
        return self.intercept + self.slope * x


@dataclass(frozen=True)
class Rival:
    """A line that is shown beside the visitor's and cannot be moved."""

    line: Line
    label: str
    colour: str = palette.MODEL


def drag_line(
    x: Values,
    y: Values,
    line: Line,
    *,
    x_axis: Axis,
    y_axis: Axis,
    alt: str,
    key: str,
    on_release: Callable[[Line], None],
    label: str = "Examples",
    rivals: Sequence[Rival] = (),
    handles: tuple[float, float] | None = None,
    pinned: bool = False,
    step: float | None = None,
    height: int = 320,
) -> None:
    """Draw the points, named `label` in the key, and `line`. Both axes need a `domain`.

    The two handles move up and down at the x values in `handles`, and stay inside the y domain. `pinned` fixes the
    left one, so that the line only turns. They move in multiples of `step`, by default a 200th of the y domain.
    `on_release` runs as a callback, before the script. `height` includes the key.
    """
    (left, right), (bottom, top) = _ends(x_axis), _ends(y_axis)
    at = handles or (left + 0.12 * (right - left), right - 0.12 * (right - left))

    vega.collect(vega.Drawn(Chart(_on_paper(x, y, line, rivals, label, x_axis, y_axis), x_axis, y_axis, alt)))

    def released() -> None:
        if moved := _through(at, st.session_state[key]["heights"], bottom, top):
            on_release(moved)

    data = {
        "points": np.column_stack([x, y]).astype(float).tolist(),
        "x": _describe(x_axis),
        "y": _describe(y_axis),
        "at": [float(place) for place in at],
        "heights": [float(line(place)) for place in at],
        "rivals": [asdict(rival) for rival in rivals],
        "step": step or (top - bottom) / 200,
        "fontSize": 17 if style.projecting() else 13,
        "pinned": pinned,
        "height": height,
        "label": label,
        "alt": alt,
    }
    # Registered on every call, because each server (and each AppTest) keeps its own list of components.
    board: Any = st.components.v2.component("drag_line", css=_STYLE, js=_SCRIPT)
    board(key=key, data=[data], on_heights_change=released)  # given a bare dict, Streamlit imports pandas


def show_with_marker(chart: Chart, marker: Layer) -> None:
    """Draw a chart of squared misses against slope, with a `marker` that keeps up with the line during a drag."""
    follow = [
        {"calculate": f"dragged ? dragged.{reading} : datum.{field}", "as": field}
        for field, reading in (("x", "slope"), ("y", "total"))
    ]
    layers = [*chart.layers, replace(marker, extra={"transform": follow})]
    vega.show(replace(chart, layers=layers), params={"dragged": 0})


def _on_paper(x: Values, y: Values, line: Line, rivals: Sequence[Rival], label: str, *axes: Axis) -> list[Layer]:
    across, up = (np.array(_ends(axis)) for axis in axes)
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    sides = np.abs(y - line(x)) * np.ptp(across) / np.ptp(up) * _PAPER_ASPECT
    squares = {"x": x, "x2": x + sides, "y": y, "y2": line(x)}
    return [
        Layer({"type": "rect", "color": palette.MISS, "opacity": 0.3}, squares),
        chart.dots(x, y, label=label),
        *(chart.line(across, each.line(across), label=each.label, colour=each.colour) for each in rivals),
        chart.line(across, line(across), label="The line to move", colour=palette.YOURS),
    ]


def _ends(axis: Axis) -> tuple[float, float]:
    if axis.domain is None:
        raise ValueError(f"The axis “{axis.title}” needs a domain.")
    return float(axis.domain[0]), float(axis.domain[1])


def _describe(axis: Axis) -> dict[str, Any]:
    low, high = _ends(axis)
    power = 10 ** math.floor(math.log10((high - low) / 6))
    gap = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    ticks = [gap * place for place in range(math.ceil(low / gap), math.floor(high / gap) + 1)]
    return {"title": axis.title, "low": low, "high": high, "ticks": [(tick, axis.unit(tick, 6)) for tick in ticks]}


def _through(at: tuple[float, float], heights: Any, bottom: float, top: float) -> Line | None:
    """The line through the handles, or None if the browser sent anything but two numbers."""
    try:
        start, end = (float(np.clip(float(height), bottom, top)) for height in heights)
    except (TypeError, ValueError, OverflowError):
        return None
    slope = (end - start) / (at[1] - at[0])
    return Line(start - slope * at[0], slope) if math.isfinite(slope) else None
