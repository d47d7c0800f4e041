"""A chart as SVG, for documents that must open with no script."""

import math
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from mlcore.arrays import Floats
from mlcore.table import to_date
from plainfit.kit.chart import Axis, Chart, Layer

_WIDTH, _SMALL_WIDTH, _HEIGHT = 680, 380, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 104, 36, 26, 42
_KEY_ROW = 17
_LETTER = 6.5  # pixels wide, at most
_LONGEST_NAME = 17
_ANCHORS = {"left": "start", "right": "end"}
_SHAPES = {  # corners, around a centre, for a radius of 1
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "triangle": ((0, -1.2), (1.2, 1), (-1.2, 1)),
    "triangle-down": ((0, 1.2), (1.2, -1), (-1.2, -1)),
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "cross": ((0, -1.4), (0.4, -0.4), (1.4, 0), (0.4, 0.4), (0, 1.4), (-0.4, 0.4), (-1.4, 0), (-0.4, -0.4)),
}


class _Scale:
    def __init__(self, axis: Axis, layers: Sequence[Layer], name: str, start: float, end: float) -> None:
        self.axis, self.ends = axis, (start, end)
        if axis.kind == "name":
            self._low, self._high = len(axis.domain or ()) - 0.5, -0.5
            return
        drawn = [layer.data[field] for layer in layers for field in (name, f"{name}2") if field in layer.data]
        values = self._stretch(
            np.concatenate([*drawn, [0] * axis.zero]) if axis.domain is None else np.array(axis.domain)
        )
        low, high = values[np.isfinite(values)].min(), values[np.isfinite(values)].max()
        margin = 0 if axis.domain else 0.03 * (high - low) or abs(low) or 1
        self._low, self._high = low - margin, high + margin

    def _stretch(self, values: Floats) -> Floats:
        values = np.asarray(values, dtype=float)
        return np.log10(np.where(values > 0, values, np.nan)) if self.axis.kind == "log" else values

    def __call__(self, values: Floats) -> Floats:
        if self.axis.kind == "name":
            values = np.array([list(self.axis.domain or ()).index(name) for name in values])
        along = ((self._stretch(values) - self._low) / (self._high - self._low)).clip(0, 1)
        return np.asarray(self.ends[0] + along * (self.ends[1] - self.ends[0]))

    def ticks(self) -> Iterator[tuple[float, str]]:
        if self.axis.kind in ("name", "hidden"):
            names = list(self.axis.domain or ()) if self.axis.kind == "name" else []
            for name, place in zip(names, self(np.array(names)), strict=True):
                yield place, name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
            return
        logged = self.axis.kind == "log"
        if self.axis.ticks:
            values = np.array(self.axis.ticks)
        else:
            ends = (10**self._low, 10**self._high) if logged else (self._low, self._high)
            values = _round_steps(*ends, whole=self.axis.whole or self.axis.kind in ("year", "date"))
        for value, place in zip(values, self(values), strict=True):
            if self.axis.kind == "date":
                yield place, f"{to_date(value):%d %b %Y}"
            else:
                yield place, f"{value:.0f}" if self.axis.kind == "year" else self.axis.unit(value, 10)


def _round_steps(low: float, high: float, *, whole: bool) -> Floats:
    rough = (high - low) / 6
    step = next(size for times in (1, 2, 5, 10) if (size := times * 10.0 ** math.floor(math.log10(rough))) >= rough)
    step = max(step, whole)
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step


def _spaced(scale: _Scale) -> list[tuple[float, str]]:
    """Its ticks, or every second or third if their labels would run together."""
    ticks = list(scale.ticks())
    if len(ticks) < 2 or scale.axis.kind == "name":
        return ticks
    room = np.abs(np.diff([place for place, _ in ticks])).min()
    return ticks[:: math.ceil(_LETTER * (1 + max(len(label) for _, label in ticks)) / max(room, 1))]


def _points(x: Floats, y: Floats) -> str:
    return " ".join(f"{across:.1f},{up:.1f}" for across, up in zip(x, y, strict=True))


