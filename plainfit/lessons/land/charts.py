"""The maps, and the charts that judge them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.teaching.land.survey import Vote
from mlcore.words import PER_CENT, percent
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.pairs import Side, pairs
from plainfit.lessons.land.controls import REGION, K
from plainfit.lessons.land.results import GRID, Study, land
from plainfit.lessons.land.wording import cover

USUAL_K = 5
_TOWNS = {
    "Los Angeles": (34.05, -118.24),
    "San Diego": (32.72, -117.16),
    "Las Vegas": (36.17, -115.14),
    "Death Valley": (36.46, -116.87),
    "Blythe": (33.61, -114.59),
}
_LATITUDES, _LONGITUDES = zip(*_TOWNS.values(), strict=True)
_GREEN, _SAND = palette.GROUPS[2], palette.GROUPS[1]
_BEARINGS = (
    chart.labels([-118.25], [32.62], ["Pacific"], fontStyle="italic"),
    chart.dots(_LONGITUDES, _LATITUDES, colour=palette.INK, shape="square", size=25, opacity=1),
    chart.labels(_LONGITUDES, _LATITUDES, list(_TOWNS), dy=-11, fontWeight=600),
)


@lru_cache(maxsize=256)  # a room mostly looks at the same few maps
def _strips(plots: bytes) -> Sequence[Floats]:
    return GRID.strips(land().cells, np.frombuffer(plots, dtype=bool))


def _shade(plots: Mask, colour: str, opacity: float, label: str = "") -> Layer:
    return chart.boxes(*_strips(plots.tobytes()), colour=colour, opacity=opacity, label=label)


def _cover(vegetated: Mask) -> list[Layer]:
    # The two differ in darkness as well as hue.
    return [_shade(vegetated, _GREEN, 0.42), _shade(~vegetated, _SAND, 0.16)]


def _known(plots: Ints, labels: Mask, size: float, **outline: object) -> list[Layer]:
    latitude, longitude = GRID.centre(land().cells[plots])
    kinds = (("Known: vegetated", labels, _GREEN, "triangle"), ("Known: bare", ~labels, _SAND, "circle"))
    layers = (
        chart.dots(longitude[these], latitude[these], label=label, colour=colour, shape=shape, size=size, opacity=1)
        for label, these, colour, shape in kinds
    )
    return [replace(layer, mark={**layer.mark, **outline}) for layer in layers]


def _map(layers: list[Layer], alt: str, height: int) -> Chart:
    east_west = Axis(kind="hidden", domain=(GRID.west, GRID.east))
    return Chart(layers, east_west, Axis(kind="hidden", domain=(GRID.south, GRID.north)), alt, height)


def voting_map(study: Study, k: int, cell: int, vote: Vote, *, show_far: bool = False) -> Chart:
    survey = study.survey
    voters = survey.known[vote.voters]
    (latitude, longitude), (north, east) = GRID.centre(np.array([cell])), GRID.centre(land().cells[voters])
    spokes = chart.rules(east, north, *(np.repeat(end, len(voters)) for end in (longitude, latitude)), opacity=0.6)
    here = chart.dots(
        longitude, latitude, label="Your plot", colour=palette.YOURS, shape="diamond", size=230, opacity=1
    )
    outline = {"stroke": palette.INK, "strokeWidth": 1.3}
    layers = [
        *_cover(study.predicted(k)),
        *([_shade(study.far, palette.MUTED, 0.5, "Far from any")] if show_far else []),
        *_known(survey.known, survey.labels, 30 if study.plan.plots <= 500 else 12),
        replace(spokes, mark={**spokes.mark, "color": palette.INK, "strokeWidth": 1}),
        *_known(voters, survey.labels[vote.voters], 90, **outline),
        *_BEARINGS,
        replace(here, mark={**here.mark, **outline}),
    ]
    alt = "Map of the known plots around Los Angeles and Las Vegas, over the model's predictions."
    return _map(layers, alt, 420)


def cover_map(vegetated: Mask, whose: str) -> Chart:
    green, sand = _cover(vegetated)
    layers = [replace(green, label=f"{whose}: vegetated"), replace(sand, label=cover(False)), *_BEARINGS]
    return _map(layers, f"{whose}: {percent(vegetated.mean())} of the map is vegetated.", 280)


def mistakes_map(study: Study, k: int) -> Chart:
    predicted, truth, checked = study.predicted(k), land().vegetated, study.checked(k)
    wrong = (predicted != truth) & study.survey.unvisited
    layers = [
        _shade(~wrong, palette.MUTED, 0.14),
        replace(_shade(wrong & predicted, palette.MISS, 0.9, "Wrong: really bare"), swatch="square"),
        _shade(wrong & truth, palette.DATA, 0.55, "really vegetated"),
        *_BEARINGS,
    ]
    return _map(layers, f"Where the model is wrong: {checked.false_alarms + checked.misses:,} plots.", 280)


def every_k(study: Study, k: int) -> Chart:
    ks, best = np.arange(1, K.high + 1), study.tuning.best_k
    training, hidden, majority = 100 * study.training, 100 * study.tuning.accuracy, 100 * study.survey.majority_share
    floor = min(50, 10 * (min(hidden.min(), training.min()) // 10) - 10)
    inward: dict[str, Any] = {"align": "left", "dx": 6} if k < 30 else {"align": "right", "dx": -6}
    layers = [
        chart.rules(y=[majority], label=f"Always “{cover(study.survey.majority)}”", dashed=True, width=2),
        chart.rules([USUAL_K], width=1),
        chart.rules([k], colour=palette.YOURS, width=2.5),
        chart.line(ks, training, label="Plots it learned from", colour=palette.DATA, width=2, dashed=True),
        chart.line(ks, hidden, label="Hidden plots", colour=palette.UNSEEN),
        chart.dots([best], [hidden[best - 1]], label=f"Best: K = {best}", colour=palette.INK, shape="ring", size=200),
        chart.labels([USUAL_K], [floor], [f"Usual default: {USUAL_K}"], align="left", dx=6, dy=-10),
        chart.labels([k], [floor], [f"Yours: {k}"], dy=-28, fontWeight=600, **inward),
    ]
    alt = f"Accuracy for every K. On hidden plots it peaks at K = {best}, with {percent(study.tuning.accuracy.max())}."
    x = Axis("Neighbours who vote (K)", domain=(0.93, K.high), kind="log", ticks=(1, 2, 5, 10, 20, 50, 100))
    return Chart(layers, x, Axis("Plots it gets right", PER_CENT, (floor, 102)), alt, 350)


def every_region(study: Study, k: int) -> Chart:
    studies = [study.in_region(region) for region in REGION.options]
    promised = [round(100 * each.cross_validated(k).accuracy.share) for each in studies]
    delivered = [round(100 * each.checked(k).accuracy.share) for each in studies]
    return pairs(
        list(REGION.options.values()),
        Side("On its own survey", promised, palette.DATA, "circle"),
        Side("On the rest of the map", delivered, palette.UNSEEN, "diamond"),
        title="Plots it gets right",
        chosen=REGION.options[study.plan.region],
        height=205,
    )
