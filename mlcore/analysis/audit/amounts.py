"""Someone's predictions of an amount, against what the amounts really were."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis.about_groups import as_outcome
from mlcore.analysis.audit.base import Audit
from mlcore.analysis.blocks import Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.group_plots import MOST_ROWS_DRAWN, Interval, Intervals
from mlcore.analysis.plots import MOST_DOTS, Plot, Series, by_group
from mlcore.checks.audited_amounts import Amounts, Misses
from mlcore.checks.auditing import enough_rows
from mlcore.checks.findings import Check, ReportCard
from mlcore.checks.groups import check_size
from mlcore.checks.pictures import bounded
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.request import Request
from mlcore.stats.margin import Margin
from mlcore.table import Column, Table
from mlcore.words import quoted


class AmountAudit(Audit):
    def __init__(self, table: Table, request: Request) -> None:
        outcome = as_outcome(table.column(request.y), request.event)
        score = table.column(request.score or "")
        if score.kind in ("category", "date") and outcome.kind == "number" and outcome.varies:
            raise InputError(
                f"{quoted(outcome.name)} holds amounts, but {quoted(score.name)} does not, so it cannot "
                "be a prediction of them.",
                option="score",
            )
        self._select(table, request, outcome, [score])
        check_size(self.cases, len(self.grouping or ()))
        self.amounts = Amounts(self.cases, self.cases.column(score.name), self.grouping)
        self._clusters = self.amounts.clusters

    @cached_property
    def report_card(self) -> ReportCard:
        amounts = self.amounts
        checks: dict[str, Check] = {
            "no_pattern": amounts.no_pattern,
            "too_good": amounts.too_good,
            "few_rows": lambda: enough_rows(self.cases),
            "wild_misses": amounts.wild_misses,
            "runs_off": amounts.runs_off,
            "off_in_places": amounts.off_in_places,
            "drift": amounts.drift,
            **({"group_bias": amounts.group_bias} if self.grouping else {}),
        }
        return ReportCard.of(checks | self._row_checks, uses=("predict", "groups"), cases=self.cases)

    @property
    def _shortfall(self) -> str:
        return f"it typically misses by {self.amounts.scale.size(self.amounts.overall.typical.estimate)}"

    @property
    def sentence(self) -> str:
        return self.amounts.against_guessing

    @property
    def answer(self) -> Section:
        amounts, overall = self.amounts, self.amounts.overall
        size = amounts.scale.size
        cards = [
            Card("Typical miss", size(overall.typical.estimate), f"guessing: {size(amounts.guesses.mean())}"),
            Card(
                "On average",
                amounts.leaning(overall.mean.estimate),
                "more than luck" if overall.mean.excludes_zero else "could be luck",
            ),
        ]
        return Section(
            "How good it is",
            [Text(self.sentence, "takeaway"), Cards(cards), Text(amounts.on_leaning)],
            Picture(self._plot),
            [self._table("Where it predicts", amounts.bands), Text("In brackets is the 95% margin.", "small")],
        )

    def _table(self, heading: str, parts: Sequence[Misses]) -> Grid:
        scale, leaning = self.amounts.scale, self.amounts.leaning

        def margin(figure: Margin) -> str:
            if not math.isfinite(figure.high):
                return ""
            return f" (± {scale.size(figure.high - figure.estimate, figure.high - figure.low or None)})"

        rows = [
            [
                each.label,
                f"{each.rows:,}",
                scale.size(each.typical.estimate) + margin(each.typical),
                leaning(each.mean.estimate) + margin(each.mean),
            ]
            for each in parts
        ]
        return Grid("", [heading, "Rows", "Typical miss", "On average"], rows, numeric=(1, 2, 3))

    def _plot(self) -> Plot:
        outcome, grouping = self.cases.outcome, self.grouping
        score = replace(self.amounts.score, unit=outcome.unit)
        shown = bounded(score.values, outcome.values, MOST_DOTS)
        dots = [Series("rows", score.values[shown], outcome.values[shown], cases=shown)]
        if grouping:
            codes = Column(grouping.name, "category", grouping.codes.astype(float))
            dots = by_group(score, outcome, shown, codes, {at: grouping.named(at) for at in range(len(grouping))[:5]})
        ends = np.array([score.values.min(), score.values.max()])
        alt = f"The real amount against the prediction. {self.sentence} {self.amounts.on_leaning}"
        return Plot(score, outcome, [*dots, Series("overall", ends, ends, "Exactly right")], alt)

    @property
    def further(self) -> list[Section]:
        if not self.grouping:
            return []
        amounts, gaps = self.amounts, self.amounts.gaps
        rows = [
            Interval(gaps.grouping.named(group), amounts.leaning(each.mean.estimate), each.mean)
            for group in self.grouping.shown(MOST_ROWS_DRAWN, gaps.clear)
            if math.isfinite((each := amounts.groups[group]).mean.high)
        ]
        picture = Picture(lambda: Intervals("Predicted less real", amounts.scale.unit, rows, (0, "Right on average")))
        table = self._table(gaps.grouping.name, [amounts.groups[group] for group in self.grouping.listed])
        return [
            Section(
                "For whom",
                [Text(amounts.on_groups), Text(gaps.verdict[1], "plain", gaps.verdict[0])],
                picture if rows else None,
                [table],
            )
        ]

    @property
    def method(self) -> str:
        return (
            "Nothing was refitted. A miss is the prediction less the real amount, and the typical miss is the mean of "
            "their sizes. Margins are t intervals, widened for skew. Gaps between groups are called clear by "
            f"Holm’s test at 3%.{self._clustering}"
        )

    def _figures(self) -> dict[str, Any]:
        def figures(part: Misses) -> dict[str, Any]:
            found = {"typical_miss": part.typical, "mean_miss": part.mean}
            margins = {key: each.to_dict() if math.isfinite(each.high) else None for key, each in found.items()}
            return {**{key: each.estimate for key, each in found.items()}, "margins": margins}

        amounts = self.amounts
        return {
            "score": self.request.score,
            "outcome": self.request.y,
            **figures(amounts.overall),
            "typical_miss_of_average": float(amounts.guesses.mean()),
            **{
                key: [{"label": each.label, "rows": each.rows, **figures(each)} for each in parts]
                for key, parts in (("bands", amounts.bands), ("groups", amounts.groups))
            },
        }