def _marks(layer: Layer, data: dict[str, Floats]) -> str:
    mark, x, y = layer.mark, data["x"], data["y"]
    colour, opacity = mark["color"], mark.get("opacity", 1)
    if mark["type"] == "area":
        x, y, y2 = (each[np.isfinite(y + data["y2"])] for each in (x, y, data["y2"]))
        outline = _points(np.append(x, x[::-1]), np.append(y, y2[::-1]))
        return f'<polygon points="{outline}" fill="{colour}" opacity="{opacity}"/>'
    if mark["type"] == "text":
        look = (
            f'text-anchor="{_ANCHORS.get(mark.get("align", ""), "middle")}" font-weight="{mark.get("fontWeight", 400)}"'
        )
        places = zip(x + mark.get("dx", 0), y + mark.get("dy", 0) + 4, layer.data["text"], strict=True)
        words = (f'<text x="{across:.1f}" y="{up:.1f}">{escape(str(text))}</text>' for across, up, text in places)
        return f'<g {look} fill="{colour}">{"".join(words)}</g>'
    if mark["type"] == "point" and mark["shape"].startswith("M"):  # a path, drawn for a radius of 1
        figures = (
            f'<path transform="translate({at}) scale(4.2)" d="{mark["shape"]}"/>' for at in _points(x, y).split()
        )
        return f'<g fill="{colour}" fill-opacity="{opacity}">{"".join(figures)}</g>'
    if mark["type"] == "point":
        radius = math.sqrt(mark["size"]) / 2.2
        paint = f'fill="{colour}"' if mark["filled"] else f'fill="none" stroke="{colour}"'
        corners = radius * np.array(_SHAPES.get(mark["shape"], ()))
        dots = (
            f'<polygon points="{_points(*(corners + centre).T)}"/>'
            if len(corners)
            else f'<circle cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}"/>'
            for centre in np.column_stack([x, y])
        )
        return f'<g {paint} fill-opacity="{opacity}">{"".join(dots)}</g>'
    if mark["type"] in ("rule", "bar"):  # separate strokes, each ended by a NaN
        x, y = (np.column_stack([data[name], data[f"{name}2"], np.full(len(x), np.nan)]).ravel() for name in "xy")
    stretches = np.split(np.arange(len(x)), np.flatnonzero(np.isnan(y)))
    path = "".join(f"M{_points(x[rows], y[rows])}" for each in stretches if len(rows := each[~np.isnan(y[each])]))
    width = mark.get("strokeWidth", 18) * 0.8
    dash = ' stroke-dasharray="6 5"' * ("strokeDash" in mark)
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"{dash}/>'


def _key(layers: Sequence[Layer], room: int) -> list[str]:
    """Its rows, each drawn at the top of the picture."""
    rows, left = [""], float(_LEFT)
    for layer in layers:
        if label := layer.label[:44]:
            width = 34 + 5.8 * len(label)
            if left + width > room:
                rows, left = [*rows, ""], _LEFT
            across = np.array([left + 7] if layer.mark["type"] == "point" else [left, left + 14])
            heights = np.full(len(across), 5.0 if layer.mark["type"] == "area" else 9.0)
            swatch = {"x": across, "y": heights, "y2": heights + 8}
            if layer.mark["type"] in ("rule", "bar"):
                swatch = {"x": across[:1], "x2": across[1:], "y": heights[:1], "y2": heights[:1]}
            rows[-1] += _marks(layer, swatch)
            rows[-1] += f'<text x="{left + 19}" y="13">{escape(label)}</text>'
            left += width
    return rows


def _placed(layer: Layer, scales: dict[str, _Scale]) -> dict[str, Floats]:
    """Its data in pixels. A bar starts at zero, and a rule that lacks one direction crosses the whole chart."""
    data = {name: scales[name[0]](values) for name, values in layer.data.items() if name[0] in scales}
    if layer.mark["type"] in ("rule", "bar"):
        marks = len(next(iter(data.values())))
        for name, scale in scales.items():
            if name not in data:
                data[name], data[f"{name}2"] = (np.full(marks, end) for end in scale.ends)
            rises = layer.mark["type"] == "bar" and scale.axis.kind != "name"
            data.setdefault(f"{name}2", scale(np.zeros(marks)) if rises else data[name])
    return data


def svg(chart: Chart, *, small: bool = False) -> str:
    width = _SMALL_WIDTH if small else _WIDTH
    # A hidden axis lays out rows of words or people, which need their full height.
    height = int(0.8 * chart.height) + _TOP if chart.y.kind == "hidden" else chart.height if small else _HEIGHT
    right, bottom = width - _RIGHT, height - _BOTTOM * (chart.x.kind != "hidden")
    scales = {
        "x": _Scale(chart.x, chart.layers, "x", _LEFT, right),
        "y": _Scale(chart.y, chart.layers, "y", bottom, _TOP),
    }
    parts = []
    for place, label in scales["y"].ticks():
        parts.append(f'<path d="M{_LEFT} {place:.1f}H{right}" stroke="#e3e1db"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{place + 4:.1f}" text-anchor="end">{escape(label)}</text>')
    for place, label in _spaced(scales["x"]):
        parts.append(f'<path d="M{place:.1f} {_TOP}V{bottom}" stroke="#f0eee9"/>')
        parts.append(f'<text x="{place:.1f}" y="{bottom + 16}" text-anchor="middle">{escape(label)}</text>')
    parts += [_marks(layer, _placed(layer, scales)) for layer in chart.layers]
    titles = (
        f'<text x="{(_LEFT + right) / 2}" y="{height - 5}">{escape(chart.x.title)}</text>'
        f'<text transform="translate(12 {(_TOP + bottom) / 2}) rotate(-90)">{escape(chart.y.title)}</text>'
    )
    key = _key(chart.layers, width)
    extra = _KEY_ROW * (len(key) - 1)
    parts += [f'<g transform="translate(0 {_KEY_ROW * place - extra})">{row}</g>' for place, row in enumerate(key)]
    return (
        f'<svg viewBox="0 {-extra} {width} {height + extra}" role="img" aria-label="{escape(chart.alt)}" '
        f'font-size="11">{"".join(parts)}<g text-anchor="middle" font-weight="600">{titles}</g></svg>'
    )
