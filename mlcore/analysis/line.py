"""The least-squares line or curve through some cases.

`target`, `fitted` and `misses` are on the scale that is fitted, which is the logarithm when the outcome is logged.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis.cases import Cases, is_logged
from mlcore.analysis.design import Amount, Design, Labels
from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.least_squares import fit_linear
from mlcore.scoring import deal
from mlcore.words import count

_MOST_NUMBERS = 60_000_000  # rows × terms
_MOST_TERMS = 1_000
_EXACT = 1e-22  # share of the variation left to misses that are only rounding


class Line:
    def __init__(self, cases: Cases) -> None:
        self.cases, self.request = cases, cases.request
        whole = cases.table.by_name
        self.design = Design(
            [
                Labels(column)
                if column.kind == "category"
                else Amount(
                    column,
                    self.request.degree,
                    logged=is_logged(whole[column.name], self.request),
                    centred=self.request.intercept,
                )
                for column in cases.inputs
            ]
        )
        if self.design.width > _MOST_TERMS or self.design.width * len(cases) > _MOST_NUMBERS:
            raise InputError(
                f"{count(self.design.width, 'weight')} on {count(len(cases), 'row')} is past the limit. "
                "Choose fewer inputs, or ones with fewer labels.",
                option="x",
            )
        self.matrix = self.design.encode([column.values for column in cases.inputs])
        self.target = np.log(cases.outcome.values) if self.request.log_y else cases.outcome.values
        self.fit = fit_linear(self.matrix, self.target, intercept=self.request.intercept)

    def __len__(self) -> int:
        return len(self.target)

    def only(self, which: Ints | Mask) -> "Line":
        """Fitted again to some of its rows."""
        return Line(self.cases.only(which))

    def at_most(self, rows: int) -> "Line":
        return self if len(self) <= rows else Line(self.cases.at_most(rows))

    def reshaped(self, **changes: Any) -> "Line":
        """Fitted again to the same rows, with a changed request."""
        return Line(replace(self.cases, request=replace(self.request, **changes)))

    def predict(self, values: Sequence[Floats]) -> Floats:
        return self.in_units(self.fit.predict(self.design.encode(values)))

    def in_units(self, fitted: Floats) -> Floats:
        return np.exp(np.clip(fitted, -200, 200)) if self.request.log_y else fitted

    @cached_property
    def fitted(self) -> Floats:
        return self.fit.predict(self.matrix)

    @cached_property
    def misses(self) -> Floats:
        return self.target - self.fitted

    @cached_property
    def leverage(self) -> Floats:
        return self.fit.leverage(self.matrix)

    @cached_property
    def lone_misses(self) -> Floats:
        """Each row's miss when the line is fitted to all the others. A one-of-a-kind row gets the average."""
        alone = self.leverage > 1 - 1e-9
        return np.where(alone, self.target - self.target.mean(), self.misses / np.where(alone, 1, 1 - self.leverage))

    @property
    def exact(self) -> bool:
        return self.fit.squared_misses <= _EXACT * (self.fit.squared_total + len(self) * 1e-6 * self.fit.level**2)

    @cached_property
    def basis(self) -> Floats:
        """(rows, terms): orthonormal columns that span the model."""
        whitened = self.fit.whiten(self.matrix)
        return np.vstack([np.full(len(self), len(self) ** -0.5), whitened.T]).T if self.fit.has_intercept else whitened

    @cached_property
    def folds(self) -> Ints:
        return deal(len(self), self.request.folds, seed=self.request.shuffle)

    def unseen(self) -> tuple[Floats, Floats]:
        """For each row, the line's fitted value and the average outcome, both learned without the row's fold."""
        fitted, averages = np.empty(len(self)), np.empty(len(self))
        y = self.cases.outcome.values
        for fold in range(min(self.request.folds, len(self))):
            held = np.flatnonzero(self.folds == fold)
            basis = self.basis[held]
            # Removing rows moves the weights by a known amount, so nothing is fitted twice.
            remaining = np.eye(basis.shape[1]) - basis.T @ basis
            shift = np.linalg.pinv(remaining, rcond=1e-10, hermitian=True) @ (basis.T @ self.misses[held])
            fitted[held] = self.fitted[held] - basis @ shift
            averages[held] = (y.sum() - y[held].sum()) / (len(y) - len(held))
        return fitted, averages
