"""The answer to "compare groups": the raw gap, and the gap among rows that are alike in other ways."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis.about_groups import AboutGroups, as_outcome, group_candidates
from mlcore.analysis.blocks import Block, Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.group_plots import MOST_ROWS_DRAWN, Intervals, gap_interval
from mlcore.checks.comparing import comparison_checks
from mlcore.checks.findings import ReportCard, Verdict
from mlcore.checks.group_gaps import Gaps, Scale
from mlcore.checks.groups import Grouping, encoded
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.choosing import choose_outcome
from mlcore.models.request import Request
from mlcore.models.series import Series, series_in, spells_in
from mlcore.stats.gaps import detectable
from mlcore.stats.margin import Margin
from mlcore.table import Table
from mlcore.words import count, listing, percent, quoted

_MOST_STEPS = 8
NEITHER_PROVES_NOR_CLEARS = (
    "A gap does not prove that anyone was treated unfairly, and finding none clears nobody. Something that is not in "
    "this file could explain a gap, or hide one."
)


class Comparison(AboutGroups):
    grouping: Grouping
    takes: tuple[str, ...] = ("degree", "log_y")

    def __init__(self, table: Table, request: Request) -> None:
        outcome = as_outcome(table.by_name[request.y], request.event)
        if request.log_y and outcome.kind == "category":
            raise InputError(f"{quoted(outcome.name)} is yes or no, which has no logarithm.", option="log_y")
        self._select(table, request, outcome, [table.by_name[name] for name in request.allow_for])
        cases = self.cases
        self.scale = Scale(cases.outcome, request.log_y)
        self._y = np.log(cases.outcome.values) if request.log_y else cases.outcome.values
        self._allowed, self._ends = encoded(cases, request.allow_for, request.degree, room=len(self.grouping))
        if len(cases) <= (learned := self._allowed.shape[1] + len(self.grouping)):
            raise InputError(
                f"There are too few rows: {len(cases)} can be used, and this comparison needs at least {learned + 1}. "
                "Allow for fewer columns, or choose larger groups."
            )
        self.raw = self._allowing_for(0)
        self.adjusted = self._allowing_for(len(request.allow_for)) if request.allow_for else self.raw

    @staticmethod
    def settle(table: Table, request: Request) -> Request:
        taken = (*request.allow_for, *filter(None, (request.group, request.crossed)))
        outcome = request.y or choose_outcome(table, taken)
        group = request.group or next((each for each in group_candidates(table) if each not in (outcome, *taken)), None)
        if not group:
            raise InputError("There is no column to form groups from.", option="group")
        return replace(request, y=outcome, group=group)

    def _allowing_for(self, columns: int) -> Gaps:
        allowed = self._allowed[:, : self._ends[columns - 1]] if columns else None
        gaps = Gaps(self.grouping, self._y, allowed, self.scale, self.cases.clients)
        spells = spells_in(gaps.fit.sandwich.residuals, self._series.order) if self._series else None
        if spells is None:
            return gaps
        in_spells = Gaps(self.grouping, self._y, allowed, self.scale, spells)
        return max(gaps, in_spells, key=lambda each: sum(gap.high - gap.low for gap in each.of.values() if gap))

    @cached_property
    def _series(self) -> Series | None:
        """Before and after a change, say, are not as many separate cases as they are months."""
        all_grouped = sum(self.grouping.sizes) == len(self.cases)
        return series_in(self.cases) if all_grouped and self.cases.clients is None else None

    @cached_property
    def steps(self) -> dict[str, Gaps]:
        """The gaps as each column is allowed for, on top of those before it."""
        names = self.request.allow_for
        steps = {"Raw gap": self.raw}
        for done, name in enumerate(names[:_MOST_STEPS], 1):
            last = done == min(len(names), _MOST_STEPS)
            label = f"{'and' if done > 1 else 'Allowing for'} {listing(names[done - 1 :], most=1) if last else name}"
            steps[label] = self.adjusted if last else self._allowing_for(done)
        return steps

    @cached_property
    def report_card(self) -> ReportCard:
        return ReportCard.of(
            comparison_checks(self.cases, self.adjusted, self._y, self._allowed), uses=("explain",), cases=self.cases
        )

    @property
    def verdict(self) -> Verdict:
        verdict = self.report_card.verdict
        return replace(verdict, reason=f"{verdict.reason} That judges the figures, not whether the gap is fair.")

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {"Can I rely on this comparison?": self.verdict}

    @property
    def title(self) -> str:
        return f"Comparing {self.request.y} across {self.grouping.name}"

    @property
    def columns_used(self) -> Sequence[str]:
        return *self.cases.request.x, self.request.y

    @property
    def _measure(self) -> str:
        outcome = self.cases.outcome
        if self.scale.yes_or_no:
            return f"The share where {quoted(outcome.name)} is {quoted(outcome.labels[1])} is"
        return f"{quoted(outcome.name)} {'is typically' if self.scale.logged else 'averages'}"

    @property
    def _alike(self) -> str:
        return listing(map(quoted, self.request.allow_for), most=4)

    @property
    def sentence(self) -> str:
        group, who = self.adjusted.focus, self.grouping.who
        gap = self.adjusted.of[group]
        if gap is None:
            return (
                f"No {who(group)} row is like any {who(0)} row in {self._alike}, so they cannot be compared that way."
            )
        allowing = f", allowing for {self._alike}" * bool(self.request.allow_for)
        return f"{self._measure} {self.adjusted.contrast(gap, allowing)}"

    @property
    def reading(self) -> Text:
        lead, words = self.adjusted.verdict
        return Text(words, "plain", lead)

    @cached_property
    def _levels(self) -> list[str]:
        """Each group's average, or its share of the event."""
        means, outcome = self.grouping.means(self._y), self.cases.outcome
        if self.scale.yes_or_no:
            return [percent(each, 1) for each in means]
        means = np.exp(means) if self.scale.logged else means
        apart = abs(means[self.adjusted.focus] - means[0])
        digits = 2 + int(np.log10(np.abs(means).max() / apart)) if apart else 3
        return [outcome.say(each, int(np.clip(digits, 3, 8))) for each in means]

    @property
    def _raw_sentence(self) -> str:
        group, who, gap = self.adjusted.focus, self.grouping.who, self.raw.of[self.adjusted.focus]
        levels = f"{self._levels[group]} for {who(group)} against {self._levels[0]} for {who(0)}"
        if not self.request.allow_for:
            return f"That is {levels}."
        return f"Before allowing for anything it is {levels}. That raw gap is {self.scale.with_span(gap)}."

    def _card(self, label: str, gap: Margin | None) -> Card:
        if gap is None:
            return Card(label, "Cannot tell", "the groups do not overlap")
        return Card(label, self.scale.middle(gap), f"could be {self.scale.span(gap)}")

    @property
    def answer(self) -> Section:
        group, allowing = self.adjusted.focus, bool(self.request.allow_for)
        cards = [
            self._card("Raw gap", self.raw.of[group]),
            *[self._card("Among alike rows", self.adjusted.of[group])] * allowing,
        ]
        any_one = listing(map(quoted, self.request.allow_for), most=4, joiner="or")
        route = (
            f"A column allowed for may itself be the route of unfairness. If one group is held back in {any_one}, "
            "allowing for that hides it, so read the raw gap too."
            if allowing
            else "Nothing is allowed for, so the groups may differ in other ways, unless they were assigned at random."
        )
        return Section(
            "The gap",
            [Text(self.sentence, "takeaway"), Cards(cards), self.reading],
            Picture(self._steps_picture if allowing else self._groups_picture),
            [Text(self._raw_sentence), Text(route), Text(NEITHER_PROVES_NOR_CLEARS)],
        )

    def _steps_picture(self) -> Intervals:
        group, named = self.adjusted.focus, self.grouping.named
        rows = [
            gap_interval(name, gap, self.scale, main=gaps is self.adjusted)
            for name, gaps in self.steps.items()
            if (gap := gaps.of[group])
        ]
        return Intervals(f"{named(group)} less {named(0)}", self.scale.unit, rows)

    def _groups_picture(self) -> Intervals:
        gaps, named = self.adjusted, self.grouping.named
        drawn = [group for group in self.grouping.shown(MOST_ROWS_DRAWN, gaps.clear) if group]
        rows = [
            gap_interval(named(group), gap, self.scale, main=group in gaps.clear or len(drawn) == 1)
            for group in drawn
            if (gap := gaps.of[group])
        ]
        return Intervals(f"Gap from {named(0)}", self.scale.unit, rows)

    @property
    def further(self) -> list[Section]:
        grouping, scale, allowing = self.grouping, self.scale, bool(self.request.allow_for)
        level = f"Share {self.cases.outcome.labels[1]}" if scale.yes_or_no else "Typical" if scale.logged else "Average"
        header = [grouping.name, "Rows", level, "Raw gap", *["Among alike rows"] * allowing, "Reading"]
        rows = [
            [grouping.labels[0], f"{grouping.sizes[0]:,}", self._levels[0], "the reference", *[""] * (1 + allowing)]
        ]
        for group, raw in self.raw.of.items():
            gaps = [scale.with_span(each) for each in (raw, *[self.adjusted.of[group]] * allowing)]
            rows.append(
                [
                    grouping.labels[group],
                    f"{grouping.sizes[group]:,}",
                    self._levels[group],
                    *gaps,
                    self.adjusted.reading(group),
                ]
            )
        blocks: list[Block] = [
            Grid("", header, [rows[group] for group in grouping.listed], numeric=(1, 2)),
            Text("In brackets is the 95% margin.", "small"),
        ]
        if allowing and len(grouping) > 2 and any(self.adjusted.of.values()):
            blocks.append(Picture(self._groups_picture))
        sections = [Section("Each group", blocks)]
        if allowing:
            steps = [(step, scale.with_span(gaps.of[self.adjusted.focus])) for step, gaps in self.steps.items()]
            order = Text("Another order would change the steps between, but not the first or the last.", "small")
            heading = f"Gap for {grouping.named(self.adjusted.focus)}"
            sections.append(Section("Step by step", [Grid("", ["Step", heading], steps), *[order] * (len(steps) > 2)]))
        return sections

    @property
    def questions(self) -> list[str]:
        outcome = quoted(self.request.y)
        questions = [
            f"What else bears on {outcome}, differs between the groups, and is not in this file?",
            "Who never reached this file, because they were not hired, left or did not apply?",
            "Were the groups, and the columns to allow for, chosen before anyone saw the result?",
        ]
        if self.request.allow_for:
            questions.insert(0, f"Who decides {self._alike}, and could the group someone is in have swayed that?")
        return questions

    @property
    def method(self) -> str:
        cases, request = self.cases, self.request
        target = (
            "the logarithm of the outcome" if request.log_y else "the outcome" + " as 0 or 1" * self.scale.yes_or_no
        )
        curves = f", with amounts as curves of degree {request.degree}" * (request.degree > 1)
        errors = "HC3 standard errors"
        if cases.clients is not None:
            clusters = count(int(cases.clients.max()) + 1, "cluster")
            errors = f"standard errors clustered on {quoted(cases.client_column or '')} (CR3, {clusters})"
        elif self._series and (spells := self.adjusted.fit.sandwich.clusters) is not None:
            errors = f"standard errors clustered on {spells.max() + 1} spells of {quoted(self._series.time.name)} (CR3)"
        return (
            f"Gaps come from least squares of {target} on the groups and the columns allowed for{curves}. Raw gaps use "
            f"the same rows. The 95% margins use {errors}, widened for small or skewed groups"
            f"{', or Newcombe’s method where events are few' * self.scale.yes_or_no}. A gap is called clear by Holm’s "
            "test at 3% over all the groups. The gap that could be missed is the one found with 80% power."
        )

    def _figures(self) -> dict[str, Any]:
        def figure(gap: Margin | None) -> dict[str, float] | None:
            return gap.to_dict() if gap else None

        return {
            "y": self.request.y,
            "group": self.grouping.name,
            "allow_for": list(self.request.allow_for),
            **({"event": self.cases.outcome.labels[1]} if self.scale.yes_or_no else {}),
            "scale": "share" if self.scale.yes_or_no else "logarithm" if self.scale.logged else "amount",
            "reference": self.grouping.labels[0],
            "gaps": [
                {
                    "label": self.grouping.labels[group],
                    "rows": self.grouping.sizes[group],
                    "raw": figure(self.raw.of[group]),
                    "adjusted": figure(gap),
                    "clear": group in self.adjusted.clear,
                    "could_miss": detectable(gap) if gap else None,
                }
                for group, gap in self.adjusted.of.items()
            ],
            "sentence": self.sentence,
        }


class ShareComparison(Comparison):
    """Of a yes or no, in points."""

    takes = ("degree",)
