"""What every model offers, whatever it predicts and however it learns."""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Term
from mlcore.models.request import Request
from mlcore.stats import evidence
from mlcore.stats.huber import HuberFit, fit_huber
from mlcore.stats.scoring import mean_absolute_error

EXACT = 1e-22  # share of the variation left to residuals that are only rounding
WIDE = 100  # terms, past which weighted refits cost too much
_FEWEST_STEPS = 7  # fewer are a scale or a yes-or-no, not a rounded amount


class Scored:
    """Cases, and a prediction for each: by a model of ours, or by someone else's.

    A prediction is an amount in the outcome's units, the chance of the event, or a position in the outcome's labels.
    `target`, `fitted` and `residuals` are on the scale that is fitted: the logarithm, when the outcome is logged.
    """

    def __init__(self, cases: Cases, predicted: Floats) -> None:
        self.cases, self.predicted = cases, predicted

    def __len__(self) -> int:
        return len(self.cases)

    def only(self, which: Ints | Mask) -> Self:
        return type(self)(self.cases.only(which), self.predicted[which])

    def at_most(self, rows: int) -> Self:
        return self if len(self) <= rows else self.only(evidence.spaced(len(self), rows))

    def without_copies(self) -> Self:
        return self if self.cases.originals is None else self.only(self.cases.originals)

    @property
    def request(self) -> Request:
        return self.cases.request

    @property
    def actual(self) -> Floats:
        return self.cases.outcome.values

    @cached_property
    def target(self) -> Floats:
        return np.log(self.actual) if self.request.log_y else self.actual

    @cached_property
    def fitted(self) -> Floats:
        return np.log(self.predicted) if self.request.log_y else self.predicted

    @cached_property
    def residuals(self) -> Floats:
        return self.target - self.fitted

    @cached_property
    def residual_scores(self) -> Floats:
        """For tests: normal scores, so that one wild amount is no pattern. A chance has no wild residuals to tame."""
        if self.cases.outcome.kind != "category":
            return evidence.normal_scores(self.residuals)
        return (self.residuals - self.residuals.mean()) / (self.residuals.std() or 1)

    @property
    def exact(self) -> bool:
        return bool(self.residuals @ self.residuals <= EXACT * (self.target @ self.target))

    @cached_property
    def residuals_are_rounding(self) -> bool:
        """Rounding alone misses by a quarter of a step."""
        y = self.actual
        steps = np.diff(np.unique(y))
        if not _FEWEST_STEPS <= len(steps) < len(y) - 1 or not np.isclose(np.median(steps), steps.min()):
            return False
        return bool(
            mean_absolute_error(y, self.predicted) < steps.min() / 3
            and np.abs(y - self.predicted).max() < 2 * steps.min()
        )

    @cached_property
    def intraclass_correlation(self) -> float:
        """Of the residuals of one client."""
        clients = self.cases.clients
        return 0.0 if clients is None else evidence.intraclass_correlation(self.residuals, clients)[0]

    def design_effect(self, values: Floats) -> float:
        """How many rows count as one in a test of the residuals against `values`, since a client's rows are alike."""
        if self.cases.clients is None:
            return 1.0
        known = np.isfinite(values)
        return evidence.design_effect(self.intraclass_correlation, values[known], self.cases.clients[known])

    @cached_property
    def basis(self) -> Floats:
        """(rows, terms): orthonormal columns for what the predictions are known to follow."""
        return self._along_fitted

    @property
    def _along_fitted(self) -> Floats:
        return np.asarray(np.linalg.qr(np.column_stack([np.ones(len(self)), self.fitted]))[0])

    @cached_property
    def huber(self) -> HuberFit:
        return fit_huber(self.basis if self.basis.shape[1] <= WIDE else self._along_fitted, self.target, self.residuals)


class Model(Protocol):
    """Making one from its cases fits it."""

    cases: Cases

    def predict(self, values: Sequence[Floats]) -> Floats:
        """From one array for each input. See `Scored` for what a prediction is."""

    @property
    def held_out(self) -> Scored:
        """Each fold predicted from the others, without seeing it. In a large file one fold is test enough."""

    @property
    def terms(self) -> Sequence[Term]:
        """The learned numbers, in the user's units. A model may have none."""
