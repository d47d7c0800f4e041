"""The analysis of an outcome with two answers, by any model that gives a chance."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis import by_group, chance_plots
from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Block, Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.plots import Plot
from mlcore.analysis.predictions import Predictions, Quote
from mlcore.arrays import Floats, Mask
from mlcore.checks import chances
from mlcore.checks.design.run import input_checks
from mlcore.checks.findings import Check, ReportCard
from mlcore.checks.group_rates import EVEN, rates_under
from mlcore.checks.groups import Group, as_groups, summarise
from mlcore.checks.pictures import Bars
from mlcore.checks.run import prediction_checks
from mlcore.checks.strength import few_clients
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases, no_logarithm
from mlcore.models.chance import ChanceModel
from mlcore.models.chance_words import event_in, frequency, frequency_range
from mlcore.models.event import as_yes_or_no
from mlcore.models.model import Scored
from mlcore.stats.chances import Band, Ranking, brier, calibration_bands
from mlcore.stats.rates import Outcomes
from mlcore.words import count, fixed, percent, quoted

_WEAK = 0.65  # AUC
_LEAST_CHANCE = 1e-9


def with_event(cases: Cases) -> Cases:
    """The same cases, with the outcome as 1 for the event and 0 for the other answer."""
    if cases.request.log_y or not cases.request.intercept:
        raise InputError(
            f"{quoted(cases.request.y)} has only two answers, so it has no logarithm and no zero to pass through.",
            option="y",
        )
    outcome = as_yes_or_no(cases.table.by_name[cases.request.y], cases.request.event)
    return replace(cases, table=replace(cases.table, by_name={**cases.table.by_name, outcome.name: outcome}))


class YesOrNo(Analysis):
    """A subclass fits its model to `with_event(cases)`, and says what it learned."""

    takes: tuple[str, ...] = ("event", "model", "cutoff", "coverage", *Analysis.takes)
    model: ChanceModel

    def __init__(self, model: ChanceModel) -> None:
        super().__init__(model)
        self.other, self.event = self.cases.outcome.labels
        self.cutoff = EVEN if self.request.cutoff is None else self.request.cutoff
        if not 0 < self.cutoff < 1:
            raise InputError("The cut-off is a chance, so it must be between 0 and 1, such as 0.3.", option="cutoff")

    @property
    @abstractmethod
    def learned(self) -> Sequence[Block]:
        """What the model found, beyond `sentence`."""

    @property
    def scored(self) -> Scored:
        return self.model.held_out

    @cached_property
    def ranking(self) -> Ranking:
        scored = self.scored
        if len(scored) < len(self.cases):  # one fold of a large file
            return Ranking.of(scored.actual, scored.predicted)
        return Ranking.within(scored.cases.folds, scored.actual, scored.predicted)

    @property
    def auc(self) -> float:
        return float(np.nan_to_num(self.ranking.auc, nan=EVEN))

    @cached_property
    def brier(self) -> float:
        return brier(self.scored.actual, self.scored.predicted)

    @property
    def accuracy(self) -> float:
        return self.outcomes.accuracy.share

    @property
    def majority_accuracy(self) -> float:
        return max(self.outcomes.base_rate.share, 1 - self.outcomes.base_rate.share)

    @cached_property
    def share(self) -> float:
        return float(self.cases.outcome.values.mean())

    @cached_property
    def outcomes(self) -> Outcomes:
        """On unseen rows, at the cut-off."""
        return Outcomes.of(self.scored.predicted >= self.cutoff, self.scored.actual == 1)

    def _checks(self) -> dict[str, Check]:
        terms = len(self.model.terms) or len(self.cases.inputs)
        return {
            **prediction_checks(self.scored, terms),
            **input_checks(self.cases),
            "no_pattern": lambda: chances.no_pattern(self.scored, self.ranking),
            "miscalibrated": lambda: chances.miscalibrated(self.scored),
            "few_rows": lambda: chances.few_events(self.cases, terms) or few_clients(self.scored),
        }

    @cached_property
    def report_card(self) -> ReportCard:
        return self._card()

    def _card(self) -> ReportCard:
        return ReportCard.of(self._checks(), caveat=self._weakness, cases=self.cases)

    @property
    def _weakness(self) -> str:
        return " It tells the two answers apart only weakly, so it says little about any one case." * (self.auc < _WEAK)

    @property
    def scores(self) -> Sequence[str]:
        low, high = self.ranking.interval
        return [
            f"Overall, {quoted(self.request.y)} is {quoted(self.event)} in {frequency(self.share)} rows.",
            f"Given one unseen row that was {quoted(self.event)} and one that was {quoted(self.other)}, it gives the "
            f"first the higher chance {percent(self.auc)} of the time (between {percent(low)} and {percent(high)}), "
            f"where a coin gets 50%. That is an AUC of {fixed(self.auc)}.",
            *self._copies_note,
        ]

    @property
    def answer(self) -> Section:
        cards = [
            Card("Tells the two apart", percent(self.auc), "of unseen pairs, against 50% for a coin", term="AUC"),
            Card("How often overall", percent(self.share), f"{self.request.y} is {self.event}"),
        ]
        lead: list[Block] = [Text(self.sentence, "takeaway"), Cards(cards)]
        detail = [*self.learned, Text(" ".join(self.scores)), Text(self.cause_note)]
        return Section("The chance", lead, Picture(self.plot), detail)

    @property
    def further(self) -> Sequence[Section]:
        return [self._at_the_cutoff, self._coming_true]

    @cached_property
    def _bands(self) -> list[Band]:
        return calibration_bands(self.scored.actual, self.scored.predicted)

    @property
    def _coming_true(self) -> Section:
        card = self.report_card
        if "miscalibrated" in card.passed:
            band, opening = self._bands[-1], "On the whole, yes."
        else:
            band = max(self._bands, key=lambda each: each.surprise)
            opening = "There are too few rows to be sure." if "miscalibrated" in card.unsure else "Not everywhere."
        words = (
            f"Where it said {frequency(band.mean)}, {quoted(self.request.y)} was {quoted(self.event)} for "
            f"{band.happened.cases:,} of {count(band.happened.total, 'row')}, or {percent(band.happened.share)}."
        )
        digits = 3 if self.brier >= 0.01 else 5
        score = (
            f"Its Brier score, the average squared miss of its chances, is {fixed(self.brier, digits)}, against "
            f"{fixed(self._brier_of_average, digits)} for giving every case the same chance. Lower is better."
        )
        picture = Picture(lambda: chance_plots.calibration(self._bands, f"{opening} {words}"))
        return Section("Do its chances come true?", [Text(f"{opening} {words}"), Text(score, "small")], picture)

    @property
    def _brier_of_average(self) -> float:
        return brier(self.scored.actual, self.share)

    @property
    def _at_the_cutoff(self) -> Section:
        found, event, other = self.outcomes, quoted(self.event), quoted(self.other)
        words = (
            f"Suppose you act on every case with a chance of {percent(self.cutoff, int(self.cutoff < 0.01))} or more. "
            f"Of {count(found.total, 'unseen case')}, that raises {count(found.false_alarms, 'false alarm')} and "
            f"misses {found.misses:,} of the {found.hits + found.misses:,} that were {event}."
        )
        rows = [
            [f"Really {event}", f"{found.hits:,} caught", f"{found.misses:,} missed"],
            [f"Really {other}", count(found.false_alarms, "false alarm"), f"{found.all_clears:,} rightly left"],
        ]
        choice = "A lower cut-off misses fewer and raises more false alarms. Which costs more is for you to say."
        grid = Grid("", ["", "Flagged", "Not flagged"], rows, numeric=[1, 2])
        return Section("Where to draw the line", [Text(words), grid, Text(choice, "small")], choice="cutoff")

    @property
    def in_brief(self) -> dict[str, str]:
        return {"Tells the two apart": percent(self.auc), "Brier score": fixed(self.brier, 3)}

    def plot(self, quote: Quote | None = None, before: Analysis | None = None) -> Plot | Bars:
        new, coverage = (quote.predictions, quote.coverage) if quote else (None, None)
        earlier = before.model if isinstance(before, YesOrNo) else None
        return chance_plots.s_curve(self.model, self.sentence, new, coverage, earlier)

    @cached_property
    def row_errors(self) -> Floats:
        return ((self.scored.predicted >= self.cutoff) != self.scored.actual).astype(float)

    def groups(self, name: str) -> list[Group]:
        return summarise(as_groups(self.scored.cases.column(name)), self.row_errors)

    def by_group(self, name: str) -> list[Section]:
        return by_group.of_chances(self.scored, name, self.stand_in(name))

    def _group_figures(self, name: str) -> dict[str, dict[str, object]]:
        return {str(each["label"]): each for each in rates_under(self.scored, name).to_dicts()}

    def _range(self, predictions: Predictions, case: int, coverage: float) -> str:
        ends = (predictions.columns[name][case] for name in ("chance", "low", "high"))
        return f"{percent(coverage)} range: {frequency_range(*ends)}"

    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str:
        chance = frequency(predictions.columns["chance"][case])
        return f"{quoted(self.event)} in {chance} such cases ({self._range(predictions, case, coverage)})"

    def _about_quote(self, quote: Quote) -> tuple[Sequence[Block], str]:
        found = quote.predictions
        chance = frequency(found.columns["chance"][0]).capitalize()
        card = Card(f"Chance of {event_in(self.cases.outcome)}", chance, self._range(found, 0, quote.coverage))
        return [
            Cards([card])
        ], f"At a cut-off of {percent(self.cutoff)}, that counts as {quoted(found.columns['prediction'][0])}."

    def range_notes(self, coverage: float) -> str:
        return "The range is for the share among many such cases. Any one case can go either way."

    def _range_of(self, values: Sequence[Floats], coverage: float) -> tuple[Floats, Floats]:
        """No curve makes a case certain: it may level off where the rows end, and rare exceptions go unseen."""
        low, high = self.model.chance_range(values, coverage)
        nearest = [
            np.clip(new, np.nanmin(column.values), np.nanmax(column.values)) if column.holds_figures else new
            for column, new in zip(self.cases.inputs, values, strict=True)
        ]
        beyond = np.any([np.abs(new - near) > 0 for new, near in zip(values, nearest, strict=True)], axis=0)
        if beyond.any():
            edge = self.model.chance_range([each[beyond] for each in nearest], coverage)
            low[beyond], high[beyond] = np.minimum(low[beyond], edge[0]), np.maximum(high[beyond], edge[1])
        unseen = 1 - ((1 - coverage) / 2) ** (1 / len(self.cases))  # an answer could be this common, and in no row
        return np.minimum(low, 1 - unseen), np.maximum(high, unseen)

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        if not 0 < coverage < 1:
            raise InputError("The coverage must be between 0 and 1, such as 0.9.", option="coverage")
        chance = np.clip(self.model.predict(values), _LEAST_CHANCE, 1 - _LEAST_CHANCE)
        low, high = self._range_of(values, coverage)
        sound = np.isfinite(chance) & np.isfinite(low) & np.isfinite(high)
        answers = np.array([self.other, self.event, None], dtype=object)[np.where(sound, chance >= self.cutoff, 2)]
        flags = {
            no_logarithm(column): new <= 0
            for column, new in zip(self.cases.inputs, values, strict=True)
            if self.cases.is_logged(column)
        }
        figures = {"chance": chance, "low": np.minimum(low, chance), "high": np.maximum(high, chance)}
        columns = {"prediction": answers, **{name: np.where(sound, each, np.nan) for name, each in figures.items()}}
        return columns, flags | {"the model has no answer for these values": ~sound}

    def _figures(self) -> dict[str, Any]:
        found = self.outcomes
        return {
            "event": self.event,
            "auc": self.auc,
            "brier": self.brier,
            "brier_of_average": self._brier_of_average,
            "cutoff": self.cutoff,
            "accuracy": self.accuracy,
            "majority_accuracy": self.majority_accuracy,
            "labels": [self.other, self.event],
            "mistakes": [[found.all_clears, found.false_alarms], [found.misses, found.hits]],
        }
