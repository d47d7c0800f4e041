"""What several parts draw: gaps between groups, weights, and mistakes as crowds of people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.words import listing
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.pairs import Side, pairs
from plainfit.kit.text import Figure
from plainfit.lessons.bias import results
from plainfit.lessons.bias.results import Group

LOOKS = tuple(zip(palette.GROUPS, palette.GROUP_SHAPES, strict=True))
MADE_UP = dict(zip(("Circles", "Triangles"), LOOKS[:2], strict=True))
TURNED_AWAY = "Able people turned away"
INPUTS = {
    "group": "Being a Triangle",
    "postcode": "An east postcode",
    "exam": "A good exam",
    "experience": "Good experience",
}
PERSON = "M0-1.25a.45.45 0 1 0 .001 0ZM-.7 1.2V.4a.7.7 0 0 1 1.4 0v.8Z"
_DEEP, _WIDE, _AISLE = 5, 20, 2  # a crowd is 5 by 20, filled column by column so that it reads like a bar
_ROW = 10.2  # the height of a heading, a caption and a crowd, in people


def gaps(past: World, options: Mapping[str, str], *, chosen: str | None = None) -> Chart:
    turned_away = zip(*(results.outcome(past, option).turned_away for option in options), strict=True)
    circles, triangles = (Side(name, values, *MADE_UP[name]) for name, values in zip(MADE_UP, turned_away, strict=True))
    return pairs(list(options.values()), circles, triangles, title=TURNED_AWAY, chosen=chosen, height=330)


def weight(result: Hiring, column: str, columns: str) -> Figure:
    if column in results.HIDDEN.get(columns, ()):
        return Figure(INPUTS[column], "–", "not shown to it")
    return Figure(INPUTS[column], results.points(result, column), learned=True)


def warn_of_small(groups: tuple[Group, Group]) -> bool:
    small = {group.name: group.outcomes for group in groups if group.outcomes.total < results.SMALL}
    if small:
        sizes = listing(f"{outcomes.total} {name}" for name, outcomes in small.items())
        ranges = listing(results.likely_range(outcomes.false_alarm_rate) for outcomes in small.values())
        text.warning(f"Only {sizes} defendants.", f"Their false alarms could be anywhere from {ranges}.")
    return bool(small)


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
            layers.append(_people(crowd, left + 0.5, top - 4))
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


def _people(crowd: Crowd, left: float, top: float) -> Layer:
    wronged = crowd.wronged()
    across, down = np.divmod(np.arange(len(wronged)), _DEEP)
    layer = chart.dots(left + across, top - down, shape=crowd.shape)

    def when_wronged(value: object, otherwise: object) -> dict[str, object]:
        return {"condition": {"test": "datum.wronged", "value": value}, "value": otherwise}

    return replace(
        layer,
        mark={**layer.mark, "size": {"expr": "pow(min(width / 47, 12), 2)"}, "clip": False},
        data={**layer.data, "wronged": wronged},
        extra={"encoding": {"color": when_wronged(palette.MISS, palette.MUTED), "opacity": when_wronged(1, 0.35)}},
    )
