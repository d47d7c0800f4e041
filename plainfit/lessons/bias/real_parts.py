"""The two screens about COMPAS, a risk score used in American courts."""

from typing import Any

import streamlit as st

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.risk_scores import forced_outcomes
from mlcore.words import listing, percent
from plainfit.kit import text, vega
from plainfit.kit.controls import Control
from plainfit.kit.page import Page
from plainfit.lessons.bias import charts, compas
from plainfit.lessons.bias.compas import Group
from plainfit.lessons.bias.controls import FIRST, SECOND, SHIFT, THRESHOLD

_SIGNS = {compas.CLOSE: "✓\u00a0close", compas.APART: "✕\u00a0apart", compas.UNCLEAR: "?\u00a0too few"}
_EVENED: dict[Control[Any], Any] = {FIRST: FIRST.default, SECOND: SECOND.default, THRESHOLD: 5, SHIFT: 2}
_SUPPOSED = 0.6  # for the worked example: the share of re-arrests caught, and of labels that are right


def _sidebar(page: Page, *controls: Control[Any]) -> None:
    for control in controls:
        page.choose(control)


def a_real_case(page: Page) -> None:
    _sidebar(page, THRESHOLD, FIRST, SECOND)
    groups = compas.chosen(page.settings)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.defendants(*groups))
    with right:
        text.say(
            "COMPAS scores defendants from 1 to 10 for the risk of a new crime. These are **real people** in Broward "
            "County, Florida, two years on."
        )
        text.notice(
            "info", "Re-arrest is not re-offence.", "It can also reflect where police look, and whom they stop."
        )
        if not _warn_of_small(groups):
            page.try_this({"Raise the line to 8": {THRESHOLD: 8}, "See a small group": {FIRST: "native-american"}})
    text.takeaway(*compas.on_false_alarms(*groups))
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


def _row(group: Group) -> list[str]:
    outcomes = group.outcomes
    rates = (outcomes.false_alarm_rate, outcomes.miss_rate, outcomes.precision)
    return [group.name, f"{outcomes.total:,}", *(f"{percent(r.share)} ({compas.likely_range(r)})" for r in rates)]


def _warn_of_small(groups: tuple[Group, Group]) -> bool:
    small = {group.name: group.outcomes for group in groups if group.outcomes.total < compas.SMALL}
    if small:
        sizes = listing(f"{outcomes.total} {name}" for name, outcomes in small.items())
        ranges = listing(compas.likely_range(outcomes.false_alarm_rate) for outcomes in small.values())
        text.warning(f"Only {sizes} defendants.", f"Their false alarms could be anywhere from {ranges}.")
    return bool(small)


def two_kinds_of_fair(page: Page) -> None:
    _sidebar(page, THRESHOLD, SHIFT, FIRST, SECOND)
    first, second = compas.chosen(page.settings, shifted=True)
    one, other = first.outcomes, second.outcomes

    def side_by_side(name: str, *rates: Rate) -> list[str]:
        return [name, *(percent(rate.share) for rate in rates), _SIGNS[compas.compared(*rates)]]

    left, right = st.columns(2)
    with left:
        vega.show(charts.calibration(first, second))
    with right:
        rows = [
            ["“Higher risk” starts at", str(first.threshold), str(second.threshold), ""],
            side_by_side("Re-arrested, overall", one.base_rate, other.base_rate),
            side_by_side("“Higher risk” was right", one.precision, other.precision),
            side_by_side("False alarms", one.false_alarm_rate, other.false_alarm_rate),
            side_by_side("Misses", one.miss_rate, other.miss_rate),
        ]
        text.table(("Real data", first.name, second.name, "Gap"), rows, numeric=(1, 2))
        if first.threshold != second.threshold and first.name != second.name:
            text.small("Two people with the same score can now get different labels because of their race.")
        else:
            text.small("“Right” means re-arrested, not proved guilty. Bars show the range left by chance.")
        if not _warn_of_small((first, second)):
            page.try_this(
                {"One line for all": {SHIFT: 0}} if page.settings[SHIFT] else {"Even out the mistakes": _EVENED}
            )
    text.takeaway(*compas.on_fairness(first, second))
    with page.detail():
        text.say(
            "**One kind of fair: a score means the same whoever gets it.** That is [[calibration]]. **Another: "
            "mistakes fall equally on both groups.** ProPublica objected that the mistakes were unequal. The maker "
            "replied, from the same data, that the score predicts equally well for black and white defendants.",
            f"**Why not have both?** Imagine a score that, in each group alike, catches {percent(_SUPPOSED)} of those "
            f"later re-arrested, and whose “higher risk” label is right {percent(_SUPPOSED)} of the time.",
        )
        _worked_example(first, second)
        text.say(
            "More re-arrests mean more right labels, which bring more wrong ones with them, and those land on fewer "
            "people. That is arithmetic, and better software cannot escape it while it raises any false alarms. "
            "Which kind of fair matters more is a question for law and policy."
        )


def _worked_example(*groups: Group) -> None:
    forced = [
        forced_outcomes(group.outcomes.base_rate.share, caught=_SUPPOSED, precision=_SUPPOSED) for group in groups
    ]
    rows: dict[str, list[object]] = {
        "Re-arrested, at the group's real rate": [each.base_rate.cases for each in forced],
        f"Rightly labelled: {percent(_SUPPOSED)} of those": [each.hits for each in forced],
        f"Wrongly labelled, if {percent(_SUPPOSED)} of labels are right": [each.false_alarms for each in forced],
        "Not re-arrested": [each.false_alarm_rate.total for each in forced],
        "So false alarms must be": [percent(each.false_alarm_rate.share) for each in forced],
    }
    header = (f"Of {forced[0].total:,} people", *(group.name for group in groups))
    text.table(header, ([name, *values] for name, values in rows.items()), numeric=(1, 2))


def end(page: Page) -> None:
    with page.detail():
        text.small(
            "Real data: counts of the 7,214 defendants in ProPublica's “Machine Bias” (2016), under its names for "
            "the groups. People followed for under two years count only if re-arrested, which raises the rates."
        )
    page.end(
        limits="One county, one period, and arrests rather than crimes. The counts do not say why re-arrest rates "
        "differ, or how judges would have done without the score. They say nothing about any one person.",
        ask="Which kind of fairness did you choose, what did you give up for it, and who bears the false alarms?",
    )
