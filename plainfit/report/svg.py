"""A chart of dots, lines, rules and bands as SVG, for documents that must open with no script."""

import math
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from mlcore.arrays import Floats
from mlcore.table import to_date
from plainfit.kit.chart import Axis, Chart, Layer

_WIDTH, _HEIGHT = 680, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 104, 36, 26, 42
_KEY_ROW = 17
_SHAPES = {  # corners, around a centre, for a radius of 1
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "triangle": ((0, -1.2), (1.2, 1), (-1.2, 1)),
    "triangle-down": ((0, 1.2), (1.2, -1), (-1.2, -1)),
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "cross": ((0, -1.4), (0.4, -0.4), (1.4, 0), (0.4, 0.4), (0, 1.4), (-0.4, 0.4), (-1.4, 0), (-0.4, -0.4)),
}


class _Scale:
    def __init__(self, axis: Axis, layers: Sequence[Layer], name: str, start: float, end: float) -> None:
        self.axis, self._ends = axis, (start, end)
        drawn = [layer.data[field] for layer in layers for field in (name, f"{name}2") if field in layer.data]
        values = self._stretch(np.concatenate(drawn) if axis.domain is None else np.array(axis.domain))
        low, high = values[np.isfinite(values)].min(), values[np.isfinite(values)].max()
        margin = 0 if axis.domain else 0.03 * (high - low) or abs(low) or 1
        self._low, self._high = low - margin, high + margin

    def _stretch(self, values: Floats) -> Floats:
        values = np.asarray(values, dtype=float)
        return np.log10(np.where(values > 0, values, np.nan)) if self.axis.kind == "log" else values

    def __call__(self, values: Floats) -> Floats:
        return np.asarray(np.interp(self._stretch(values), (self._low, self._high), self._ends))

    def ticks(self) -> Iterator[tuple[float, str]]:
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


def _points(x: Floats, y: Floats) -> str:
    return " ".join(f"{across:.1f},{up:.1f}" for across, up in zip(x, y, strict=True))


def _marks(layer: Layer, data: dict[str, Floats]) -> str:
    mark, x, y = layer.mark, data["x"], data["y"]
    colour, opacity = mark["color"], mark.get("opacity", 1)
    if mark["type"] == "area":
        outline = _points(np.append(x, x[::-1]), np.append(y, data["y2"][::-1]))
        return f'<polygon points="{outline}" fill="{colour}" opacity="{opacity}"/>'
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
    if mark["type"] == "rule":
        x, y = np.append(x, data["x2"]), np.append(y, data["y2"])
    stretches = np.split(np.arange(len(x)), np.flatnonzero(np.isnan(y)))
    path = "".join(f"M{_points(x[rows], y[rows])}" for each in stretches if len(rows := each[~np.isnan(y[each])]))
    dash = ' stroke-dasharray="6 5"' * ("strokeDash" in mark)
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{mark["strokeWidth"] * 0.8}"{dash}/>'


def _key(layers: Sequence[Layer]) -> list[str]:
    """Its rows, each drawn at the top of the picture."""
    rows, left = [""], float(_LEFT)
    for layer in layers:
        if label := layer.label[:44]:
            width = 34 + 5.8 * len(label)
            if left + width > _WIDTH:
                rows, left = [*rows, ""], _LEFT
            across = np.array([left + 7] if layer.mark["type"] == "point" else [left, left + 14])
            heights = np.full(len(across), 5.0 if layer.mark["type"] == "area" else 9.0)
            rows[-1] += _marks(layer, {"x": across, "y": heights, "y2": heights + 8})
            rows[-1] += f'<text x="{left + 19}" y="13">{escape(label)}</text>'
            left += width
    return rows


def svg(chart: Chart) -> str:
    right, bottom = _WIDTH - _RIGHT, _HEIGHT - _BOTTOM
    scales = {
        "x": _Scale(chart.x, chart.layers, "x", _LEFT, right),
        "y": _Scale(chart.y, chart.layers, "y", bottom, _TOP),
    }
    parts = []
    for place, label in scales["y"].ticks():
        parts.append(f'<path d="M{_LEFT} {place:.1f}H{right}" stroke="#e3e1db"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{place + 4:.1f}" text-anchor="end">{escape(label)}</text>')
    for place, label in scales["x"].ticks():
        parts.append(f'<path d="M{place:.1f} {_TOP}V{bottom}" stroke="#f0eee9"/>')
        parts.append(f'<text x="{place:.1f}" y="{bottom + 16}" text-anchor="middle">{escape(label)}</text>')
    for layer in chart.layers:
        parts.append(
            _marks(layer, {name: scales[name[0]](values) for name, values in layer.data.items() if name != "tip"})
        )
    titles = (
        f'<text x="{(_LEFT + right) / 2}" y="{_HEIGHT - 5}">{escape(chart.x.title)}</text>'
        f'<text transform="translate(12 {(_TOP + bottom) / 2}) rotate(-90)">{escape(chart.y.title)}</text>'
    )
    key = _key(chart.layers)
    extra = _KEY_ROW * (len(key) - 1)
    parts += [f'<g transform="translate(0 {_KEY_ROW * place - extra})">{row}</g>' for place, row in enumerate(key)]
    return (
        f'<svg viewBox="0 {-extra} {_WIDTH} {_HEIGHT + extra}" role="img" aria-label="{escape(chart.alt)}" '
        f'font-size="11">{"".join(parts)}<g text-anchor="middle" font-weight="600">{titles}</g></svg>'
    )
