"""A chart of paired percentages, one pair to a row, joined so that the gap between them is what stands out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.words import PER_CENT
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart

_UNFLUSHED = {"encoding": {"y": {"field": "y", "type": "nominal", "axis": {"labelFlush": False}}}}


@dataclass(frozen=True)
class Side:
    """One member of every pair, as whole percentages."""

    label: str
    values: Sequence[int]
    colour: str
    shape: str


def pairs(
    names: Sequence[str], first: Side, second: Side, *, title: str, chosen: str | None = None, height: int = 320
) -> Chart:
    """The row named `chosen` is shaded."""
    low, high = np.minimum(first.values, second.values), np.maximum(first.values, second.values)
    shade = chart.rules(y=[chosen], colour=palette.YOURS, width=28, opacity=0.18)
    layers = [
        *([shade] if chosen else []),
        chart.rules(low, names, high, colour=palette.MISS, width=5, opacity=0.55),
        *(
            chart.dots(side.values, names, label=side.label, colour=side.colour, shape=side.shape, size=170, opacity=1)
            for side in (first, second)
        ),
        replace(chart.labels(low, names, list(map(str, low)), align="right", dx=-11), extra=_UNFLUSHED),
        chart.labels(high, names, list(map(str, high)), align="left", dx=11),
    ]
    rows = zip(names, first.values, second.values, strict=True)
    alt = " ".join(f"{name}: {first.label} {one}%, {second.label} {other}%." for name, one, other in rows)
    # Whole tens, with room at both ends for the figures.
    reach = (10 * ((int(low.min()) - 8) // 10), max(40, 10 * ((int(high.max()) + 17) // 10)))
    x = Axis(title, PER_CENT, reach, ticks=range(0, 101, 10))
    return Chart(layers, x, Axis(kind="name", domain=names), f"{title}. {alt}", height)
