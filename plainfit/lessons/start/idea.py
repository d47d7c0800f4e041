"""The live picture: examples arrive one by one, and the line follows them."""

from functools import cache, lru_cache

import numpy as np

from mlcore.words import dollars, plus
from plainfit.kit import chart, palette
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.playback import Player, Reading, moving, trail
from plainfit.lessons.start import flats

_OPENS_WITH = 8  # examples


def player() -> Player:
    return Player([f"{line.rows} examples" for line in flats.lines()], start=_OPENS_WITH - flats.FEWEST, seconds=10)


@cache
def _learning() -> tuple[Layer, Layer]:
    arrivals = np.maximum(np.arange(1, flats.KNOWN + 1) - flats.FEWEST, 0)
    heights = np.array([line.predict(flats.ENDS) for line in flats.lines()])
    return (
        trail(chart.dots(flats.AREAS, flats.RENTS, label="Examples (made up)", size=70), arrivals),
        moving(chart.line(flats.ENDS, heights, label="The rule it worked out")),
    )


@lru_cache(maxsize=32)
def _rents(area: int) -> list[float]:
    return [flats.rent(line, area) for line in flats.lines()]


@lru_cache(maxsize=32)
def picture(area: int) -> Chart:
    rents = np.array(_rents(area))[:, None]
    layers = [
        *_learning(),
        moving(chart.rules([area], [0], [area], rents, colour=palette.YOURS, dashed=True)),
        moving(chart.dots([area], rents, label="Your flat", colour=palette.YOURS, shape="square", size=170, opacity=1)),
    ]
    alt = "Rent against floor area for made-up flats. As examples arrive, a line is fitted to them."
    return Chart(layers, flats.AREA_AXIS, flats.RENT_AXIS, alt, height=330)


@lru_cache(maxsize=32)
def readings(area: int) -> tuple[Reading, Reading]:
    rules = [f"{flats.slope(line)} × m² {plus(dollars(line.intercept, whole=True))}" for line in flats.lines()]
    return (
        Reading("Its rule for rent", rules, learned=True),
        Reading("Its prediction", [dollars(rent) for rent in _rents(area)], "a month, roughly"),
    )
