"""The analysis of an amount by a line."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.analysis import line_plots
from mlcore.analysis.amounts import AmountAnalysis, how_often_held
from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.plots import Plot
from mlcore.analysis.predictions import FAILS, Predictions, Quote
from mlcore.arrays import Floats, Mask
from mlcore.checks.design.run import check_line
from mlcore.checks.findings import Remedy, ReportCard
from mlcore.checks.seasons import with_seasons
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models import sentences
from mlcore.models.cases import Cases, no_logarithm
from mlcore.models.design import Amount, Season
from mlcore.models.formula import Formula, parts_of
from mlcore.models.line import Line, Unseen
from mlcore.models.ranges import Ranges, RangeTrial
from mlcore.models.request import searching_among
from mlcore.threads import meanwhile
from mlcore.words import count, fixed, percent, quoted

_FEWEST_FOR_TRIAL = 10
_MOST_MEANINGS = 20


class Regression(AmountAnalysis):
    takes = ("coverage", "degree", "log_x", "log_y", "intercept", "season", *Analysis.takes)

    def __init__(self, cases: Cases) -> None:
        if cases.request.log_y and not cases.request.intercept:
            raise InputError("A logarithm of the outcome cannot pass through zero. Choose one or the other.")
        if not cases.request.intercept and all(column.kind == "category" for column in cases.inputs):
            raise InputError("Labels have no zero for the line to pass through. Add an amount, or free the line.")
        self.line = self._fit(cases)
        super().__init__(self.line)
        learned = self.line.design.width + self.request.intercept
        if len(cases) <= learned:
            raise InputError(
                f"There are too few rows: {len(cases)} can be used, and learning {count(learned, 'number')} "
                f"needs at least {learned + 1}. Choose fewer inputs or a straighter line."
            )
        self.intercept, self.r2 = self.line.intercept, self.line.fit.r2
        if not np.isfinite([self.intercept, *self.coefficients.values()]).all():
            raise InputError("The numbers are too large or too small for a curve of this degree.", option="degree")

    def _fit(self, cases: Cases) -> Line:
        return Line(cases)

    @cached_property
    def report_card(self) -> ReportCard:
        line = self.line
        # The checks work mostly on a sample, and meanwhile the passes over every row can be made.
        with meanwhile(lambda: (line.unseen, line.leverage, line.term_margins), rows=len(line)):
            return with_seasons(check_line(line), line)

    @property
    def unseen(self) -> Unseen:
        return self.line.unseen

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.line)

    @cached_property
    def _trial(self) -> RangeTrial:
        return RangeTrial(self.line)

    @cached_property
    def equation(self) -> str:
        return sentences.equation(self.line)

    @cached_property
    def meanings(self) -> list[str]:
        return sentences.meanings(self.line)

    @property
    def sentence(self) -> str:
        """About the input that moves the predictions most."""
        line = self.line
        sways = [np.std(line.matrix[:5_000, span] @ line.fit.weights[span]) for span in line.design.slices]
        return self.meanings[int(np.argmax(sways))]

    @property
    def scores(self) -> Sequence[str]:
        unit, unseen = self.cases.outcome.unit, self.unseen
        return [
            f"R² is {fixed(self.r2)}. {sentences.fit_in_words(self.line)}",
            f"On rows it had not seen, its typical miss is {unit.apart(unseen.miss)}, "
            f"against {unit.apart(unseen.average_miss)} for always guessing the average.",
            *self._copies_note,
        ]

    @property
    def answer(self) -> Section:
        size, unseen = self.cases.outcome.unit.apart, self.unseen
        cards = [
            Card("Typical miss", size(unseen.miss), f"on unseen rows, against {size(unseen.average_miss)} by guessing"),
            Card("Variation accounted for", percent(1.0 if self.line.exact else self.r2), f"R² {fixed(self.r2)}"),
        ]
        others = [each for each in self.meanings if each != self.sentence][:_MOST_MEANINGS]
        margins = "" if self.line.exact else self._margin_note
        return Section(
            "The line",
            [Text(self.equation, "equation"), Text(self.sentence, "takeaway"), Cards(cards)],
            Picture(self.plot),
            [
                *map(Text, [*others, " ".join(self.scores), self.cause_note]),
                *self._season_figures,
                Text(margins, "small"),
            ],
        )

    @property
    def _margin_note(self) -> str:
        return sentences.margin_note(self.cases)

    @property
    def _season_figures(self) -> list[Grid]:
        return [
            Grid("", [part.cycle.name.capitalize(), "Its figure"], sentences.season_figures(self.line, part), [1])
            for part in self.line.design.parts
            if isinstance(part, Season)
        ]

    @property
    def in_brief(self) -> dict[str, str]:
        return {"Line": self.equation, "Typical miss": self.cases.outcome.unit.apart(self.unseen.miss)}

    @property
    def method(self) -> str:
        return f"Plainfit fitted a {self.request.shape} by least squares. {self._scoring_method}"

    def formula(self) -> Formula:
        fit, limits = self.line.fit, (self.ranges.floor, self.ranges.ceiling)
        parts = parts_of(self.line.design, fit.weights)
        return Formula(fit.intercept, parts, "logarithm" if self.request.log_y else "plain", limits=limits)

    def plot(self, quote: Quote | None = None, before: Analysis | None = None) -> Plot:
        new, band = (quote.predictions, (self.ranges, quote.coverage)) if quote else (None, None)
        return line_plots.rows_and_line(self.line, self.sentence, new, band, before.model if before else None)

    def _group_picture(self, name: str) -> Picture:
        return Picture(lambda: line_plots.line_for_each_group(self.line, self.group_column(name)))

    @property
    def own_rows(self) -> Line:
        return self.line

    def track_record(self, coverage: float) -> str:
        if len(self.cases) < max(_FEWEST_FOR_TRIAL, 2 * self.line.design.width + 4):
            return "There are too few rows to test how often such ranges hold."
        return how_often_held(self._trial.held(coverage), coverage)

    @property
    def budget_note(self) -> str:
        """Predictions made on logarithms are for a middling case, so they add up to less than the real total."""
        if not self.request.log_y:
            return ""
        shortfall = 1 - self.line.in_units(self.line.fitted).sum() / self.cases.outcome.values.sum()
        if shortfall < 0.02:
            return ""
        return (
            "With logarithms it predicts a middling case, not the average one. Added up over these rows, its "
            f"predictions fall {percent(shortfall)} short of the real total, so do not add them up for a budget."
        )

    def covering(self, predictions: Predictions, share: float = 0.8) -> Floats:
        with np.errstate(all="ignore"):
            amounts = self.ranges.below(self.line.design.encode(predictions.inputs), share)[0]
        return np.where(predictions.extrapolating, np.nan, amounts)

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        matrix = self.line.design.encode(values)
        low, high = self.ranges.around(matrix, coverage)
        prediction = self.line.in_units(self.line.fit.predict(matrix))
        within = np.clip(prediction, low, high)  # a hair beyond a limit is only rounding
        prediction = np.where(np.abs(prediction - within) < 1e-12 * np.ptp(self.line.target), within, prediction)
        columns = {"prediction": prediction, "low": low, "high": high}
        sound = np.isfinite(prediction) & np.isfinite(low) & np.isfinite(high)
        outcome, floor, ceiling = self.cases.outcome, self.ranges.floor, self.ranges.ceiling
        never, top = f"here, and {quoted(outcome.name)} never did", outcome.say(ceiling) if ceiling else "zero"
        flags = {
            f"the line goes below zero {never}": prediction < floor,
            f"the line goes above {top} {never}": prediction > ceiling,
        }
        impossible = np.any(list(flags.values()), axis=0)
        for column, new in zip(self.cases.inputs, values, strict=True):
            if self.cases.is_logged(column):
                flags[no_logarithm(column)] = new <= 0
        flags["the model has no answer for these values"] = ~sound
        squeezed = impossible & (low == high)  # against a limit, which would read as certainty
        columns = {name: np.where(sound & ~squeezed, each, np.nan) for name, each in columns.items()}
        return columns | {"prediction": np.where(impossible, np.nan, columns["prediction"]), FAILS: impossible}, flags

    def _sounder_shape(self) -> Remedy | None:
        """One that cannot give an impossible value."""
        if self.ranges.ceiling < np.inf or self.cases.outcome.values.min() <= 0 or self.request.log_y:
            changes = searching_among(self.request.x)
            return Remedy("Find the best line, which keeps to what is possible", changes) if self.could_search else None
        logged = all(
            each.kind == "number" and each.values.min() > 0 and not each.holds_years for each in self.cases.inputs
        )
        changes = {"log_y": True, "log_x": logged, "degree": 1, "intercept": True}
        return Remedy("Use logarithms, which never go below zero", changes)

    def _figures(self) -> dict[str, Any]:
        dates = [part for part in self.line.design.parts if isinstance(part, Amount) and part.column.kind == "date"]
        return {
            "model": self.request.shape,
            "equation": self.equation,
            "intercept": self.intercept,
            "coefficients": self.coefficients,
            "margins": {name: margin.to_dict() for name, margin in self.line.term_margins.items()},
            "days_counted_from": {part.column.name: str(np.datetime64(int(part.origin), "D")) for part in dates},
            "r2": self.r2,
            "r2_unseen": self.unseen.r2,
            "typical_miss_unseen": self.unseen.miss,
            "typical_miss_of_average": self.unseen.average_miss,
        }
