"""The chance of an event, by logistic regression."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Labels, Term
from mlcore.models.line import Line
from mlcore.models.model import Model, Scored
from mlcore.models.series import clusters_of
from mlcore.stats.logistic import chance_of, fit_logistic, log_odds_without
from mlcore.stats.margin import Margin
from mlcore.stats.sandwich import logistic_sandwich

_ROWS_AVERAGED = 5_000
_DELTA_FAILS = 1.25  # times the delta method's reach


class ChanceModel(Model, Protocol):
    """A model whose outcome is as `as_yes_or_no` gives it, and whose predictions are chances."""

    def chance_range(self, values: Sequence[Floats], coverage: float) -> tuple[Floats, Floats]:
        """How low and how high each case's true chance could be."""


class Chance:
    """The log-odds are `intercept` plus `weights` on the columns of `design`."""

    def __init__(self, cases: Cases) -> None:
        self.cases, self.request = cases, cases.request
        self._line = Line(cases)  # the same columns, centring and folds serve
        self.design, self.matrix, self.happened = self._line.design, self._line.matrix, cases.outcome.values
        self.fit = fit_logistic(self.matrix, self.happened, frame=self._line.fit, separated=bool(self.one_sided))
        self.weights = self.fit.weights
        with np.errstate(all="ignore"):
            self.intercept, terms = self.design.terms(replace(self._line.fit, weights=self.weights, level=self._level))
        self.terms: Sequence[Term] = terms

    @property
    def _level(self) -> float:
        return float(self.fit.maximum.weights[0])

    @cached_property
    def one_sided(self) -> list[tuple[str, str, int, int]]:
        """Each label whose rows all have one answer: its column, itself, its rows and that answer."""
        found = []
        for column in self.cases.inputs:
            if column.kind == "category":
                codes = column.values.astype(np.intp)
                rows, events = np.bincount(codes), np.bincount(codes, self.happened)
                found += [
                    (column.name, column.labels[code], int(rows[code]), int(events[code] > 0))
                    for code in np.flatnonzero((rows > 0) & ((events == 0) | (events == rows))).tolist()
                ]
        return found

    @cached_property
    def log_odds(self) -> Floats:
        return self.fit.log_odds(self.matrix)

    @cached_property
    def splits_perfectly(self) -> bool:
        if not self.fit.separated:
            return False
        return bool(self.log_odds[self.happened == 1].min() > self.log_odds[self.happened == 0].max())

    def predict(self, values: Sequence[Floats]) -> Floats:
        return self.fit.predict(self.design.encode(values))

    @cached_property
    def fitted(self) -> Scored:
        """Its chances for the rows that it learned from, which no shuffle changes."""
        return Scored(self.cases, chance_of(self.log_odds))

    @cached_property
    def held_out(self) -> Scored:
        folds = self._line.held_back
        if len(folds) == 1 and len(folds[0]) < len(self.cases):
            unseen = log_odds_without(self.fit, self.matrix[folds[0]], self.happened[folds[0]])
            return Scored(self.cases.only(folds[0]), chance_of(unseen))
        chances = np.empty(len(self.cases))
        for held in folds:
            chances[held] = self._without(held)
        return Scored(self.cases, chances)

    def _without(self, held: Ints) -> Floats:
        rest = np.delete(np.arange(len(self.cases)), held)
        if not len(rest):
            return np.full(len(held), 0.5)
        matrix = np.asfortranarray(self.matrix[rest])
        fit = fit_logistic(matrix, self.happened[rest], start=self.log_odds[rest], separated=self.fit.separated)
        return fit.predict(self.matrix[held])

    @cached_property
    def _clusters(self) -> Ints | None:
        return clusters_of(self.cases, self.fitted.residuals)

    @cached_property
    def _clustered(self) -> Floats | None:
        """The covariance of the fit's intercept and weights, if rows go together."""
        if self._clusters is None:
            return None
        coefficients = np.append(self.fit.intercept, self.weights)
        return logistic_sandwich(coefficients, self.matrix, self.happened, clusters=self._clusters).covariance

    @cached_property
    def covariances(self) -> list[Floats]:
        """On the fit's basis: the textbook one and, if rows go together, one that allows for that."""
        if self._clustered is None:
            return [self.fit.covariance]
        to_coefficients = np.vstack([np.zeros(len(self.fit.covariance)), self.fit.to_weights])
        to_coefficients[0] = -self.fit.frame.centre @ self.fit.to_weights
        to_coefficients[0, 0] = 1
        back = np.linalg.pinv(to_coefficients)
        return [self.fit.covariance, back @ self._clustered @ back.T]

    def _multiplier(self, coverage: float) -> float:
        clusters, tail = self._clusters, (1 + coverage) / 2
        return float(special.ndtri(tail) if clusters is None else special.stdtrit(max(clusters.max(), 1), tail))

    def _errors(self, contrasts: Floats) -> Floats:
        variances = [np.einsum("ij,ij->i", contrasts @ each, contrasts) for each in self.covariances]
        return np.sqrt(np.maximum.reduce([np.zeros(len(contrasts)), *variances]))

    def _bounds(self, contrasts: Floats, coverage: float) -> tuple[Floats, Floats, Floats]:
        """Each of some sums of the weights on the basis, with its low and high ends."""
        middle, multiplier = contrasts @ self.fit.maximum.weights, self._multiplier(coverage)
        reach = multiplier * self._errors(contrasts)
        low, high = middle - reach, middle + reach
        if self.splits_perfectly:
            # The curve could be any steeper, and Wald's margin wrongly allows as much the other way.
            share, covariance = self.fit.flattest(self.matrix, self.happened, multiplier**2)
            reach = multiplier * np.sqrt(np.maximum(np.einsum("ij,ij->i", contrasts @ covariance, contrasts), 0))
            low = np.where(middle > 0, np.maximum(low, share * middle - reach), low)
            high = np.where(middle < 0, np.minimum(high, share * middle + reach), high)
        return middle, low, high

    def chance_range(self, values: Sequence[Floats], coverage: float) -> tuple[Floats, Floats]:
        _, low, high = self._bounds(self.fit.basis(self.design.encode(values)), coverage)
        return chance_of(low), chance_of(high)

    @cached_property
    def margins(self) -> dict[str, Margin]:
        """Of each term, in log-odds."""

        def on_weights(contrasts: Floats) -> list[Margin]:
            ends = zip(*self._bounds(contrasts @ self.fit.to_weights, 0.95), strict=True)
            return [Margin(*map(float, each)) for each in ends]

        return self.design.term_margins(self.terms, on_weights)

    @cached_property
    def _sample(self) -> Floats:
        return self.matrix[:: 1 + len(self.matrix) // _ROWS_AVERAGED]

    def rise(self, part: Amount | Labels, before: Floats, after: Floats) -> Margin:
        """How far the average chance moves when one input goes from `before` to `after`, and the others stay.

        Each is one value for every row, or one for each of `sampled(part)`.
        """
        span, bases = self.design.slices[list(self.design.parts).index(part)], []
        for values in (before, after):
            matrix = self._sample.copy()
            matrix[:, span] = part.encode(values)
            bases.append(self.fit.basis(matrix))
        (first, second), weights = bases, self.fit.maximum.weights
        start, end = chance_of(first @ weights), chance_of(second @ weights)
        gradient = ((end * (1 - end)) @ second - (start * (1 - start)) @ first) / len(first)
        size, error = float((end - start).mean()), float(self._errors(gradient[None])[0])
        ends = [size + side * self._multiplier(0.95) * error for side in (-1, 1)]
        # A steep curve hardly changes the average by steepening, which hides from the delta method how much flatter
        # it could be. So the weights are also moved to the flat end of their own margin.
        contrast = (second - first).mean(axis=0)
        pull = max((each @ contrast for each in self.covariances), key=lambda each: each @ contrast)
        if pull @ contrast > 0 and not self.splits_perfectly:
            flatter = weights - np.sign(size) * self._multiplier(0.95) * pull / np.sqrt(pull @ contrast)
            flat = float((chance_of(second @ flatter) - chance_of(first @ flatter)).mean())
            ends += [flat] * (abs(flat - size) > _DELTA_FAILS * (ends[1] - size) or flat * size < 0)
        return Margin(size, max(min(ends), -1), min(max(ends), 1), error)

    def sampled(self, part: Amount | Labels) -> Floats:
        return part.column.values[:: 1 + len(self.matrix) // _ROWS_AVERAGED]

    @cached_property
    def sways(self) -> list[float]:
        """How much each input moves the log-odds."""
        return [float(np.std(self._sample[:, span] @ self.weights[span])) for span in self.design.slices]

    @cached_property
    def p_value(self) -> float:
        """The likelihood-ratio test of all the inputs together, allowing for copies and for rows that go together."""
        terms = len(self.fit.covariance) - 1
        if not terms:
            return 1.0
        weights = self.fit.maximum.weights[1:]
        walds = [weights @ np.linalg.lstsq(each[1:, 1:], weights)[0] for each in self.covariances]
        worth = min(min(walds) / walds[0] if walds[0] else 1, self.cases.different / len(self.cases))
        return float(special.chdtrc(terms, max(self.fit.null_deviance - self.fit.deviance, 0) * worth))
