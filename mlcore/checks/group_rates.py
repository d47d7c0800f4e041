"""Who gets flagged, who bears the mistakes, and whether a score means the same for each group.

This serves anyone's yes-or-no predictions: Plainfit's own, or a vendor's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.checks.findings import CannotRun, CannotTell, Finding
from mlcore.checks.group_gaps import FEWEST_TO_TEST, Scale, strength
from mlcore.checks.groups import Grouping
from mlcore.checks.pictures import Bars
from mlcore.lazy import cached_property
from mlcore.models.model import Scored
from mlcore.stats.gaps import holm
from mlcore.stats.margin import Margin
from mlcore.stats.rates import Rate, stratified_gap
from mlcore.table import Column
from mlcore.words import PER_CENT, fixed, listing, percent, quoted

EVEN = 0.5
FOUR_FIFTHS = 0.8
FOUR_FIFTHS_NOTE = (
    "In the US, a ratio under four-fifths (0.8) is a screening rule of thumb that prompts a closer look. It is not a "
    "legal finding, and a higher ratio clears nobody."
)
# Each rate, as the cells counted and the cells they are out of: all clear, false alarm, miss and hit.
_CELLS = {
    "selected": ([1, 3], [0, 1, 2, 3]),
    "false_alarms": ([1], [0, 1]),
    "missed": ([2], [2, 3]),
    "flags_right": ([3], [1, 3]),
    "base_rate": ([2, 3], [0, 1, 2, 3]),
}
MISTAKES = ("false_alarms", "missed")
_SMALL_GAP, _LARGE_GAP = 0.02, 0.15  # below one a gap is not worth a warning; the other must be ruled out to pass
_ROWS_FOR_YARDSTICK = 30
_STRATA = 40


def share(rate: Rate) -> str:
    return percent(rate.share, int(rate.total >= 200)) if rate.total else "nobody"


def with_margin(rate: Rate) -> str:
    if not rate.total:
        return "nobody"
    low, high = (100 * end for end in rate.interval)
    decimals = int(high - low < 3)
    return f"{share(rate)} ({low:.{decimals}f}–{high:.{decimals}f})"


def tally(cells: Ints, codes: Ints, groups: int, clients: Ints | None) -> dict[str, list[Rate]]:
    """Every rate for each group. `cells` is 2 × happened + flagged."""
    counts = np.bincount(4 * codes + cells, minlength=4 * groups).reshape(groups, 4)
    if clients is not None:
        pairs, places = np.unique(clients * groups + codes, return_inverse=True)
        owners, by_client = pairs % groups, np.bincount(4 * places + cells, minlength=4 * len(pairs)).reshape(-1, 4)
    rates = {}
    for key, (counted, among) in _CELLS.items():
        cases, totals, effects = counts[:, counted].sum(axis=1), counts[:, among].sum(axis=1), np.ones(groups)
        if clients is not None:
            shares, own = cases / np.maximum(totals, 1), by_client[:, among].sum(axis=1)
            spread = np.bincount(owners, (by_client[:, counted].sum(axis=1) - shares[owners] * own) ** 2, groups)
            alone, seen = cases * (1 - shares), np.bincount(owners, own > 0, groups)
            at_most = np.bincount(owners, own**2.0, groups) / np.maximum(totals, 1)  # if a client's rows all agree
            measured = spread / np.maximum(alone, 1e-9) * seen / np.maximum(seen - 1, 1)
            effects = np.maximum(np.where((alone > 0) & (seen > 1), measured, at_most), 1)
        rates[key] = list(map(Rate, cases.tolist(), totals.tolist(), effects.tolist()))
    return rates


@dataclass(frozen=True)
class Ratio:
    """A group's rate over that of the group with the highest."""

    group: int
    highest: int
    margin: Margin

    @property
    def words(self) -> str:
        if self.group == self.highest:
            return "the highest"
        return f"{fixed(self.margin.estimate)} ({fixed(self.margin.low)}–{fixed(self.margin.high)})"


