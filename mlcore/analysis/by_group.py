"""The sections on how predictions treat each group, for Plainfit's own models and for anyone else's."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mlcore.analysis.blocks import Block, Grid, Offer, Picture, Section, Text
from mlcore.analysis.group_plots import MOST_ROWS_DRAWN, Calibration, Interval, Intervals, Mistakes
from mlcore.checks.fairness import gap_sentence
from mlcore.checks.findings import Remedy
from mlcore.checks.group_gaps import Gaps
from mlcore.checks.group_rates import FOUR_FIFTHS, FOUR_FIFTHS_NOTE, GroupRates, rates_under, share, with_margin
from mlcore.checks.groups import ENOUGH_ROWS, Grouping
from mlcore.models.model import Scored
from mlcore.stats.margin import Margin
from mlcore.stats.rates import Rate
from mlcore.table import Column
from mlcore.words import PER_CENT, listing, percent

HEADINGS = {"selected": "Selected", "false_alarms": "False alarms", "missed": "Misses", "flags_right": "Flags right"}
_MARGINS = "In brackets is the 95% margin."
_MOST_BANDS = 10


def mistakes_picture(rates: GroupRates) -> Mistakes:
    assert rates.outcome
    event, shown = rates.outcome.labels[1], rates.pair[: len(rates.grouping)]
    event = rates.outcome.name if event.lower() in ("yes", "true", "1") else event
    kinds = {
        "false_alarms": f"False alarms: not {event[:22]}, yet flagged",
        "missed": f"Misses: {event[:22]}, yet not flagged",
    }
    return Mistakes(
        {kind: {rates.grouping.named(each): rates.rates[key][each] for each in shown} for key, kind in kinds.items()}
    )


def calibration_picture(rates: GroupRates, score: Column, promised: float | None) -> Calibration:
    assert rates.outcome
    shown = rates.pair[: len(rates.grouping)]
    smaller = min(rates.grouping.sizes[group] for group in shown)
    starts, counts = rates.strata(int(np.clip(smaller // 20, 3, _MOST_BANDS)))
    bands = np.searchsorted(starts[1:], rates.scores, "right")
    middles = (np.bincount(bands, rates.scores) / np.bincount(bands)).tolist()
    found = {
        rates.grouping.named(group): {
            middle: Rate(yes, no + yes, rates.rates["base_rate"][group].design_effect)
            for middle, (no, yes) in zip(middles, counts[group].tolist(), strict=True)
            if no + yes
        }
        for group in shown
    }
    return Calibration(score, f"{rates.outcome.name}: {rates.outcome.labels[1]}", found, rates.cutoff, promised)


def selection_picture(rates: GroupRates) -> Intervals:
    selected, clear, named = rates.rates["selected"], rates.clear("selected"), rates.grouping.named
    drawn = rates.grouping.shown(MOST_ROWS_DRAWN, clear)
    rows = [
        Interval(
            named(at),
            share(selected[at]),
            Margin(*(100 * each for each in (selected[at].share, *selected[at].interval))),
        )
        for at in drawn
    ]
    top = selected[rates.ratios[0].highest].share if rates.ratios and len(rows) > 1 else None
    return Intervals(
        "Share selected", PER_CENT, rows, (100 * FOUR_FIFTHS * top, "Four-fifths of the highest") if top else None
    )


def _opening(grouping: Grouping, group: int) -> list[str]:
    rows = grouping.sizes[group]
    return [grouping.labels[group], f"{rows:,}{' (too few)' * (rows < ENOUGH_ROWS)}"]


def rates_table(rates: GroupRates) -> list[Block]:
    rows = [
        [*_opening(rates.grouping, group), *(with_margin(rates.rates[key][group]) for key in HEADINGS)]
        for group in rates.grouping.listed
    ]
    key = (
        "Selected: flagged, out of everyone. False alarms: flagged, out of those it did not happen to. Misses: not "
        f"flagged, out of those it did happen to. Flags right: it happened, out of those flagged. {_MARGINS}"
    )
    return [Grid("", [rates.grouping.name, "Rows", *HEADINGS.values()], rows, numeric=range(1, 6)), Text(key, "small")]


def ratios_table(rates: GroupRates) -> list[Block]:
    if not rates.ratios or not rates.ratios_spared:
        return []
    rows = [
        [
            *_opening(rates.grouping, at),
            with_margin(rates.rates["selected"][at]),
            *(each[at].words for each in (rates.ratios, rates.ratios_spared)),
        ]
        for at in rates.grouping.listed
    ]
    header = [rates.grouping.name, "Rows", "Selected", "Ratio", "Ratio, not selected"]
    key = (
        "Each ratio is to the group with the highest rate, passing over very small groups. The rule of thumb is about "
        f"the good outcome, so where being selected is bad news, read the last column. {_MARGINS}"
    )
    return [Grid("", header, rows, numeric=range(1, 5)), Text(key, "small")]


def _luck(rates: GroupRates, *keys: str) -> Text:
    if clear := [key for key in keys if rates.pair[1] in rates.clear(key) or (len(keys) == 1 and rates.clear(key))]:
        which = f" in {listing(HEADINGS[key].lower() for key in clear)}" if len(keys) > 1 else ""
        return Text("", "plain", f"The {f'gaps{which} are' if len(clear) > 1 else f'gap{which} is'} more than luck.")
    if any(gap.excludes_zero for (key, _), gap in rates.gaps.items() if key in keys):
        return Text("Any gap is small, or could be luck among this many comparisons.", "plain", "No clear gap.")
    return Text("The margins show how large a gap could have gone unseen.", "plain", "No clear gap.")


def mistakes(rates: GroupRates) -> Section:
    lead = [Text(rates.on_mistakes, "takeaway"), _luck(rates, "false_alarms", "missed")]
    return Section("Who bears the mistakes", lead, Picture(lambda: mistakes_picture(rates)), rates_table(rates))


def meaning(rates: GroupRates, score: Column, promised: float | None) -> Section:
    return Section(
        "Does a score mean the same for each group?",
        [Text(rates.on_meaning), _luck(rates, "meaning")],
        Picture(lambda: calibration_picture(rates, score, promised)),
        [Text(rates.on_trade_off, "plain", "Can every rate be equal?")],
    )


def selection(rates: GroupRates) -> Section:
    lead = [
        Text(rates.on_selection, "plain" if rates.outcome else "takeaway"),
        _luck(rates, "selected"),
        Text(FOUR_FIFTHS_NOTE),
    ]
    return Section("Who is selected", lead, Picture(lambda: selection_picture(rates)), ratios_table(rates))


def of_chances(scored: Scored, name: str, stand_in: str) -> list[Section]:
    """For one of Plainfit's own models, on rows that it had not seen."""
    rates = rates_under(scored, name)
    if len(rates.grouping) < 2:
        return [Section(f"By {name}", [Text("There is only one group among the rows that it was scored on.")])]
    if (flagged := scored.predicted >= rates.cutoff).all() or not flagged.any():
        return [_all_treated_alike(scored, name, rates.cutoff, stand_in)]
    first, chance = mistakes(rates), Column("Chance given", "number", scored.predicted)
    rule = Text(f"On rows it had not seen, flagging a chance of {percent(rates.cutoff)} or more.", "small")
    first = replace(first, title=f"By {name}", lead=[*first.lead, Text(stand_in), rule], choice="cutoff")
    return [first, meaning(rates, chance, 1), selection(rates)]


