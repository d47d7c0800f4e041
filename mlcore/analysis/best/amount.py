"""The search's result for an amount."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis.amounts import AmountAnalysis, how_often_held
from mlcore.analysis.base import Analysis
from mlcore.analysis.best.found import Found
from mlcore.analysis.best.pictures import Voice
from mlcore.analysis.blocks import Card, Picture, Section, Text
from mlcore.analysis.plots import MOST_DOTS, Plot, Series
from mlcore.analysis.predictions import Predictions
from mlcore.arrays import Floats, Mask
from mlcore.checks.findings import Finding, ReportCard
from mlcore.checks.pictures import Bars, Scatter, bounded
from mlcore.checks.run import prediction_checks
from mlcore.checks.wild_misses import wild_misses
from mlcore.lazy import cached_property
from mlcore.models.best.model import Best, Progress
from mlcore.models.best.ranges import HeldOutRanges, held
from mlcore.models.best.scales import Amounts
from mlcore.models.cases import Cases
from mlcore.models.line import Unseen
from mlcore.models.model import Scored
from mlcore.stats import evidence
from mlcore.stats.scoring import mean_absolute_error, r_squared
from mlcore.words import percent, quoted

_WEAK = 0.15  # of the typical miss, saved
_ROWS_TESTED = 20_000
_SHORT = 0.02


class BestAmount(Found, AmountAnalysis):
    takes = ("best", "coverage", *Analysis.takes)

    def _search(self, cases: Cases, progress: Progress) -> Best:
        return Best(cases, progress)

    @property
    def _scale(self) -> Amounts:
        assert isinstance(self.additive.scale, Amounts)
        return self.additive.scale

    @cached_property
    def voice(self) -> Voice:
        outcome = self.cases.outcome
        axis = replace(outcome, name=f"Predicted {outcome.name}")
        return Voice(axis, 1, outcome.say, outcome.unit.apart, "the prediction")

    @cached_property
    def own_rows(self) -> Scored:
        return Scored(self.cases, self.additive.predict(self.model.given(slice(None))))

    @cached_property
    def unseen(self) -> Unseen:
        scored, average = self.model.held_out, float(self.cases.outcome.values.mean())
        miss = mean_absolute_error(scored.actual, scored.predicted)
        return Unseen(miss, mean_absolute_error(scored.actual, average), r_squared(scored.actual, scored.predicted))

    @cached_property
    def _middle_miss(self) -> float:
        """The most that one figure can do. With a long tail it beats the average, which would flatter the model."""
        return mean_absolute_error(self.model.held_out.actual, float(np.median(self.cases.outcome.values)))

    @property
    def scores(self) -> Sequence[str]:
        size = self.cases.outcome.unit.apart
        return [
            f"On rows that played no part in the search, its typical miss is {size(self.unseen.miss)}, "
            f"against {size(self._middle_miss)} for always guessing the middle value.",
            *self._copies_note,
            *filter(None, [self.budget_note]),
        ]

    @property
    def _score_card(self) -> Card:
        size = self.cases.outcome.unit.apart
        return Card(
            "Typical miss", size(self.unseen.miss), f"on unseen rows, against {size(self._middle_miss)} by guessing"
        )

    @property
    def _same_for_all(self) -> tuple[str, Bars]:
        outcome = self.cases.outcome
        misses = {"The best found": self.model.searched_error, "One figure for all": self.unseen.miss}
        picture = Bars("Typical miss on unseen rows", misses, ["The best found"], outcome.unit)
        return f"the middle value, {outcome.say(float(np.median(outcome.values)))}", picture

    @property
    def _mostly(self) -> str:
        outcome = self.cases.outcome
        middle = float(np.median(outcome.values))
        share = float(np.mean(outcome.values == middle))
        return f"{quoted(outcome.name)} is {outcome.say(middle)} in {percent(share)} of the rows." * (share > 0.5)

    @property
    def in_brief(self) -> dict[str, str]:
        return {"Line": self.title, "Typical miss": self.cases.outcome.unit.apart(self.unseen.miss)}

    @property
    def further(self) -> Sequence[Section]:
        if not self.model.has_pattern:
            return self._explained
        words = "Each dot is a row, predicted by a search that never saw it."
        close = Section("How close it comes", [Text(words), Text(self.track_record(0.9))], Picture(self._unseen_plot))
        return [*self._explained, close]

    def _unseen_plot(self) -> Plot:
        scored = self.model.held_out
        shown, ends = bounded(scored.predicted, scored.actual, MOST_DOTS), np.sort(scored.predicted)[[0, -1]]
        series = [
            Series("rows", scored.predicted[shown], scored.actual[shown], "Rows", cases=self.model.held_rows[shown]),
            Series("model", ends, ends, "Where a perfect prediction would fall"),
        ]
        logged = scored.request.log_y
        alt = f"{self.request.y} against its prediction, on unseen rows. {self.scores[0]}"
        return Plot(self.voice.axis, self.cases.outcome, series, alt, logged, logged, height=280)

    @cached_property
    def report_card(self) -> ReportCard:
        saved = 1 - self.unseen.miss / (self._middle_miss or 1)
        weak = f" It misses by only {percent(saved)} less than guessing, so it says little about any one case."
        checks = prediction_checks(self.model.held_out, len(self.additive.shapes) or 1)
        checks["influential_rows"] = lambda: wild_misses(self.model.held_out)
        if capped := checks.get("capped"):
            checks["capped"] = lambda: self._unless_allowed_for(capped())
        return self._card_of(checks, weak * (0 < saved < _WEAK))

    def _unless_allowed_for(self, pile: Finding | None) -> Finding | None:
        """The model knows that amounts stop at zero, and shares at 100%."""
        if not (pile and isinstance(pile.picture, Scatter)):
            return pile
        piled = pile.picture.y.values[pile.picture.marked]
        return None if np.isin(piled, [self._scale.floor, self._scale.ceiling]).all() else pile

    @cached_property
    def ranges(self) -> HeldOutRanges:
        scored = self.model.held_out
        return HeldOutRanges(self._scale, scored.actual, scored.predicted)

    def track_record(self, coverage: float) -> str:
        scored = self.model.held_out
        rows = evidence.spaced(len(scored), _ROWS_TESTED)
        folds = self.model.folds[self.model.held_rows[rows]]
        folds = folds if np.ptp(folds) else rows % 2
        return how_often_held(held(self._scale, scored.actual[rows], scored.predicted[rows], folds, coverage), coverage)

    @property
    def budget_note(self) -> str:
        scored = self.model.held_out
        misses, total = scored.actual - scored.predicted, scored.actual.sum()
        short = (
            misses.sum() / total if total and np.sign(scored.actual.min()) * np.sign(scored.actual.max()) >= 0 else 0
        )
        if abs(short) < _SHORT:
            return ""
        return (
            "It predicts a middling case, not the average one. Added up over these rows, its predictions are "
            f"{percent(abs(short))} {'short of' if short > 0 else 'over'} the real total, "
            "so do not add them up for a budget."
        )

    def covering(self, predictions: Predictions, share: float = 0.8) -> Floats:
        amounts = self.ranges.below(predictions.columns["prediction"], share)
        return np.where(predictions.extrapolating, np.nan, amounts)

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        prediction = self.model.predict(values)
        low, high = self.ranges.around(prediction, coverage)
        return {"prediction": prediction, "low": low, "high": high}, {}

    def _figures(self) -> dict[str, Any]:
        return {
            **self._search_figures,
            "log_y": self._scale.shift is not None,
            "r2_unseen": self.unseen.r2,
            "typical_miss_unseen": self.unseen.miss,
            "typical_miss_of_average": self.unseen.average_miss,
            "typical_miss_of_middle": self._middle_miss,
        }
