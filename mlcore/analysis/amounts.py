"""What the analysis of an amount says about new cases and groups, whichever model gives it."""

import math
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Block, Card, Cards
from mlcore.analysis.predictions import Predictions, Quote
from mlcore.arrays import Floats, Mask
from mlcore.checks.groups import Group
from mlcore.models import sentences
from mlcore.models.model import Scored
from mlcore.words import percent

_COVERS = "would have covered 8 in 10 such cases"


class AmountAnalysis(Analysis):
    @property
    @abstractmethod
    def own_rows(self) -> Scored:
        """Its predictions for the rows that it learned from."""

    @abstractmethod
    def track_record(self, coverage: float) -> str:
        """How often ranges like these held on rows that were kept back."""

    @property
    @abstractmethod
    def budget_note(self) -> str:
        """A caution, if its predictions do not add up to the real total."""

    @abstractmethod
    def covering(self, predictions: Predictions, share: float = 0.8) -> Floats:
        """For each case, the fixed amount that would have covered this share of such cases. NaN if there are none."""

    @property
    def row_errors(self) -> Floats:
        return self.own_rows.residuals

    def _about_quote(self, quote: Quote) -> tuple[Sequence[Block], str]:
        found = quote.predictions
        prediction, _, _, fixed_amount = self.say_amounts(found, 0, self.covering(found)[0])
        cards = [Card(f"Predicted {self.request.y}", prediction, self.describe_range(found, 0, quote.coverage))]
        if fixed_amount:
            label = "A fixed amount to quote" if self.cases.outcome.unit.prefix else "An amount to allow for"
            cards.append(Card(label, fixed_amount, _COVERS))
        return [Cards([each]) for each in cards], fixed_amount and f"A fixed {fixed_amount} {_COVERS}."

    def range_notes(self, coverage: float) -> str:
        return f"{self.track_record(coverage)} {self.budget_note}".strip()

    def describe_group(self, group: Group) -> str:
        size = sentences.change(self.own_rows, group.mean)
        middle = "as predicted" if size == "no different" else f"{size} than predicted"
        if group.margin is None:
            return middle
        if not self.own_rows.request.log_y:
            return f"{middle}, give or take {sentences.gap(self.own_rows, group.margin)}"
        # Percentages reach further up than down, so no one margin is true on both sides.
        low, high = (sentences.change(self.own_rows, group.mean + side * group.margin) for side in (-1, 1))
        return f"{middle} (could be {low} to {high})"

    def say_amounts(self, predictions: Predictions, case: int, *others: float) -> list[str]:
        """A case's prediction, low end and high end, and any `others`, with digits enough to tell them apart."""
        prediction, low, high = (float(predictions.columns[name][case]) for name in ("prediction", "low", "high"))
        size = max(abs(low), abs(high)) or 1
        digits = 2 + math.floor(math.log10(size)) - math.floor(math.log10(max(high - low, size * 1e-8)))
        return [self.cases.outcome.say(each, max(3, digits)) for each in (prediction, low, high, *others)]

    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str:
        prediction = self.say_amounts(predictions, case)[0]
        return f"{prediction} ({self.describe_range(predictions, case, coverage)})"

    def describe_range(self, predictions: Predictions, case: int, coverage: float) -> str:
        _, lowest, highest = self.say_amounts(predictions, case)
        return f"{percent(coverage)} range: {lowest} to {highest}"


def how_often_held(held: Mask, coverage: float) -> str:
    """`held` says whether each unseen row fell inside its range, in order of its prediction."""
    overall = f"On rows it had not seen, {percent(coverage)} ranges held {percent(held.mean())} of the time"
    if len(held) < 60:
        return f"{overall}."
    low, middle, high = (percent(third.mean()) for third in np.array_split(held, 3))
    return f"{overall}: {low} for the lowest third of predictions, {middle} for the middle and {high} for the highest."
