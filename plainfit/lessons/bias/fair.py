"""Two kinds of fair, and why no score can have both."""

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.risk_scores import forced_outcomes
from mlcore.words import PER_CENT, percent
from plainfit.kit import chart, text, vega
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.controls import Changes
from plainfit.kit.page import Page
from plainfit.kit.rates import REAL_LOOKS, say_shares, shares_by_score
from plainfit.lessons.bias import results
from plainfit.lessons.bias.controls import FIRST, SECOND, SHIFT, THRESHOLD
from plainfit.lessons.bias.pictures import lead_to_your_data, warn_of_small
from plainfit.lessons.bias.results import APART, CLOSE, UNCLEAR, Group

_SIGNS = {results.CLOSE: "✓\u00a0close", results.APART: "✕\u00a0apart", results.UNCLEAR: "?\u00a0too few"}
_EVENED: Changes = {FIRST: FIRST.default, SECOND: SECOND.default, THRESHOLD: 5, SHIFT: 2}
_SUPPOSED = 0.6  # for the worked example: the share of re-arrests caught, and of labels that are right


def show(page: Page) -> None:
    page.sidebar(THRESHOLD, SHIFT, FIRST, SECOND)
    first, second = results.chosen(page.settings, shifted=True)
    one, other = first.outcomes, second.outcomes

    def side_by_side(name: str, *rates: Rate) -> list[str]:
        return [name, *(percent(rate.share) for rate in rates), _SIGNS[results.compared(*rates)]]

    with vega.row(2, _calibration(first, second)):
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
        if not warn_of_small((first, second)):
            page.try_this(
                {"One line for all": {SHIFT: 0}} if page.settings[SHIFT] else {"Even out the mistakes": _EVENED}
            )
    page.takeaway(*on_fairness(first, second))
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
    lead_to_your_data(page)


def _worked_example(*groups: Group) -> None:
    forced = [
        forced_outcomes(group.outcomes.base_rate.share, sensitivity=_SUPPOSED, precision=_SUPPOSED) for group in groups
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


def _calibration(first: Group, second: Group) -> Chart:
    layers: list[Layer] = []
    alt = "The share re-arrested at each score, lowest first."
    for place, (group, side) in enumerate(((first, -0.1), (second, 0.1))):
        counts = results.counts(group.name)
        layers += [
            chart.rules([group.threshold - 0.5 + side / 2], colour=REAL_LOOKS[place][0], dashed=True, width=2),
            *shares_by_score(group.name, counts.scores + side, counts.calibration(), place, event="re-arrested"),
        ]
        alt += f" {say_shares(group.name, counts.calibration())}"
    lower, higher = sorted((first.threshold - 0.5, second.threshold - 0.5))
    if higher < 8:
        layers.append(chart.labels([higher], [95], ["higher risk →"], align="left", dx=8))
    else:
        layers.append(chart.labels([lower], [95], ["← lower risk"], align="right", dx=-8))
    x_axis = Axis("COMPAS score", domain=(0.4, 10.6), ticks=range(1, 11))
    return Chart(layers, x_axis, Axis("Re-arrested within two years", PER_CENT, (-2, 102)), alt, 330)


def on_fairness(first: Group, second: Group) -> tuple[str, str]:
    if first.name == second.name:
        return "Both groups are the same.", "Choose two different groups to compare."
    one, other = first.outcomes, second.outcomes
    right, alarms = (
        results.compared(one.precision, other.precision),
        results.compared(one.false_alarm_rate, other.false_alarm_rate),
    )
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
