"""The satellite map, and what the model makes of it at given settings."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.lazy import cached_property
from mlcore.stats.neighbours import Tuning
from mlcore.stats.rates import Outcomes
from mlcore.teaching.land.ground import Grid
from mlcore.teaching.land.survey import Land, Survey, Vote
from plainfit import datasets
from plainfit.kit.lesson import Settings
from plainfit.lessons.land.controls import DISTANCE, LATITUDE, LONGITUDE, PLOTS, REGION, SHUFFLE, VOTES, WRONG, K

GRID = Grid(south=32.5, west=-119, rows=100, columns=120, step=0.05)


@cache
def land() -> Land:
    latitude, longitude, vegetated = datasets.numbers("land_cover", "latitude", "longitude", "vegetative")
    cells = GRID.cell(latitude, longitude)
    order = cells.argsort()
    return Land(GRID, cells[order], vegetated[order].astype(bool))


def _within(region: str) -> Mask:
    latitude, longitude = GRID.centre(land().cells)
    sides = {"north": latitude > 36, "south": latitude < 34, "east": longitude > -115, "west": longitude < -117}
    return sides.get(region, np.ones(len(latitude), dtype=bool))


def _reach(k: int) -> int:
    """How many neighbours to search for. One search serves every smaller K, but a short one is much quicker."""
    return next(most for most in (10, 30, K.high) if k <= most)


@dataclass(frozen=True)
class Plan:
    """Every setting but K and the chosen place, which can then move without a new search."""

    plots: int
    wrong: int
    region: str
    distance: str
    votes: str
    shuffle: int


class Study:
    """One survey and its results for every K, each worked out when first needed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.survey = Survey(
            land(),
            plan.plots,
            allowed=_within(plan.region),
            wrong=plan.wrong / 100,
            measure=plan.distance,
            weighted=plan.votes == "closer",
            seed=plan.shuffle,
        )
        self._maps = cache(self.survey.maps)
        self._tunings = cache(self.survey.tune)
        self.vote = lru_cache(K.high)(self.survey.vote)

    def predicted(self, k: int) -> Mask:
        return self._maps(_reach(k))[k - 1]

    def checked(self, k: int) -> Outcomes:
        return self.survey.check(self.predicted(k))

    def cross_validated(self, k: int) -> Outcomes:
        return Outcomes.of(self._tunings(_reach(k)).predictions[k - 1].astype(bool), self.survey.labels)

    @property
    def tuning(self) -> Tuning:
        return self._tunings(K.high)

    @cached_property
    def training(self) -> Floats:
        return self.survey.training_accuracy(K.high)

    @cached_property
    def far(self) -> Mask:
        return self.survey.far()

    def in_region(self, region: str) -> "Study":
        return _study(replace(self.plan, region=region))


_study = lru_cache(maxsize=48)(Study)


def study(settings: Settings) -> Study:
    return _study(
        Plan(settings[PLOTS], settings[WRONG], settings[REGION], settings[DISTANCE], settings[VOTES], settings[SHUFFLE])
    )


def chosen_cell(settings: Settings) -> int:
    return int(GRID.cell(settings[LATITUDE], settings[LONGITUDE]))


def vote(settings: Settings) -> Vote:
    return study(settings).vote(chosen_cell(settings), settings[K])


def cover(vegetated: bool) -> str:
    return "vegetated" if vegetated else "bare"
