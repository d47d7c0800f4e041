"""Predicted ratings against those given."""

from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer


def comparison(layers: list[Layer], alt: str, height: int) -> Chart:
    perfect = chart.line([0, 100], [0, 100], label="Exactly right", colour=palette.MUTED, dashed=True, width=2)
    x, y = Axis("Rating given", domain=(0, 100)), Axis("Rating predicted", domain=(0, 100))
    return Chart([perfect, *layers], x, y, alt, height)


def marks(actual: Floats, predicted: Floats, misses: str = "") -> list[Layer]:
    """A prediction that is off the scale waits at its edge, as a triangle."""
    shown = np.clip(predicted, 0, 100)
    shape = np.select([predicted > 100, predicted < 0], ["triangle-up", "triangle-down"], "circle")
    dots = chart.dots(actual, shown, label="Made-up viewers", size=70, opacity=0.9)
    return [
        chart.rules(actual, shown, y2=actual, label=misses, colour=palette.MISS, opacity=0.6),
        replace(
            dots,
            mark={**dots.mark, "clip": False},
            data={**dots.data, "shape": shape},
            extra={"encoding": {"shape": {"field": "shape", "type": "nominal", "scale": None}}},
        ),
    ]
