"""Checks on someone else's predictions of an amount."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import drift, pictures
from mlcore.checks.auditing import ENOUGH_ROWS, suspiciously_good
from mlcore.checks.findings import ALPHA, MATERIAL, CannotRun, CannotTell, Finding, Remedy
from mlcore.checks.group_gaps import Gaps, Scale
from mlcore.checks.groups import Grouping, as_groups
from mlcore.checks.pictures import Bars
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.model import Scored
from mlcore.models.series import clusters_of
from mlcore.stats.gaps import mean_with_margin
from mlcore.stats.margin import Margin
from mlcore.stats.sandwich import skewness
from mlcore.table import Column
from mlcore.words import listing, percent, quoted

_ROWS_FOR_DRIFT = 5_000
_LEANS = 0.3  # of the typical miss


@dataclass(frozen=True)
class Misses:
    """Of some rows. A miss is the prediction less the real amount, so a positive `mean` runs high."""

    label: str
    rows: int
    typical: Margin
    mean: Margin


class Amounts:
    """Predicted amounts beside the real ones."""

    def __init__(self, cases: Cases, score: Column, grouping: Grouping | None) -> None:
        self.cases, self.score, self.grouping, self.scale = cases, score, grouping, Scale(cases.outcome)
        self.real = cases.outcome.values
        self.misses = score.values - self.real
        self.sizes, self.clusters = np.abs(self.misses), clusters_of(cases, self.misses)
        self._skews = [(each, skewness(each)) for each in (self.sizes, self.misses)]
        self.overall = self._summary("All", slice(None))
        self.guesses = np.abs(self.real - self.real.mean())

    def _summary(self, label: str, rows: Ints | slice) -> Misses:
        clusters = None if self.clusters is None else self.clusters[rows]
        typical, mean = (mean_with_margin(each[rows], clusters, skew) for each, skew in self._skews)
        return Misses(label, len(self.misses[rows]), replace(typical, low=max(typical.low, 0)), mean)

    def _summaries(self, labels: Sequence[str], codes: Floats | Ints) -> list[Misses]:
        members = (np.flatnonzero(codes == code) for code in range(len(labels)))
        return [self._summary(label, rows) for label, rows in zip(labels, members, strict=True) if len(rows)]

    @cached_property
    def bands(self) -> list[Misses]:
        """By the size of the prediction. By the real size, even perfect chances would seem high for the small ones."""
        bands = as_groups(replace(self.score, unit=self.cases.outcome.unit), most_values=3)
        return self._summaries(bands.labels, bands.values)

    @cached_property
    def groups(self) -> list[Misses]:
        return self._summaries(self.grouping.labels, self.grouping.codes) if self.grouping else []

    def leaning(self, miss: float) -> str:
        return f"{self.scale.size(miss)} too {'high' if miss > 0 else 'low'}" if miss else "exactly right"

    @property
    def against_guessing(self) -> str:
        typical, guessing = (self.scale.size(each) for each in (self.overall.typical.estimate, self.guesses.mean()))
        name = quoted(self.score.name)
        return f"{name} has a typical miss of {typical}, against {guessing} for always guessing the average."

    @property
    def on_leaning(self) -> str:
        mean, level = self.overall.mean, self.real.mean()
        share = (
            f" ({percent(abs(mean.estimate) / level)})"
            if self.real.min() > 0 and self.scale.unit.suffix != " points"
            else ""
        )
        span = self.scale.span(mean).replace("higher", "too high").replace("lower", "too low")
        return f"On average it runs {self.leaning(mean.estimate)}{share}, and that could be anywhere from {span}."

    def _bars(self, parts: Sequence[Misses], marked: Sequence[str]) -> Bars:
        return Bars("Predicted less real", {each.label: each.mean.estimate for each in parts}, marked, self.scale.unit)

    def no_pattern(self) -> Finding | None:
        gain = mean_with_margin(self.guesses - self.sizes, self.clusters)
        if gain.estimate > 0.02 * self.guesses.mean():
            if gain.low <= 0:
                raise CannotTell("its lead over guessing could be luck")
            return None
        follows = np.corrcoef(self.score.values, self.real)[0, 1] > max(0.5, 3 / len(self.real) ** 0.5)
        return Finding(
            "no_pattern",
            self.against_guessing,
            "It does rise and fall with the real amount, so it may be on another scale, or out of date."
            if follows
            else "On these cases it adds nothing to the average.",
            "Do not use its figures as they stand.",
            Bars(
                "Typical miss",
                {"It": self.overall.typical.estimate, "Guessing": self.guesses.mean()},
                ["It"],
                self.scale.unit,
            ),
            grave=True,
        )

    def too_good(self) -> Finding | None:
        exact = np.mean(self.sizes <= 1e-3 * self.guesses.mean())
        by_luck = np.mean(
            np.abs(self.score.values - np.roll(self.real, len(self.real) // 2)) <= 1e-3 * self.guesses.mean()
        )
        if exact < 0.9 and (exact < 0.3 or by_luck > 0.03 or len(self.real) < ENOUGH_ROWS):
            return None
        return suspiciously_good(
            f"It is exactly right for {percent(exact)} of the rows.", pictures.scatter(self.score, self.cases.outcome)
        )

    def wild_misses(self) -> Finding | None:
        worst = np.argpartition(-self.sizes, 2)[:3]
        total, rows = float(self.sizes.sum()), len(self.sizes)
        rest = (total - self.sizes[worst].sum()) / max(rows - 3, 1)
        worst = np.sort(worst[self.sizes[worst] > max(15 * rest, 0.1 * total)])
        if not len(worst) or not rest:
            return None
        numbers, outcome = self.cases.row_numbers[worst], self.cases.outcome
        pairs = (f"{outcome.say(self.score.values[row])} for a real {outcome.say(self.real[row])}" for row in worst)
        share = percent(self.sizes[worst].sum() / total)
        return Finding(
            "wild_misses",
            f"It predicted {listing(pairs)}. That alone is {share} of the total miss.",
            "Either it can fail badly, or there is a slip in the file that blurs every figure here.",
            "Check those rows.",
            pictures.scatter(self.score, outcome, np.isin(np.arange(rows), worst), "Far off"),
            Remedy.leaving_out(self.cases.request, numbers),
            numbers,
        )

    def runs_off(self) -> Finding | None:
        mean, typical = self.overall.mean, self.overall.typical.estimate
        if mean.p_value < 5 * ALPHA and abs(mean.estimate) >= _LEANS * typical:
            return Finding(
                "runs_off",
                self.on_leaning,
                "A miss that leans one way does not cancel out: it adds up over every case.",
                "Have it corrected, then check it again on new cases.",
                self._bars(self.bands, [each.label for each in self.bands]),
                grave=abs(mean.estimate) >= max(0.8 * typical, 0.2 * np.abs(self.real).mean()),
                heading=f"It runs {'high' if mean.estimate > 0 else 'low'}",
            )
        if max(-mean.low, mean.high) > MATERIAL * typical:
            raise CannotTell("the margin is too wide")
        return None

    def off_in_places(self) -> Finding | None:
        bands = [each for each in self.bands if each.rows >= 5]
        if len(bands) < 2:
            raise CannotTell("too few rows")
        low, *_, high = sorted(bands, key=lambda each: each.mean.estimate)
        apart, typical = high.mean.estimate - low.mean.estimate, self.overall.typical.estimate
        doubt = np.hypot(high.mean.estimate - high.mean.low, low.mean.high - low.mean.estimate)
        material = max(MATERIAL * typical, 0.2 * self.guesses.mean())  # plain noise tilts the ends a little
        if apart > max(1.6 * doubt, material):
            worst, best = sorted((low, high), key=lambda each: -abs(each.mean.estimate))
            return Finding(
                "off_in_places",
                f"Where it predicts {worst.label}, it averages {self.leaning(worst.mean.estimate)}. Where it predicts "
                f"{best.label}, it averages {self.leaning(best.mean.estimate)}.",
                "The overall figures do not hold for every size of case.",
                "Judge it on cases of the size that you care about.",
                self._bars(self.bands, [worst.label]),
            )
        if apart + doubt > 2 * material:
            raise CannotTell("the margin is too wide")
        return None

    def drift(self) -> Finding | None:
        cases = self.cases
        if not any(each.kind == "date" or each.holds_years for each in cases.table.by_name.values()):
            raise CannotRun("no date column")
        finding = drift.drift(Scored(cases, self.score.values).at_most(_ROWS_FOR_DRIFT), straight=False)
        return finding and replace(
            finding,
            seen=finding.seen.replace("for the same inputs", "for the same prediction"),
            matters="Its record on older cases may not hold for new ones.",
            advice="Judge it on recent rows, and ask when it was last updated.",
            remedy=None,
        )

    @cached_property
    def gaps(self) -> Gaps:
        assert self.grouping
        return Gaps(self.grouping, self.misses, None, self.scale, self.clusters)

    @property
    def on_groups(self) -> str:
        group, who = self.gaps.focus, self.gaps.grouping.who
        own, theirs, gap = self.groups[group].mean, self.groups[0].mean, self.gaps.of[group]
        return (
            f"It averages {self.leaning(own.estimate)} for {who(group)}, and {self.leaning(theirs.estimate)} for "
            f"{who(0)}. So it puts {who(group)} {self.scale.with_span(gap)} than it would if it were even."
        )

    def group_bias(self) -> Finding | None:
        gaps, typical = self.gaps, self.overall.typical.estimate
        labels, who = gaps.grouping.labels, gaps.grouping.who
        if gaps.matters(typical):
            alike = Gaps(gaps.grouping, self.misses, self.score.values[:, None], self.scale, self.clusters)
            left = alike.of[gaps.focus]
            by_size = left and not left.excludes_zero and abs(left.estimate) < abs(gaps.tested[gaps.focus].estimate) / 2
            return Finding(
                "group_bias",
                self.on_groups,
                "That follows the size of each group’s cases: at the same prediction there is no clear gap."
                if by_size
                else "It leans one way for that group time after time, and more cases will not even it out.",
                "Have that explained before using it on people.",
                self._bars(self.groups, [labels[group] for group in gaps.clear]),
                asked=True,
            )
        # Larger amounts have larger misses, so accuracy is compared at the same prediction.
        sizes = Gaps(gaps.grouping, self.sizes, self.score.values[:, None], self.scale, self.clusters)
        gap = sizes.tested.get(group := sizes.focus)
        if gap and gap.p_value * len(sizes.tested) < ALPHA and abs(gap.estimate) >= _LEANS * typical:
            typicals = {each.label: each.typical.estimate for each in self.groups}
            return Finding(
                "group_bias",
                f"For predictions of the same size, its typical miss for {who(group)} is "
                f"{self.scale.with_span(gap)} than for {who(0)}.",
                "It is a rougher guide for one group than for the other.",
                "Ask how many such cases it was built on.",
                Bars("Typical miss", typicals, [labels[group if gap.estimate > 0 else 0]], self.scale.unit),
            )
        gaps.rule_out(MATERIAL * typical)
        return None
