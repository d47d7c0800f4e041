"""A chart described as layers over two axes. `vega` turns it into a picture for the page.

Data always travels under the fixed names x, y, x2, y2 and tip, so a user's column name never becomes a field name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mlcore.words import Unit, number
from plainfit.kit import palette

Values = Any  # an array or a list


@dataclass(frozen=True)
class Axis:
    """`kind` is "number", "log", "year", "date" (days since 1970), "name" (categories as ordered) or "hidden".

    Keep `domain` the same from run to run where possible: the browser then moves the marks without a redraw.
    """

    title: str = ""
    unit: Unit = number
    domain: Sequence[Any] | None = None
    kind: str = "number"
    zero: bool = False
    whole: bool = False  # ticks on whole numbers only
    ticks: Sequence[float] = ()  # exactly where the ticks go


@dataclass(frozen=True)
class Layer:
    """One Vega-Lite mark and its data. `label` puts it in the key, drawn as `swatch`; `extra` is merged in as is."""

    mark: Mapping[str, Any]
    data: Mapping[str, Values]
    label: str = ""
    swatch: str = "square"
    extra: Mapping[str, Any] = field(default_factory=dict)

    def styled(self, **mark: Any) -> "Layer":
        """With more of Vega-Lite's mark properties."""
        return replace(self, mark={**self.mark, **mark})


@dataclass(frozen=True)
class Chart:
    layers: Sequence[Layer]
    x: Axis
    y: Axis
    alt: str  # what the chart shows, for someone who cannot see it
    height: int = 320


def _data(**columns: Values | None) -> dict[str, Values]:
    return {name: values for name, values in columns.items() if values is not None}


def dots(
    x: Values,
    y: Values,
    *,
    label: str = "",
    colour: str = palette.DATA,
    shape: str = "circle",
    size: float = 45,
    opacity: float = 0.75,
    tip: Values | None = None,
) -> Layer:
    """`shape` is one of palette.GROUP_SHAPES or "ring". `tip` is a line of text for each dot, shown on hover."""
    ring = shape == "ring"
    mark = {"type": "point", "filled": not ring, "shape": "circle" if ring else shape, "size": size}
    return Layer(mark | {"color": colour, "opacity": opacity}, _data(x=x, y=y, tip=tip), label, shape)


def line(
    x: Values, y: Values, *, label: str = "", colour: str = palette.MODEL, dashed: bool = False, width: float = 3
) -> Layer:
    """Joins the points in the order given. A NaN in `y` breaks the line."""
    mark = {
        "type": "line",
        "color": colour,
        "strokeWidth": width,
        "order": False,
        "invalid": "break-paths-filter-domains",
    }
    return Layer(mark | _dash(dashed), _data(x=x, y=y), label, "dashed" if dashed else "solid")


def rules(
    x: Values | None = None,
    y: Values | None = None,
    x2: Values | None = None,
    y2: Values | None = None,
    *,
    label: str = "",
    colour: str = palette.MUTED,
    dashed: bool = False,
    width: float = 1.5,
    opacity: float = 1,
) -> Layer:
    """Straight strokes. With only `x` or only `y`, each crosses the whole chart."""
    mark = {"type": "rule", "color": colour, "strokeWidth": width, "opacity": opacity}
    return Layer(mark | _dash(dashed), _data(x=x, y=y, x2=x2, y2=y2), label, "dashed" if dashed else "solid")


def band(
    x: Values, low: Values, high: Values, *, label: str = "", colour: str = palette.MODEL, opacity: float = 0.16
) -> Layer:
    return Layer({"type": "area", "color": colour, "opacity": opacity}, _data(x=x, y=low, y2=high), label, "shade")


def boxes(
    x: Values | None = None,
    y: Values | None = None,
    x2: Values | None = None,
    y2: Values | None = None,
    *,
    label: str = "",
    colour: str = palette.MUTED,
    opacity: float = 0.2,
) -> Layer:
    """Rectangles. With only `x` and `x2`, each is as tall as the chart."""
    return Layer({"type": "rect", "color": colour, "opacity": opacity}, _data(x=x, y=y, x2=x2, y2=y2), label, "shade")


def bars(x: Values, y: Values, *, label: str = "", colour: str = palette.DATA, tip: Values | None = None) -> Layer:
    """Bars that rise from the axis whose kind is "name"."""
    return Layer({"type": "bar", "color": colour, "cornerRadiusEnd": 3}, _data(x=x, y=y, tip=tip), label)


def labels(x: Values, y: Values, text: Values, *, colour: str = palette.INK, **placing: Any) -> Layer:
    """Words on the chart. `placing` takes Vega-Lite's align, baseline, dx, dy and fontWeight."""
    return Layer({"type": "text", "color": colour, "clip": False, **placing}, _data(x=x, y=y, text=text))


def _dash(dashed: bool) -> dict[str, Any]:
    return {"strokeDash": [6, 5]} if dashed else {}
