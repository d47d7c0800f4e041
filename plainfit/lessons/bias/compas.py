"""COMPAS, a risk score used in American courts: whose mistakes are they?"""

from mlcore.stats.rates import Rate
from mlcore.words import percent
from plainfit.kit import text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.rates import Crowd, crowds
from plainfit.lessons.bias import results
from plainfit.lessons.bias.controls import FIRST, SECOND, THRESHOLD
from plainfit.lessons.bias.pictures import lead_to_your_data, warn_of_small
from plainfit.lessons.bias.results import APART, CLOSE, UNCLEAR, Group


def show(page: Page) -> None:
    page.sidebar(THRESHOLD, FIRST, SECOND)
    groups = results.chosen(page.settings)
    with vega.row((3, 2), _defendants(*groups)):
        text.say(
            "COMPAS scores defendants from 1 to 10 for the risk of a new crime. These are **real people** in Broward "
            "County, Florida, two years on."
        )
        text.notice(
            "info", "Re-arrest is not re-offence.", "It can also reflect where police look, and whom they stop."
        )
        if not warn_of_small(groups):
            page.try_this({"Raise the line to 8": {THRESHOLD: 8}, "See a small group": {FIRST: "native-american"}})
    page.takeaway(*on_false_alarms(*groups))
    with page.detail():
        text.say(
            "A [[false alarm|false positive]] can cost someone their liberty. A [[miss|false negative]] can put "
            "someone else in harm's way. Raising the [[threshold]] trades the first for the second, and people choose "
            "where it goes. ProPublica reports that race is not among the questions behind the score.",
            "**Unlike the made-up firm, this has no column of truth.** Some crimes lead to no arrest, and some arrests "
            "to no conviction. If one group is policed more closely, the same conduct shows up as more re-arrests. "
            "These counts cannot say how much that happened.",
        )
        everyone = (Group(name, groups[0].threshold) for name in FIRST.options.values())
        text.table(
            ("Group", "People", "False alarms", "Misses", "“Higher risk” was right"),
            (_row(group) for group in everyone),
            numeric=(1, 2, 3, 4),
        )
        text.small(
            "In brackets is the range that chance alone leaves open (95%). In the picture, a crowd of over 100 people "
            "is scaled to 100, and a smaller one is drawn person by person."
        )
    lead_to_your_data(page)


def _row(group: Group) -> list[str]:
    outcomes = group.outcomes
    rates = (outcomes.false_alarm_rate, outcomes.miss_rate, outcomes.precision)
    return [group.name, f"{outcomes.total:,}", *(f"{percent(r.share)} ({results.likely_range(r)})" for r in rates)]


def _defendants(first: Group, second: Group) -> Chart:
    def row(*rates: Rate) -> list[Crowd]:
        return [
            Crowd(group.name, f"{precisely(rate)}: {rate.cases:,} of {rate.total:,}", rate)
            for group, rate in zip((first, second), rates, strict=True)
        ]

    one, other = first.outcomes, second.outcomes
    return crowds(
        {
            "Not re-arrested, yet rated higher risk (false alarms)": row(one.false_alarm_rate, other.false_alarm_rate),
            "Re-arrested, yet rated lower risk (misses)": row(one.miss_rate, other.miss_rate),
        },
        wrong="Rating and outcome disagree",
        right="They agree",
    )


def precisely(rate: Rate) -> str:
    """With the two decimals that ProPublica published, where there are enough people to bear them."""
    return percent(rate.share, 2 if rate.total >= 900 else 0)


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
    alarms, misses = (
        results.compared(one.false_alarm_rate, other.false_alarm_rate),
        results.compared(one.miss_rate, other.miss_rate),
    )
    if alarms == UNCLEAR:
        return lead, "These are too few people to tell whether the groups really differ."
    if alarms == CLOSE:
        return lead, "Those rates are close."
    more_alarms = one.false_alarm_rate.share > other.false_alarm_rate.share
    if misses == APART and more_alarms != (one.miss_rate.share > other.miss_rate.share):
        return lead, "The misses lean the other way."
    return lead, "That gap is wider than chance."
