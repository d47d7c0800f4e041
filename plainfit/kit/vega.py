"""Charts on the page, as plain Vega-Lite with named data sets, which skips Altair's validation and its lock."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit.kit import style
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.vega_lite import TYPE_SIZE, to_spec

Gap = Literal["small", "medium"]
_PROJECTED_TYPE_SIZE = 17
_LIVE = {"name": "live", "bind": {"element": "body", "event": "live"}}


class Drawn(NamedTuple):
    chart: Chart
    params: Mapping[str, float] | None = None
    square: bool = False


_collection: ContextVar[list[Drawn] | None] = ContextVar("collection", default=None)


@contextmanager
def collected() -> Iterator[list[Drawn]]:
    """The charts that are drawn inside, for printing."""
    before = _collection.set(charts := list[Drawn]())
    try:
        yield charts
    finally:
        _collection.reset(before)


def collect(drawn: Drawn) -> None:
    """Whatever draws without `show` says here what it looks like on paper."""
    if (charts := _collection.get()) is not None:
        charts.append(drawn)


def script(name: str) -> str:
    """A component's script from this folder, with `setLive` in scope."""
    return "".join(Path(__file__).with_name(each).read_text(encoding="utf-8") for each in ("live.js", name))


def show(chart: Chart, *, params: Mapping[str, float] | None = None) -> dict[str, Any]:
    """Draw the chart under its key, and return the spec that was sent.

    `params` gives the starting value of each name that the layers' expressions use. In the browser, live.js changes
    them with no server trip.
    """
    collect(Drawn(chart, params))
    sent = spec(chart)
    if params:
        expressions = {name: f"live && isValid(live.{name}) ? live.{name} : {start}" for name, start in params.items()}
        sent["params"] = [_LIVE, *({"name": name, "expr": expression} for name, expression in expressions.items())]
    legend(*chart.layers)
    st.vega_lite_chart(spec=sent, width="stretch", alt=chart.alt)
    return sent


def row(
    widths: int | Sequence[int], *charts: Chart, gap: Gap = "small", draw: Callable[[Chart], object] = show
) -> DeltaGenerator:
    """Charts side by side from the left. Returns the last column, for whatever goes beside or under them."""
    columns = st.columns(widths, gap=gap)
    for column, chart in zip(columns, charts, strict=False):
        with column:
            draw(chart)
    return columns[-1]


def legend(*layers: Layer) -> None:
    if markup := key(*layers):
        st.html(markup)


def key(*layers: Layer) -> str:
    keys = "".join(
        f'<span><i class="pf-{layer.swatch}" style="color:{layer.mark["color"]}"></i>{escape(label)}</span>'
        for label, layer in {layer.label: layer for layer in layers if layer.label}.items()
    )
    return keys and f'<div class="pf-key">{keys}</div>'


def spec(chart: Chart) -> dict[str, Any]:
    return to_spec(chart, _PROJECTED_TYPE_SIZE if style.projecting() else TYPE_SIZE)
