"""The real COMPAS counts at given settings, and what can truthfully be said about them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mlcore.stats.rates import Outcomes, Rate
from mlcore.teaching.bias.risk_scores import ScoreCounts
from mlcore.words import percent
from plainfit import datasets
from plainfit.kit.lesson import Settings
from plainfit.lessons.bias.controls import FIRST, SECOND, SHIFT, THRESHOLD

SMALL = 100  # people
CLOSE, APART, UNCLEAR = "close", "apart", "too few to tell"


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


def precisely(rate: Rate) -> str:
    """With the two decimals that ProPublica published, where there are enough people to bear them."""
    return percent(rate.share, 2 if rate.total >= 900 else 0)


def likely_range(rate: Rate) -> str:
    return " to ".join(map(percent, rate.interval))


def compared(first: Rate, second: Rate) -> str:
    """Close is within 5 in 100 and within a fifth of the larger. Anything else must be more than chance."""
    low, high = sorted((first.share, second.share))
    if high - low <= min(0.05, high / 5):
        return CLOSE if min(first.total, second.total) >= SMALL else UNCLEAR
    return APART if first.differs_from(second) else UNCLEAR


def on_false_alarms(first: Group, second: Group) -> tuple[str, str]:
    one, other = first.outcomes, second.outcomes
    lead = (
        f"Of those not re-arrested, {percent(one.false_alarm_rate.share)} of {first.name} defendants had been rated "
        f"higher risk, and {percent(other.false_alarm_rate.share)} of {second.name} defendants."
    )
    if first.name == second.name:
        return lead, "Choose two different groups to compare."
    if first.threshold == THRESHOLD.low:
        return lead, "With the line this low, everyone is."
    alarms, misses = compared(one.false_alarm_rate, other.false_alarm_rate), compared(one.miss_rate, other.miss_rate)
    if alarms == UNCLEAR:
        return lead, "These are too few people to tell whether the groups really differ."
    if alarms == CLOSE:
        return lead, "Those rates are close."
    more_alarms = one.false_alarm_rate.share > other.false_alarm_rate.share
    if misses == APART and more_alarms != (one.miss_rate.share > other.miss_rate.share):
        return lead, "The misses lean the other way."
    return lead, "That gap is wider than chance."


def on_fairness(first: Group, second: Group) -> tuple[str, str]:
    if first.name == second.name:
        return "Both groups are the same.", "Choose two different groups to compare."
    one, other = first.outcomes, second.outcomes
    right, alarms = compared(one.precision, other.precision), compared(one.false_alarm_rate, other.false_alarm_rate)
    label = {
        CLOSE: "“Higher risk” is right about equally often for both groups",
        APART: "“Higher risk” is right more often for one group",
        UNCLEAR: "There are too few people to compare how often “higher risk” is right",
    }[right]
    errors = {
        CLOSE: "false alarms fall about evenly",
        APART: "false alarms fall harder on one",
        UNCLEAR: "there are too few people to compare false alarms",
    }[alarms]
    lead = f"{label}, {'and' if right == alarms else 'but'} {errors}."
    if right == alarms == UNCLEAR:
        lead = "There are too few people to compare either kind of fairness."
    if not one.base_rate.differs_from(other.base_rate):
        return lead, "These counts do not show that the two groups' re-arrest rates differ."
    return lead, (
        f"While {percent(one.base_rate.share)} of one group and {percent(other.base_rate.share)} of the other are "
        "re-arrested, no score that raises false alarms can equalise right labels, false alarms and misses at once."
    )