def _all_treated_alike(scored: Scored, name: str, cutoff: float, stand_in: str) -> Section:
    """Every group's rates are then the same, which must not be read as evenness."""
    who = "everyone" if scored.predicted[0] >= cutoff else "nobody"
    lead: list[Block] = [
        Text(f"A cut-off of {percent(cutoff)} flags {who}, so it cannot show which group bears the mistakes.", "info")
    ]
    usual = round(float(scored.actual.mean()), 2) or round(float(scored.actual.mean()), 3)
    if scored.predicted.min() < usual <= scored.predicted.max() and usual:
        lead.append(Offer(Remedy(f"Flag a chance of {100 * usual:g}% or more, the overall rate", {"cutoff": usual})))
    return Section(f"By {name}", [*lead, Text(stand_in)], choice="cutoff")


def of_amounts(scored: Scored, gaps: Gaps, misses: Mapping[str, str], stand_in: str) -> Section:
    """`misses` says how far off the model is for each group. With the group as an input, that is always not at all."""
    grouping, name = gaps.grouping, gaps.grouping.name
    outside = name not in scored.request.x
    rows = [
        [
            *_opening(grouping, group),
            f"{gaps.scale.with_span(gaps.of[group])}; {gaps.reading(group)}".rstrip("; ") if group else "the reference",
            *[misses.get(grouping.labels[group], "")] * outside,
        ]
        for group in grouping.listed
    ]
    header = [name, "Rows", "Gap among alike rows", *["Real amounts, on average"] * outside]
    understate = " Average misses understate a gap, because the inputs soak up part of it." * outside
    lead, words = gaps.verdict
    return Section(
        f"By {name}",
        [Text(gap_sentence(scored, gaps), "takeaway"), Text(words, "plain", lead), Text(stand_in)],
        None,
        [Grid("", header, rows, numeric=[1]), Text(_MARGINS + understate, "small")],
    )
