"""The search's result for a yes-or-no outcome."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.analysis.base import Analysis
from mlcore.analysis.best.found import Found
from mlcore.analysis.best.pictures import Voice
from mlcore.analysis.blocks import Block, Card, Section
from mlcore.analysis.yes_or_no import EVEN, YesOrNo, with_event
from mlcore.checks import chances
from mlcore.checks.findings import ReportCard
from mlcore.checks.pictures import Bars
from mlcore.checks.run import prediction_checks
from mlcore.checks.strength import few_clients
from mlcore.lazy import cached_property
from mlcore.models.best.model import Best, Progress
from mlcore.models.cases import Cases
from mlcore.table import Column
from mlcore.words import PER_CENT, percent, quoted


class BestChance(Found, YesOrNo):
    takes = ("best", "event", "cutoff", "coverage", *Analysis.takes)
    model: Best

    def _search(self, cases: Cases, progress: Progress) -> Best:
        return Best(with_event(cases), progress)

    @cached_property
    def voice(self) -> Voice:
        axis = Column(f"Chance of {self.event}", "number", np.zeros(0), PER_CENT)
        return Voice(
            axis,
            100,
            lambda chance: percent(chance, int(chance < 0.1)),
            lambda size: PER_CENT.apart(100 * size, 2).replace("percentage ", ""),
            f"the chance of {quoted(self.event)}",
        )

    @property
    def learned(self) -> Sequence[Block]:
        return ()

    @property
    def auc(self) -> float:
        """One chance for all ranks nobody, though it differs a little from fold to fold."""
        return super().auc if self.model.has_pattern else EVEN

    @property
    def scores(self) -> Sequence[str]:
        return super().scores[: None if self.model.has_pattern else 1]

    @property
    def _score_card(self) -> Card:
        return Card("Tells the two apart", percent(self.auc), "of unseen pairs, against 50% for a coin", term="AUC")

    @property
    def _same_for_all(self) -> tuple[str, Bars]:
        scores = {"The best found": self.model.searched_error, "One chance for all": self.brier}
        picture = Bars("Brier score on unseen rows", scores, ["The best found"])
        return f"a {percent(self.share)} chance of {quoted(self.event)}", picture

    @property
    def further(self) -> Sequence[Section]:
        return [*self._explained, *(super().further if self.model.has_pattern else ())]

    def _card(self) -> ReportCard:
        terms = len(self.additive.shapes) or 1
        checks = prediction_checks(self.scored, terms) | {
            "no_pattern": lambda: chances.no_pattern(self.scored, self.ranking),
            "miscalibrated": lambda: chances.miscalibrated(self.scored),
            "few_rows": lambda: chances.few_events(self.cases, terms) or few_clients(self.scored),
        }
        return self._card_of(checks, self._weakness)

    def _figures(self) -> dict[str, Any]:
        return {**self._search_figures, **super()._figures()}
