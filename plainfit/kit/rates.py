"""Rates by group: mistakes drawn as crowds of people, and how often the event followed each score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.stats.rates import Rate
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer, Values

# For real people. Never the first two, which are the shapes of the bias lesson's made-up groups.
REAL_LOOKS = tuple(zip(palette.GROUPS, palette.GROUP_SHAPES, strict=True))[2:4]
PERSON = "M0-1.25a.45.45 0 1 0 .001 0ZM-.7 1.2V.4a.7.7 0 0 1 1.4 0v.8Z"
_DEEP, _WIDE, _AISLE = 5, 20, 2  # a crowd is 5 by 20, filled column by column so that it reads like a bar
_ROW = 10.2  # the height of a heading, a caption and a crowd, in people


@dataclass(frozen=True)
class Crowd:
    """Up to 100 people are drawn one by one; more are scaled to 100."""

    name: str
    caption: str
    mistakes: Rate
    shape: str = PERSON

    def wronged(self) -> list[bool]:
        drawn = min(self.mistakes.total, _DEEP * _WIDE)
        return [place < round(drawn * self.mistakes.share) for place in range(drawn)]


def crowds(rows: Mapping[str, Sequence[Crowd]], *, wrong: str, right: str) -> Chart:
    """`wrong` and `right` name the two colours in the key."""
    keys = ((wrong, palette.MISS), (right, palette.MUTED))
    layers = [chart.dots([], [], label=label, colour=colour, shape="square") for label, colour in keys]
    words: list[tuple[float, float, str]] = []
    for row, groups in enumerate(rows.values()):
        for column, crowd in enumerate(groups):
            left, top = column * (_WIDE + _AISLE), -row * _ROW
            layers += _people(crowd, left + 0.5, top - 4)
            words += [(left, top - 1.7, crowd.name), (left, top - 2.75, crowd.caption)]
    headings = chart.labels(
        [0] * len(rows), -0.4 - _ROW * np.arange(len(rows)), list(rows), align="left", fontWeight=700
    )
    captions = chart.labels(*zip(*words, strict=True), align="left")
    alt = " ".join(
        f"{heading}. " + " ".join(f"{crowd.name}: {crowd.caption}." for crowd in groups)
        for heading, groups in rows.items()
    )
    x, y = Axis(kind="hidden", domain=(0, 2 * _WIDE + _AISLE)), Axis(kind="hidden", domain=(1.5 - _ROW * len(rows), 0))
    return Chart([*layers, headings, captions], x, y, alt, 350)


def _people(crowd: Crowd, left: float, top: float) -> list[Layer]:
    wronged = np.array(crowd.wronged(), dtype=bool)
    across, down = np.divmod(np.arange(len(wronged)), _DEEP)
    layers = (
        chart.dots(left + across[who], top - down[who], shape=crowd.shape, colour=colour, opacity=opacity)
        for who, colour, opacity in ((wronged, palette.MISS, 1), (~wronged, palette.MUTED, 0.35))
    )
    size = {"expr": "pow(min(width / 47, 12), 2)"}
    return [replace(layer, mark={**layer.mark, "size": size, "clip": False}) for layer in layers]


def shares_by_score(name: str, scores: Values, rates: Sequence[Rate], place: int, *, event: str) -> list[Layer]:
    """One group's percentages with their margins. `place` is 0 for the first group and 1 for the second."""
    colour, shape = REAL_LOOKS[place]
    shares, (low, high) = [100 * rate.share for rate in rates], 100 * np.array([rate.interval for rate in rates]).T
    tips = [f"{name}: {rate.cases:,} of {rate.total:,} {event}" for rate in rates]
    return [
        chart.rules(scores, low, y2=high, colour=colour, width=2, opacity=0.6),
        chart.dots(scores, shares, label=name, colour=colour, shape=shape, size=90, opacity=1, tip=tips),
    ]


def say_shares(name: str, rates: Sequence[Rate]) -> str:
    return f"{name}: {', '.join(f'{100 * rate.share:.0f}%' for rate in rates)}."