class GroupRates:
    """`outcome` holds 0 and 1, and is None when nobody knows what happened. Arrays are for all rows, grouped or not."""

    def __init__(
        self, grouping: Grouping, scores: Floats, cutoff: float, outcome: Column | None, clients: Ints | None = None
    ) -> None:
        self.grouping, self.cutoff, self.outcome = grouping, cutoff, outcome
        self.scores = scores[grouping.known]
        self.happened: Mask = (
            np.zeros(len(self.scores), bool) if outcome is None else outcome.values[grouping.known] == 1
        )
        cells = 2 * self.happened.astype(np.intp) + (self.scores >= cutoff)
        self.rates = tally(cells, grouping.codes, len(grouping), None if clients is None else clients[grouping.known])

    def to_dicts(self) -> list[dict[str, object]]:
        keys = list(_CELLS) if self.outcome else ["selected"]
        return [
            {
                "label": label,
                "rows": self.grouping.sizes[group],
                **dict.fromkeys(_CELLS),
                **{key: self.rates[key][group].margin.to_dict() for key in keys if self.rates[key][group].total},
                "ratio": self.ratios[group].margin.to_dict() if self.ratios else None,
            }
            for group, label in enumerate(self.grouping.labels)
        ]

    def strata(self, most: int) -> tuple[Floats, Ints]:
        """Up to `most` bands of score: where each starts, and the counts by (group, band, happened)."""
        sample = np.sort(self.scores[:: len(self.scores) // 20_000 | 1])
        starts = sample[np.append(True, sample[1:] > sample[:-1])]
        if len(starts) > most:
            starts = np.unique(sample[len(sample) * np.arange(most) // most])
        cells = (self.grouping.codes * len(starts) + np.searchsorted(starts[1:], self.scores, "right")) * 2
        shape = len(self.grouping), len(starts), 2
        return starts, np.bincount(cells + self.happened, minlength=np.prod(shape)).reshape(shape)

    @cached_property
    def gaps(self) -> dict[tuple[str, int], Margin]:
        """Every comparison that has rows enough. Selection is against the highest rate, the rest against group 0."""
        found, sizes, selected = {}, self.grouping.sizes, self.rates["selected"]
        for ratio in self.ratios:
            if ratio.group != ratio.highest and sizes[ratio.group] >= FEWEST_TO_TEST:
                found["selected", ratio.group] = selected[ratio.group].less(selected[ratio.highest])
        if self.outcome is None:
            return found
        counts = self.strata(int(np.clip(len(self.scores) // 20, 5, _STRATA)))[1]
        for group in range(1, len(sizes)):
            for key in MISTAKES:
                if min(self.rates[key][each].total for each in (0, group)) >= FEWEST_TO_TEST:
                    found[key, group] = self.rates[key][group].less(self.rates[key][0])
            effect = max(self.rates["base_rate"][each].design_effect for each in (0, group))
            if sizes[group] >= FEWEST_TO_TEST and (gap := stratified_gap(counts[group], counts[0], effect)):
                found["meaning", group] = gap
        return found

    @cached_property
    def _clear(self) -> list[tuple[str, int]]:
        # The highest rate was picked from among all the groups, which multiplies the chances of a fluke.
        picked = len(self.grouping) / 2
        p_values = [gap.p_value * (picked if key == "selected" else 1) for (key, _), gap in self.gaps.items()]
        clear = [each for each, stands in zip(self.gaps, holm(p_values), strict=True) if stands]
        return sorted(filter(self._matters, clear), key=lambda each: -strength(self.gaps[each]))

    def _matters(self, comparison: tuple[str, int]) -> bool:
        key, group = comparison
        rate = self.rates["base_rate" if key == "meaning" else key][group].share
        return abs(self.gaps[comparison].estimate) >= min(_SMALL_GAP, (1 - FOUR_FIFTHS) * min(rate, 1 - rate))

    def clear(self, key: str) -> list[int]:
        """The groups whose gap is more than luck, allowing for all the comparisons made. The clearest comes first."""
        return [group for each, group in self._clear if each == key]

    @cached_property
    def ratios(self) -> list[Ratio]:
        return self._ratios(self.rates["selected"])

    @cached_property
    def ratios_spared(self) -> list[Ratio]:
        """For those not flagged, which is what counts when a flag is bad news."""
        return self._ratios(
            [Rate(each.total - each.cases, each.total, each.design_effect) for each in self.rates["selected"]]
        )

    def _ratios(self, rates: Sequence[Rate]) -> list[Ratio]:
        """A small group is no yardstick while there are larger ones: its rate is too often the highest by luck."""
        sizes = self.grouping.sizes
        enough = min(_ROWS_FOR_YARDSTICK, sorted(sizes)[-2:][0])
        top = max(
            (group for group in range(len(rates)) if sizes[group] >= enough), key=lambda group: rates[group].share
        )
        if not rates[top].cases:
            return []
        return [
            Ratio(at, top, Margin(1, 1, 1) if at == top else each.over(rates[top])) for at, each in enumerate(rates)
        ]

    @property
    def pair(self) -> tuple[int, int]:
        """The two groups that tell the story best."""
        return 0, next((group for key, group in self._clear if key in MISTAKES), 1)

    # In words

    @property
    def _event(self) -> tuple[str, str]:
        assert self.outcome
        name, event = quoted(self.outcome.name), quoted(self.outcome.labels[1])
        return f"{name} was not {event}", f"{name} was {event}"

    def _side_by_side(self, key: str, *groups: int) -> str:
        rates, who = self.rates[key], self.grouping.who
        ordered = sorted(groups, key=lambda group: -rates[group].share if rates[group].total else 1)
        return " against ".join(
            f"{share(rates[group]) if rates[group].total else 'an unknown rate'} for {who(group)}" for group in ordered
        )

    def _others(self, groups: Sequence[int], shown: int, yardstick: int = 0) -> str:
        rest = [self.grouping.who(group) for group in dict.fromkeys(groups) if group != shown]
        verb = "differ" if len(rest) > 1 else "differs"
        return f" {listing(rest, most=3)} also {verb} clearly from {self.grouping.who(yardstick)}." if rest else ""

    @property
    def on_mistakes(self) -> str:
        group = self.pair[1]
        alarms, misses = (self._side_by_side(key, 0, group) for key in MISTAKES)
        return f"False alarms run at {alarms}. Misses run at {misses}."

    @property
    def on_meaning(self) -> str:
        assert self.outcome
        tested = [group for key, group in self.gaps if key == "meaning"]
        if not tested:
            return "The groups share too few scores to tell whether a score means the same for each."
        clear, scale, who = self.clear("meaning"), Scale(self.outcome), self.grouping.who
        group = (clear or tested)[0]
        gap = self.gaps["meaning", group]
        return (
            f"At the same score, the share where {self._event[1]} is {scale.middle(gap)} for {who(group)} "
            f"than for {who(0)}, and could be anywhere from {scale.span(gap)}.{self._others(clear, group)}"
        )

    @property
    def on_selection(self) -> str:
        ratios = [each for each in self.ratios if each.group != each.highest]
        if not ratios:
            return "There are too few flags to compare the groups."
        clear = self.clear("selected")
        judged = [each for each in ratios if ("selected", each.group) in self.gaps] or ratios
        ratio = self.ratios[clear[0]] if clear else min(judged, key=lambda each: each.margin.high)
        return (
            f"The share selected is {self._side_by_side('selected', ratio.highest, ratio.group)}, a ratio of "
            f"{fixed(ratio.margin.estimate)} that could be anywhere from {fixed(ratio.margin.low)} to "
            f"{fixed(ratio.margin.high)}.{self._others(clear, ratio.group, ratio.highest)}"
        )

    @property
    def on_trade_off(self) -> str:
        """Why not every rate can be equal."""
        group = self.pair[1]
        rates = f"The base rate, the share where {self._event[1]}, is {self._side_by_side('base_rate', 0, group)}"
        if not self.rates["base_rate"][group].differs_from(self.rates["base_rate"][0]):
            return f"{rates}, which could be luck. Where base rates are equal, all the other rates can be too."
        return (
            f"{rates}. While base rates differ, no score that raises false alarms can make false alarms, misses "
            "and right flags all equal at once. That is arithmetic. Which of them matters most is a question for law "
            "and policy, and the base rates may themselves reflect who was watched or given a chance."
        )

    # As checks

    def _bars(self, title: str, key: str, marked: Sequence[int]) -> Bars:
        labels = self.grouping.labels
        rates = {label: 100 * rate.share for label, rate in zip(labels, self.rates[key], strict=True) if rate.total}
        return Bars(title, rates, [labels[group] for group in marked], PER_CENT)

    def _rule_out(self, *keys: str) -> None:
        """Pass only if every comparison speaks against a large gap."""
        gaps = {each: gap for each, gap in self.gaps.items() if each[0] in keys}
        if len({key for key, _ in gaps}) < len(keys):
            raise CannotTell("too few rows in the groups")
        (_, group), widest = max(gaps.items(), key=lambda item: max(-item[1].low, item[1].high))
        if (reach := max(-widest.low, widest.high)) > _LARGE_GAP:
            raise CannotTell(f"for {self.grouping.who(group)} the gap could be {100 * reach:.0f} points")

    def uneven_mistakes(self) -> Finding | None:
        clear = [(key, group) for key, group in self._clear if key in MISTAKES]
        if not clear:
            if len({rate.share for rate in self.rates["selected"]} - {0, 1}) == 0 and not any(
                gap.estimate for (key, _), gap in self.gaps.items() if key in MISTAKES
            ):
                raise CannotRun("everyone is on the same side of the cut-off")
            self._rule_out(*MISTAKES)
            return None
        key, group = clear[0]
        worst = max((0, group), key=lambda each: self.rates[key][each].share)
        return Finding(
            "group_bias",
            self.on_mistakes + self._others([each for _, each in clear], group),
            "Overall accuracy hides who bears each kind of mistake.",
            "Decide which mistake matters more, and find out why it falls unevenly, before using it on people.",
            self._bars("False alarms" if key == "false_alarms" else "Misses", key, [worst]),
            heading="Its mistakes fall unevenly",
            asked=True,
        )

    def uneven_meaning(self) -> Finding | None:
        assert self.outcome
        clear, labels = self.clear("meaning"), self.grouping.labels
        if not clear:
            self._rule_out("meaning")
            return None
        gaps = {labels[group]: 100 * gap.estimate for (key, group), gap in self.gaps.items() if key == "meaning"}
        leaning = "understates" if self.gaps["meaning", clear[0]].estimate > 0 else "overstates"
        return Finding(
            "uneven_meaning",
            self.on_meaning,
            f"So next to {self.grouping.who(0)}, the score {leaning} the chance for {self.grouping.who(clear[0])}.",
            "Do not read a score the same way for everyone until that is explained.",
            Bars(
                "Gap at the same score",
                {labels[0]: 0, **gaps},
                [labels[each] for each in clear],
                Scale(self.outcome).unit,
            ),
        )

    def uneven_selection(self) -> Finding | None:
        ratios = [
            each for each in (*self.ratios, *self.ratios_spared) if self.grouping.sizes[each.group] >= FEWEST_TO_TEST
        ]
        if not self.ratios or not self.ratios_spared or not any(key == "selected" for key, _ in self.gaps):
            raise CannotTell("too few rows on one side of the cut-off")
        # Where outcomes are known, some difference in selection may only follow a difference in them.
        stark = self.outcome is None or min(each.margin.estimate for each in ratios) < FOUR_FIFTHS
        if (clear := self.clear("selected")) and stark:
            spared = [1 - self.rates["selected"][group].share for group in (clear[0], self.ratios[0].highest)]
            return Finding(
                "uneven_selection",
                self.on_selection,
                f"{FOUR_FIFTHS_NOTE} It is about the good outcome: if being selected is bad news, the ratio is "
                f"{fixed(min(spared) / max(spared))}.",
                "Ask what justifies the difference, and whether a method with a smaller one would serve as well.",
                self._bars("Selected", "selected", clear),
            )
        lowest = min(ratios, key=lambda each: each.margin.low)
        if lowest.margin.low < FOUR_FIFTHS:
            raise CannotTell(f"for {self.grouping.who(lowest.group)} the ratio could be {fixed(lowest.margin.low)}")
        return None


def rates_under(scored: Scored, name: str) -> GroupRates:
    """For a model's own chances, at the cut-off that was asked for."""
    cases = scored.cases
    cutoff = EVEN if cases.request.cutoff is None else cases.request.cutoff
    return GroupRates(Grouping.of(cases.column(name)), scored.predicted, cutoff, cases.outcome, cases.clients)
