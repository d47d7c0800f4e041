"""The made-up firm and the real COMPAS counts at given settings, and what can truthfully be said about them."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from mlcore.stats.rates import Outcomes, Rate
from mlcore.teaching.bias import hiring
from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.teaching.bias.risk_scores import ScoreCounts
from mlcore.words import fixed, percent
from plainfit import datasets
from plainfit.kit.lesson import Settings
from plainfit.lessons.bias.controls import (
    FIRST,
    GIVEAWAY,
    MARKED_DOWN,
    RECORDS,
    SECOND,
    SHIFT,
    SHUFFLE,
    THRESHOLD,
    TRIANGLES,
)

SLIGHT = 3  # in 100: a gap or a change this small is not worth a claim
HIDDEN = {"hide": ("group",), "blind": ("group", "postcode")}
ALIKE = "The two groups fare about alike."
LUCK = "A gap like that can come from the luck of the draw."
SMALL = 100  # people
CLOSE, APART, UNCLEAR = "close", "apart", "too few to tell"
_applicants = lru_cache(maxsize=11)(hiring.applicants)


def world(settings: Settings) -> World:
    triangles, marked_down, giveaway = (settings[control] / 100 for control in (TRIANGLES, MARKED_DOWN, GIVEAWAY))
    return World(settings[RECORDS], triangles, marked_down, giveaway, settings[SHUFFLE])


@lru_cache(maxsize=2048)
def outcome(past: World, remedy: str) -> Hiring:
    """`remedy` is an option of REMEDY or of COLUMNS."""
    past = past.repaired(sample=remedy in ("gather", "both"), labels=remedy in ("recheck", "both"))
    return hiring.hire(past, _applicants(past.giveaway), hidden=HIDDEN.get(remedy, ()), quota=remedy == "quota")


def points(result: Hiring, column: str) -> str:
    """A weight, on a scale where being recorded as able is worth 100."""
    whole = round(100 * result.weights[column])
    return f"{'+' * (whole > 0)}{fixed(whole, 0)} point{'s' * (abs(whole) != 1)}"


def gap(result: Hiring) -> str:
    return f"{abs(result.gap)} in 100{' the other way' * (result.gap < 0)}"


def change(before: Hiring, after: Hiring) -> str:
    return f"stays at {gap(before)}" if before.gap == after.gap else f"goes from {gap(before)} to {gap(after)}"


def faults(past: World, result: Hiring) -> list[str]:
    """Those that are really in the records: a few Triangles can all escape being marked down."""
    present = {"marked Triangles down": result.wrong_records, "left Triangles out": past.missing_records}
    return [fault for fault, cases in present.items() if cases]


def may_be_luck(past: World, columns: str) -> bool:
    """Whether the same draw, with fair records, opens a gap at least half as wide."""
    return outcome(past, columns).gap <= 2 * abs(outcome(past.repaired(), columns).gap)


@cache
def counts(name: str) -> ScoreCounts:
    rows = [row for row in datasets.rows("compas_counts") if row["race"] == name]
    columns = ("decile_score", "people", "rearrested")
    return ScoreCounts(*(np.array([int(row[column]) for row in rows]) for column in columns))


@dataclass(frozen=True)
class Group:
    name: str
    threshold: int

    @property
    def outcomes(self) -> Outcomes:
        return counts(self.name).at(self.threshold)


def chosen(settings: Settings, *, shifted: bool = False) -> tuple[Group, Group]:
    threshold = settings[THRESHOLD]
    moved = min(max(threshold + settings[SHIFT] * shifted, THRESHOLD.low), THRESHOLD.high)
    return Group(FIRST.options[settings[FIRST]], moved), Group(SECOND.options[settings[SECOND]], threshold)


def likely_range(rate: Rate) -> str:
    return " to ".join(map(percent, rate.interval))


def compared(first: Rate, second: Rate) -> str:
    """Close is within 5 in 100 and within a fifth of the larger. Anything else must be more than chance."""
    low, high = sorted((first.share, second.share))
    if high - low <= min(0.05, high / 5):
        return CLOSE if min(first.total, second.total) >= SMALL else UNCLEAR
    return APART if first.differs_from(second) else UNCLEAR
