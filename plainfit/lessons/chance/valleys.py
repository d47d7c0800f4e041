"""A ball rolling down a cost curve that has two valleys."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.chance import valleys
from mlcore.words import number
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving, trail
from plainfit.lessons.chance.controls import RESTARTS, START

DIARY = valleys.made_up_diary()
OTHER_STARTS = (75, 128, 178)
_LENGTHS = np.linspace(DIARY.lengths[0], DIARY.lengths[-1], 66)
_FAVOURITES = np.linspace(valleys.SHORTEST, valleys.LONGEST, 221)
_COSTS = DIARY.cost(_FAVOURITES)
DEEPEST = float(DIARY.roll(_FAVOURITES[_COSTS.argmin()]).final[0])


def show(page: Page) -> None:
    page.sidebar(START, RESTARTS)
    result = rolls(page.settings)
    player = Player(page, [f"Step {step}" for step in range(len(result.places))], seconds=5, replay=True)
    player.row(2, _fit(result), _landscape(result))
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        player.controls()
    with right:
        page.try_this({"Start at 125": {START: 125, RESTARTS: False}, "More balls": {RESTARTS: True}})
    page.takeaway(*result.takeaway())
    page.explain(
        "This viewer likes a short comedy and loves an epic. The model is allowed just one favourite length. The "
        "ball is its guess, and rolls towards smaller misses. That is the third pillar, **optimisation**.",
        "A dip that is not the deepest is a [[local minimum]]. From inside, it feels just like the best answer. "
        "Even the deeper valley is above zero: there is noise, and one hump cannot fit two.",
    )


def minutes(length: float) -> str:
    return f"{length:.0f} minutes"


@dataclass(frozen=True)
class Rolls:
    """Where each ball is at each step, (steps + 1, balls). Yours is the first."""

    places: Floats

    @property
    def costs(self) -> Floats:
        return DIARY.cost(self.places)

    @property
    def kept(self) -> Floats:
        """At each step, the place of the lowest ball."""
        return self.places[np.arange(len(self.places)), self.costs.argmin(axis=1)]

    @property
    def stuck(self) -> bool:
        return bool(abs(self.places[-1, 0] - DEEPEST) > 1)

    def takeaway(self) -> tuple[str, str]:
        end = minutes(self.places[-1, 0])
        if not self.stuck:
            return f"The ball stops at {end}, in the deeper valley.", "It was lucky in where it started."
        if self.places.shape[1] > 1:
            return (
                f"Your ball sticks at {end}, but another finds the deeper valley at {minutes(self.kept[-1])}.",
                "Trying several starts helps, and guarantees nothing.",
            )
        return (
            f"The ball stops at {end}, in the wrong valley.",
            f"Every small step from there is uphill, so it never finds the better answer at {minutes(DEEPEST)}.",
        )


@lru_cache(maxsize=128)
def _path(start: int) -> Floats:
    return DIARY.roll(start).parameters[:, 0]


def rolls(settings: Settings) -> Rolls:
    starts = (settings[START], *(OTHER_STARTS if settings[RESTARTS] else ()))
    places = np.column_stack([_path(start) for start in starts])
    still_rolling = int((np.abs(places - places[-1]).max(axis=1) > 0.02).sum())
    return Rolls(places[: still_rolling + 2])


def _landscape(result: Rolls) -> Chart:
    places, costs = result.places, result.costs
    ball = chart.dots(places[:, :1], costs[:, :1], label="Your ball", colour=palette.MODEL, size=300, opacity=1)
    layers = [
        chart.line(_FAVOURITES, _COSTS, label="Every possible model", colour=palette.MUTED, width=2),
        trail(chart.dots(places[:, 0], costs[:, 0], colour=palette.MODEL, size=25)),
        moving(ball.styled(yOffset=-9)),
    ]
    if places.shape[1] > 1:
        others = chart.dots(places[:, 1:], costs[:, 1:], label="Others", shape="ring", size=220, opacity=1)
        layers.append(moving(others.styled(color=palette.MODEL, yOffset=-9)))
    x = Axis("The model's favourite length (minutes)", domain=(valleys.SHORTEST - 5, valleys.LONGEST + 5))
    y = Axis("How wrong (squared miss)", domain=(0, 1.12 * _COSTS.max()))
    return Chart(layers, x, y, " ".join(["A curve with a shallow valley and a deep one.", *result.takeaway()]), 280)


def _fit(result: Rolls) -> Chart:
    label = "The lowest ball's model" if result.places.shape[1] > 1 else "The model"
    layers = [
        chart.dots(DIARY.lengths, DIARY.ratings, label="Made-up ratings"),
        moving(chart.line(_LENGTHS, valleys.predict(_LENGTHS, result.kept), label=label)),
    ]
    x, y = (
        Axis("Length of the film (minutes)", domain=(_LENGTHS[0] - 3, _LENGTHS[-1] + 3)),
        Axis("Rating", domain=(0, 100)),
    )
    alt = f"One viewer's ratings have two humps. The model has one, which ends at {minutes(result.kept[-1])}."
    return Chart(layers, x, y, alt, 280)


def cost_at(place: float) -> str:
    return number(float(DIARY.cost(place)))
