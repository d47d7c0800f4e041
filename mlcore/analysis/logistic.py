"""The analysis of a yes-or-no outcome by logistic regression."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.analysis.blocks import Block, Grid, Text
from mlcore.analysis.chance_plots import commonest_codes
from mlcore.analysis.yes_or_no import YesOrNo, with_event
from mlcore.checks import chances
from mlcore.checks.design.logistic import logistic_checks
from mlcore.checks.findings import Check, ReportCard
from mlcore.checks.run import prediction_checks
from mlcore.checks.seasons import with_seasons
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models import chance_words
from mlcore.models.cases import Cases
from mlcore.models.chance import Chance
from mlcore.models.design import Amount
from mlcore.models.formula import Formula, parts_of
from mlcore.words import count, listing, percent, quoted

_MOST_MEANINGS = 20


class Logistic(YesOrNo):
    takes = ("degree", "log_x", "season", *YesOrNo.takes)

    def __init__(self, cases: Cases) -> None:
        self.curve = Chance(with_event(cases))
        super().__init__(self.curve)
        learned = self.curve.design.width + 1
        if len(cases) <= learned:
            raise InputError(
                f"There are too few rows: {len(cases)} can be used, and learning {count(learned, 'number')} "
                f"needs at least {learned + 1}. Choose fewer inputs."
            )
        self.intercept = self.curve.intercept
        if not np.isfinite([self.intercept, *self.coefficients.values()]).all():
            raise InputError("The numbers are too large or too small for a curve of this degree.", option="degree")

    def _checks(self) -> dict[str, Check]:
        checks, steady = super()._checks(), prediction_checks(self.curve.fitted)
        return checks | {
            **{code: check for code, check in steady.items() if code != "few_rows"},
            **logistic_checks(self.curve),
            "no_pattern": lambda: chances.no_pattern_in_curve(self.curve, self.ranking),
            "miscalibrated": lambda: chances.miscalibrated(self.curve.fitted),
            "perfect_split": lambda: chances.perfect_split(self.curve),
        }

    @cached_property
    def report_card(self) -> ReportCard:
        return with_seasons(self._card(), self.curve.fitted)

    @cached_property
    def meanings(self) -> list[str]:
        return chance_words.meanings(self.curve)

    @cached_property
    def sentence(self) -> str:
        return chance_words.sweep(self.curve) or self.meanings[int(np.argmax(self.curve.sways))]

    @property
    def learned(self) -> Sequence[Block]:
        others = [each for each in self.meanings if each != self.sentence][:_MOST_MEANINGS]
        return [*map(Text, others), *self._by_label(), Text(self._one_sided)]

    def _by_label(self) -> list[Grid]:
        column, *more = self.cases.inputs
        if more or column.kind != "category":
            return []
        codes, sizes = commonest_codes(column), np.bincount(column.values.astype(np.intp))
        found = zip(codes, self.curve.predict([codes]), *self.curve.chance_range([codes], 0.95), strict=True)
        rows = [
            [column.say(code), f"{sizes[int(code)]:,}", percent(chance), f"{percent(low)} to {percent(high)}"]
            for code, chance, low, high in found
        ]
        return [Grid("", [column.name, "Rows", f"Chance of {quoted(self.event)}", "Could be"], rows, [1, 2, 3])]

    @property
    def _one_sided(self) -> str:
        labels = [
            f"{quoted(name)} is {quoted(label)} ({count(rows, 'row')}, all {quoted(self.cases.outcome.labels[answer])})"
            for name, label, rows, answer in self.curve.one_sided
        ]
        if not labels:
            return ""
        return (
            f"Only one answer was ever seen where {listing(labels, most=3, joiner='or')}. That does not make it "
            "certain, so the chance there is kept short of certainty."
        )

    @property
    def method(self) -> str:
        how = "with Firth's penalty, since the likeliest weights are infinite" if self.curve.fit.separated else ""
        shape = self.request.shape.replace("straight line", "weighted sum")
        return (
            f"Plainfit used logistic regression {how or 'by maximum likelihood'}: the log-odds are a {shape}. "
            f"Points of chance are averaged over the rows, with 95% margins. {self._scoring_method}"
        )

    def formula(self) -> Formula:
        return Formula(self.curve.fit.intercept, parts_of(self.curve.design, self.curve.weights), "log-odds")

    def _figures(self) -> dict[str, Any]:
        dates = [part for part in self.curve.design.parts if isinstance(part, Amount) and part.column.kind == "date"]
        return {
            "model": "logistic regression",
            "intercept": self.intercept,
            "coefficients": self.coefficients,
            "margins": {name: margin.to_dict() for name, margin in self.curve.margins.items()},
            "separated": self.curve.fit.separated,
            "days_counted_from": {part.column.name: str(np.datetime64(int(part.origin), "D")) for part in dates},
            **super()._figures(),
        }
