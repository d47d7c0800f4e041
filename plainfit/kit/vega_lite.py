"""A chart as plain Vega-Lite with named data sets. It needs no Streamlit, so a notebook can use it."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from mlcore.reading.arrow import from_numpy
from plainfit.kit.chart import Axis, Chart, Layer, Values

TYPE_SIZE = 13
_MILLISECONDS_A_DAY = 86_400_000
_TYPES = {"date": "temporal", "name": "nominal"}


def to_spec(chart: Chart, size: int = TYPE_SIZE) -> dict[str, Any]:
    axes = {"x": chart.x, "y": chart.y}
    channels = {name: _channel(name, axis) for name, axis in axes.items()}
    axis_style = {
        "labelFontSize": size,
        "titleFontSize": size + 1,
        "titlePadding": 8,
        "labelPadding": 6,
        "labelLimit": 13 * size,
    }
    return {
        "height": chart.height,
        "layer": [_layer(layer, f"layer{place}", channels) for place, layer in enumerate(chart.layers)],
        "datasets": {f"layer{place}": _dataset(layer.data, axes) for place, layer in enumerate(chart.layers)},
        "config": {
            "axis": axis_style | {"labelColor": "currentColor", "titleColor": "currentColor"},
            "text": {"fontSize": size},
        },
        "padding": {"left": 2, "top": 8, "right": 12, "bottom": 2},
    }


def arrow(columns: Mapping[str, Values]) -> bytes:
    """Columns in the form the browser reads, without a detour through pandas."""
    # Whole numbers go as floats: the browser reads 64-bit integers as BigInt, which Vega cannot do arithmetic on.
    arrays = [from_numpy(np.asarray(values)) for values in columns.values()]
    batch = pa.RecordBatch.from_arrays(arrays, names=list(columns))
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return bytes(sink.getvalue())


def _dataset(data: Mapping[str, Values], axes: Mapping[str, Axis]) -> bytes:
    dates = {name + end for name, axis in axes.items() if axis.kind == "date" for end in ("", "2")}
    return arrow(
        {name: np.asarray(values) * _MILLISECONDS_A_DAY if name in dates else values for name, values in data.items()}
    )


def _layer(layer: Layer, name: str, channels: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    encoding: dict[str, Any] = {field: channel for field, channel in channels.items() if field in layer.data}
    if layer.mark["type"] == "bar":
        # Vega-Lite clips a rounded bar to nothing if it may be stacked.
        encoding = {field: channel | {"stack": None} for field, channel in encoding.items()}
    encoding |= {field: {"field": field} for field in ("x2", "y2", "text") if field in layer.data}
    if "tip" in layer.data:
        encoding["tooltip"] = {"field": "tip"}
    # Marks are cut off only at a fixed edge, and are hidden from screen readers, which get the chart's `alt`.
    clip = any("domain" in channel["scale"] for channel in channels.values())
    return {
        "data": {"name": name},
        "mark": {"clip": clip, "aria": False, "tooltip": None, **layer.mark},
        **layer.extra,
        "encoding": encoding | layer.extra.get("encoding", {}),
    }


def _channel(name: str, axis: Axis) -> dict[str, Any]:
    scale: dict[str, Any] = {}
    look: dict[str, Any] = {"title": axis.title or None, "aria": False}
    channel: dict[str, Any] = {"field": name, "type": _TYPES.get(axis.kind, "quantitative"), "scale": scale}
    if axis.kind == "name":
        look["labelAngle"] = 0
        channel["sort"] = None
    elif axis.kind == "date":
        scale["type"] = "utc"
        look["tickCount"] = 6
    else:
        scale |= {"type": "log"} if axis.kind == "log" else {"zero": axis.zero}
        prefix, suffix = json.dumps(axis.unit.prefix), json.dumps(axis.unit.suffix)
        look["labelExpr"] = f"(datum.value < 0 ? '−' : '') + {prefix} + {_short(name)} + {suffix}"
        look |= {"tickCount": 5, "labelOverlap": "greedy", "labelSeparation": 8}
        if axis.kind == "year":
            look["labelExpr"] = "format(datum.value, 'd')"
        if axis.whole or axis.kind == "year":
            look["tickMinStep"] = 1
        if axis.ticks:
            look["values"] = list(axis.ticks)
            del look["tickCount"]  # or Vega thins them out
    if axis.domain is not None:
        stretch = _MILLISECONDS_A_DAY if axis.kind == "date" else 1
        scale["domain"] = [end if axis.kind == "name" else float(end) * stretch for end in axis.domain]
        scale |= {} if axis.kind == "name" else {"nice": False}
    return channel | {"axis": None if axis.kind == "hidden" else look}


def _short(scale: str) -> str:
    """A tick's size: 25k, 2m, 3bn. 5,000 stays as it is, unless its axis goes on to 10k."""
    size, reach = "abs(datum.value)", f"max(abs(domain('{scale}')[0]), abs(domain('{scale}')[1]))"
    lettered = f"replace(replace(replace(format({size}, '.6~s'), 'M', 'm'), 'G', 'bn'), 'T', 'tn')"
    usual = f"{size} >= 1e3 && {reach} >= 1e4 ? {lettered} : format({size}, ',.8~r')"
    trillions = f"format({size} / 1e12, ',.6~r') + 'tn'"
    powers = f"replace(replace(format({size}, '.3~e'), 'e+', '×10^'), 'e', '×10^')"
    return f"({size} >= 1e18 || {size} && {size} < 1e-9 ? {powers} : {size} >= 1e15 ? {trillions} : {usual})"
