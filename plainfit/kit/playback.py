"""Play, pause, step and scrub through frames that Python has already worked out, with no server trip per frame.

A page has one player. Everything drawn through it, in any container, moves together:

    player = Player(page, [f"Step {n}" for n in range(len(slopes))])
    lines = moving(chart.line(x, slopes[:, None] * x))       # y is (frames, points); x is the same in every frame
    ball = moving(chart.dots(slopes[:, None], costs[:, None]))
    path = trail(chart.line(slopes, costs))                  # one more row with each frame
    player.show(Chart([chart.dots(x, y), lines], ...))       # in place of vega.show
    player.show(Chart([path, ball], ...))
    player.figures(Reading("Slope", [number(slope) for slope in slopes], learned=True))
    player.say([f"The slope is now {number(slope)}." for slope in slopes])
    player.controls()

Give both axes a `domain`, or they will shift as it plays, and keep frames × marks under about 10,000 a chart.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit.kit import text, vega
from plainfit.kit.chart import Chart, Layer, Values
from plainfit.kit.page import Page

_SCRIPT, _STYLE = vega.script("playback.js"), Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_POSITIONS = ("x", "y", "x2", "y2")
_NOW = "floor(playhead)"


def moving(layer: Layer, *, glide: bool = True) -> Layer:
    """A layer whose columns are (frames, marks), or broadcast to that. With `glide`, marks slide between frames."""
    columns = dict(zip(layer.data, np.broadcast_arrays(*map(np.asarray, layer.data.values())), strict=True))
    frames, marks = next(iter(columns.values())).shape
    data = {name: values.ravel() for name, values in columns.items()}
    steps: list[dict[str, str]] = [{"filter": f"datum.frame == {_NOW}"}]
    for name in _POSITIONS:
        if glide and name in columns and np.ndim(layer.data[name]) == 2 and columns[name].dtype.kind in "iuf":
            data[f"{name}_move"] = np.diff(columns[name], axis=0, append=columns[name][-1:]).ravel()
            data[f"{name}_from"] = data[name]  # Vega writes the result over `name`, in place
            slide = f"datum.{name}_from + (playhead - datum.frame) * datum.{name}_move"
            steps.append({"calculate": slide, "as": name})
    return _timed(replace(layer, data=data), np.repeat(np.arange(frames), marks), steps)


def trail(layer: Layer, frames: Values | None = None) -> Layer:
    """A layer that grows. Each row appears at its entry in `frames` (by default, row n at frame n) and stays."""
    rows = len(next(iter(layer.data.values())))
    return _timed(layer, np.arange(rows) if frames is None else frames, [{"filter": f"datum.frame <= {_NOW}"}])


def _timed(layer: Layer, frames: Values, steps: list[dict[str, str]]) -> Layer:
    transform = [*steps, *layer.extra.get("transform", ())]
    return replace(layer, data={**layer.data, "frame": frames}, extra={**layer.extra, "transform": transform})


def _until(layer: Layer, frame: int) -> Layer:
    if "frame" not in layer.data:
        return layer
    shown = np.asarray(layer.data["frame"]) <= frame
    data = {name: np.broadcast_to(values, shown.shape)[shown] for name, values in layer.data.items()}
    return replace(layer, data=data | {name: 0 * data[name] for name in data if name.endswith("_move")})


@dataclass(frozen=True)
class Reading:
    """A card like `text.Figure`, with a value for each frame."""

    label: str
    values: Sequence[str]
    note: str = ""
    learned: bool = False


class Player:
    """`names` says where each frame is, such as "Pass 3 of 40". A whole run takes `seconds`.

    It opens paused at frame `start` (−1 is the last), and goes back there whenever what it plays changes.
    With `replay`, such a change also sets it playing, so that moving a control shows its result without a click.
    After a workshop's reveal it opens at the last frame, which is the one that the answer describes.
    """

    def __init__(
        self, page: Page, names: Sequence[str], *, start: int = 0, seconds: float = 8, replay: bool = False
    ) -> None:
        self.frozen = page.frozen
        self.names = list(names)
        self.start = (-1 if page.revealed else start) % len(self.names)
        self.seconds = seconds
        self.replay = replay
        self._fingerprint = zlib.crc32(f"{self.start}{self.names}".encode())

    def show(self, chart: Chart) -> None:
        if self.frozen:  # later frames may hold the answer to the vote
            chart = replace(chart, layers=[_until(layer, self.start) for layer in chart.layers])
        for data in vega.show(chart, params={"playhead": self.start})["datasets"].values():
            self._fingerprint = zlib.crc32(data, self._fingerprint)

    def row(self, widths: int | Sequence[int], *charts: Chart, gap: vega.Gap = "small") -> DeltaGenerator:
        return vega.row(widths, *charts, gap=gap, draw=self.show)

    def figures(self, *cards: Reading) -> None:
        text.cards(
            text.card(each.label, self.words(each.values, "b"), escape(each.note), each.learned) for each in cards
        )

    def say(self, *paragraphs: Sequence[str]) -> None:
        """Paragraphs of plain text, each given as its wording at every frame."""
        st.html(f'<div class="pf-prose">{"".join(self.words(each, "p") for each in paragraphs)}</div>')

    def words(self, values: Sequence[str], tag: str = "span") -> str:
        """Markup for `st.html` whose text follows the frame."""
        frames = "" if self.frozen else f' data-frames="{escape(json.dumps(list(values)))}"'
        return f"<{tag}{frames}>{escape(values[self.start])}</{tag}>"

    def controls(self) -> None:
        """The buttons and the scrubber. Call it last, once the player has seen every chart."""
        if self.frozen:
            return
        # Registered on every call, because each server (and each AppTest) keeps its own list of components.
        bar: Any = st.components.v2.component("playback", html=_BAR, css=_STYLE, js=_SCRIPT)
        data = {"names": self.names, "start": self.start, "seconds": self.seconds, "run": self._fingerprint}
        # In a list, because Streamlit imports pandas to inspect a dict.
        bar(key="playback", data=[data | {"replay": self.replay}], on_frame_change=lambda: None)


def _button(name: str, label: str, path: str) -> str:
    icon = f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>'
    return f'<button type="button" name="{name}" aria-label="{label}" title="{label}">{icon}</button>'


_BAR = f"""<div class="bar" role="group" aria-label="Playback">
<button type="button" name="play"><i aria-hidden="true"></i><span>Play</span></button>
{_button("first", "Back to the start", "M4 5h2.5v14H4zM14 5v14l-7.5-7zM21 5v14l-7.5-7z")}
{_button("back", "Step back", "M6 5h2.5v14H6zM18 5v14l-9-7z")}
{_button("next", "Step forward", "M15.5 5H18v14h-2.5zM6 5v14l9-7z")}
<input type="range" min="0" step="1" aria-label="Position">
<output></output>
</div>"""
