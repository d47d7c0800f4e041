"""A made-up job market whose truth is known, and a model that learns whom to hire from its records.

There are two groups, Circles and Triangles, and half of each could do the job. A Circle's ability shows mostly in the
exam and a Triangle's mostly in work experience, equally clearly. A postcode says nothing about ability.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.rates import Outcomes

COLUMNS = ("exam", "experience", "group", "postcode")
APPLICANTS = 20_000
FAIR_SHARE = 0.5
MIXED_TOWN = 0.5  # the giveaway at which a postcode says nothing about the group
# How far the able are ahead, in standard deviations, on their group's clearer clue and on its fainter one.
_EFFECT_SIZES = np.array([1.7, 0.7])


@dataclass(frozen=True)
class World:
    """What goes into the records."""

    records: int
    triangles: float = FAIR_SHARE  # their share of the records
    marked_down: float = 0.0  # the share of able Triangles recorded as not able
    giveaway: float = MIXED_TOWN  # the share of people who live on their own group's side of town
    seed: int = 0

    def repaired(self, *, sample: bool = True, labels: bool = True) -> "World":
        return replace(
            self, triangles=FAIR_SHARE if sample else self.triangles, marked_down=0.0 if labels else self.marked_down
        )

    @property
    def triangle_records(self) -> int:
        return round(self.records * self.triangles)

    @property
    def missing_records(self) -> int:
        """How many Triangles short of a fair share the records are."""
        return self.repaired().triangle_records - self.triangle_records


@dataclass(frozen=True)
class People:
    inputs: Floats  # (people, COLUMNS); group is 1 for a Triangle, and postcode is 1 on the Triangles' side of town
    triangle: Mask
    able: Mask


@dataclass(frozen=True)
class Hiring:
    """What a model learned, and how its decisions compare with the truth. A yes is a job offer."""

    weights: dict[str, float]
    circles: Outcomes
    triangles: Outcomes
    wrong_records: int  # able Triangles whom it was taught to see as not able

    @property
    def accuracy(self) -> float:
        return (self.circles.accuracy.cases + self.triangles.accuracy.cases) / APPLICANTS

    @property
    def turned_away(self) -> tuple[int, int]:
        """Of 100 able Circles and of 100 able Triangles."""
        return round(100 * self.circles.miss_rate.share), round(100 * self.triangles.miss_rate.share)

    @property
    def gap(self) -> int:
        """How many more able Triangles than able Circles are turned away, in 100 of each."""
        return self.turned_away[1] - self.turned_away[0]


def _people(triangle: Mask, able: Mask, noise: Floats, at_home: Mask) -> People:
    inputs = np.empty((len(COLUMNS), len(able)))
    # Each clue has the same average and spread in both groups, so only the postcode can give the group away.
    for row, effect in enumerate(_EFFECT_SIZES):
        clue = effect * (able - 0.5) + np.sqrt(1 - effect**2 / 4) * noise[row]
        np.copyto(inputs[row], clue, where=~triangle)
        np.copyto(inputs[1 - row], clue, where=triangle)
    inputs[2], inputs[3] = triangle, triangle == at_home
    return People(inputs.T, triangle, able)


@lru_cache(maxsize=1)  # several models in a row learn from the same records
def past_staff(world: World) -> tuple[People, Mask]:
    """The people in the records, and whether each was recorded as able."""
    rng, size = np.random.default_rng([world.seed, 1]), world.records
    triangle, able = np.arange(size) < world.triangle_records, np.arange(size) % 2 == 0
    at_home, marked = rng.random(size) < world.giveaway, rng.random(size) < world.marked_down
    return _people(triangle, able, rng.standard_normal((2, size)), at_home), able & ~(triangle & marked)


def applicants(giveaway: float) -> People:
    """New people. Every Circle has a Triangle twin with the same ability and noise, so the pool favours neither."""
    rng, pairs = np.random.default_rng(0), APPLICANTS // 2
    noise, at_home = rng.standard_normal((2, pairs)), rng.random(pairs) < giveaway
    places = np.arange(APPLICANTS)
    return _people(places >= pairs, places % 2 == 0, np.tile(noise, 2), np.tile(at_home, 2))


def hire(world: World, pool: People, *, hidden: tuple[str, ...] = (), quota: bool = False) -> Hiring:
    """Fit a points score to the records by least squares, and offer jobs to the better-scoring half of `pool`.

    The model is not shown the `hidden` columns. With `quota`, the better half of each group gets the offers.
    """
    staff, recorded = past_staff(world)
    shown = np.array([name not in hidden for name in COLUMNS])
    weights = np.zeros(len(COLUMNS))
    weights[shown] = fit_linear(staff.inputs[:, shown] if hidden else staff.inputs, recorded.astype(float)).weights
    scores = pool.inputs @ weights
    groups = (~pool.triangle, pool.triangle)
    bars = [np.median(scores[group]) for group in groups] if quota else [np.median(scores)] * 2
    circles, triangles = (
        Outcomes.of(scores[group] > bar, pool.able[group]) for group, bar in zip(groups, bars, strict=True)
    )
    wrong_records = int(np.count_nonzero(staff.able & ~recorded))
    return Hiring(dict(zip(COLUMNS, weights.tolist(), strict=True)), circles, triangles, wrong_records)
