"""The least-squares line or curve through some cases."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Design, Labels, Term, seasons_for
from mlcore.models.model import EXACT, Scored
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.margin import Margin
from mlcore.stats.sandwich import Sandwich, linear_sandwich
from mlcore.stats.scoring import mean_absolute_error, r_squared
from mlcore.words import count

MOST_ROWS_IN_TURN = 100_000
_MOST_NUMBERS = 60_000_000  # rows × terms
_MOST_TERMS = 1_000


@dataclass(frozen=True)
class Unseen:
    """Scores on rows that were held back. Misses are in the outcome's units; R² is on the fitted scale."""

    miss: float
    average_miss: float  # of always guessing the average
    r2: float


def within_limits(rows: int, terms: int) -> bool:
    return terms <= _MOST_TERMS and terms * rows <= _MOST_NUMBERS


class Line(Scored):
    """As a `Scored`, it holds its predictions for the rows that it was fitted to."""

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.design = Design(
            [
                Labels(column)
                if column.kind == "category"
                else Amount(
                    column,
                    self.request.degree,
                    logged=cases.is_logged(column),
                    centred=self.request.intercept,
                )
                for column in cases.inputs
            ]
            + seasons_for(cases.inputs, self.request.season)
        )
        if not within_limits(len(cases), self.design.width):
            raise InputError(
                f"{count(self.design.width, 'weight')} on {count(len(cases), 'row')} is past the limit. "
                "Choose fewer inputs, or ones with fewer labels.",
                option="x",
            )
        self.matrix = self.design.encode([column.values for column in cases.inputs])
        self.fit = fit_linear(self.matrix, self.target, intercept=self.request.intercept)

    def only(self, which: Ints | Mask) -> "Line":
        """Fitted again to some of its rows."""
        return Line(self.cases.only(which))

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
    def predicted(self) -> Floats:  # type: ignore[override]
        return self.in_units(self.fitted)

    @cached_property
    def leverage(self) -> Floats:
        return self.fit.leverage(self.matrix)

    @cached_property
    def loo_residuals(self) -> Floats:
        """Each row's miss when the line is fitted to all the others. A one-of-a-kind row gets the average."""
        alone = self.leverage > 1 - 1e-9
        return np.where(alone, self.target - self.target.mean(), self.residuals / np.where(alone, 1, 1 - self.leverage))

    @property
    def exact(self) -> bool:
        return self.fit.ss_residual <= EXACT * (self.fit.ss_total + len(self) * 1e-6 * self.fit.level**2)

    def basis_at(self, rows: Ints | slice) -> Floats:
        """(rows, terms): part of the orthonormal columns that span the model."""
        whitened = self.fit.whiten(self.matrix[rows])
        level = np.full((len(whitened), int(self.fit.has_intercept)), len(self) ** -0.5)
        basis = np.empty_like(whitened, shape=(len(whitened), level.shape[1] + whitened.shape[1]))
        return np.concatenate([level, whitened], axis=1, out=basis)

    @cached_property
    def basis(self) -> Floats:
        return self.basis_at(slice(None))

    def leaving_out(self, rows: Ints) -> tuple[Floats, Floats]:
        """`basis_at(rows)`, and how far the weights on it fall without those rows. Nothing is fitted again."""
        basis = self.basis_at(rows)
        remaining = np.eye(basis.shape[1]) - basis.T @ basis
        pull = basis.T @ self.residuals[rows]
        with suppress(np.linalg.LinAlgError):  # unless some weight rests on those rows alone, there is a quicker way
            if np.linalg.cholesky(remaining).diagonal().min() > 1e-3:
                return basis, np.linalg.solve(remaining, pull)
        return basis, np.linalg.pinv(remaining, rcond=1e-10, hermitian=True) @ pull

    @cached_property
    def held_back(self) -> list[Ints]:
        """Each share of the rows in turn. In a large file one share is test enough."""
        if len(self) > MOST_ROWS_IN_TURN and self.cases.clients is None:
            draws = np.random.default_rng(self.request.shuffle).integers(
                self.request.folds, size=len(self), dtype=np.uint8
            )
            return [np.flatnonzero(draws == 0)]
        folds = self.cases.folds
        return [
            np.flatnonzero(folds == fold) for fold in range(folds.max() + 1 if len(self) <= MOST_ROWS_IN_TURN else 1)
        ]

    @cached_property
    def _out_of_fold(self) -> tuple[Ints, Floats]:
        """The rows that were held back, fold by fold, and their predictions on the fitted scale."""
        fitted = []
        for held in self.held_back:
            basis, fall = self.leaving_out(held)
            fitted.append(self.fitted[held] - basis @ fall)
        return np.concatenate(self.held_back), np.concatenate(fitted)

    @cached_property
    def held_out(self) -> Scored:
        rows, fitted = self._out_of_fold
        order = np.argsort(rows, kind="stable")
        return Scored(self.cases.only(rows[order]), self.in_units(fitted[order]))

    @cached_property
    def unseen(self) -> Unseen:
        y, (rows, fitted) = self.cases.outcome.values, self._out_of_fold
        averages = [np.full(len(held), (y.sum() - y[held].sum()) / (len(y) - len(held))) for held in self.held_back]
        miss = mean_absolute_error(y[rows], self.in_units(fitted))
        average_miss = mean_absolute_error(y[rows], np.concatenate(averages))
        return Unseen(miss * (miss > 1e-10 * average_miss), average_miss, r_squared(self.target[rows], fitted))

    @cached_property
    def _in_users_units(self) -> tuple[float, list[Term]]:
        with np.errstate(all="ignore"):
            return self.design.terms(self.fit)

    @property
    def intercept(self) -> float:
        return self._in_users_units[0]

    @property
    def terms(self) -> list[Term]:
        return self._in_users_units[1]

    @cached_property
    def _sandwich(self) -> Sandwich:
        return linear_sandwich(self.fit, self.matrix, self.target, clusters=self.cases.clusters)

    def margins(self, contrasts: Floats) -> list[Margin]:
        """For each row of `contrasts` times the weights, allowing for uneven spread and for rows that go together."""
        return self._sandwich.margins(np.pad(contrasts, ((0, 0), (1, 0))))

    @cached_property
    def term_margins(self) -> dict[str, Margin]:
        return self.design.term_margins(self.terms, self.margins)
