"""Logistic regression on arrays, by Newton's method.

Where some inputs split the two answers perfectly (separation), the likeliest weights are infinite. The fit is then
Firth's, which amounts to adding half a case of each answer for every learned number.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.stats.least_squares import LinearFit, fit_linear

_BLOCK_ROWS = 8_192  # so that each pass over the rows stays in the processor's cache
_ROWS_FOR_START = 20_000
_MOST_STEPS = 100
_MOST_HALVINGS = 30
_SETTLED = 1e-3  # the most that a step moves any row's log-odds; the error after it is about the square
_NO_GAIN = 1e-7  # in deviance


def chance_of(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.maximum(log_odds, -700)))


def log_odds_of(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-12, 1 - 1e-12)
    return np.log(chance / (1 - chance))


@dataclass(frozen=True)
class Maximum:
    """Where the climb ended. `information` is the curvature there, with any penalty: the inverse of the covariance."""

    weights: Floats
    information: Floats
    deviance: float
    finite: bool  # False if the weights were still growing when the likelihood stopped


@dataclass(frozen=True)
class LogisticFit:
    """`log-odds ≈ intercept + inputs @ weights`. An input that adds nothing to the earlier ones gets weight 0."""

    frame: LinearFit  # centres and whitens the inputs
    maximum: Maximum  # on `basis`
    null_deviance: float
    separated: bool

    def basis(self, inputs: Floats) -> Floats:
        """(rows, learned): a column of ones, then the inputs made uncorrelated and of variance 1 in the fitted rows."""
        return _basis(self.frame, inputs)

    @property
    def to_weights(self) -> Floats:
        """(inputs, learned): turns weights on `basis` into weights on the inputs."""
        return np.pad(self.frame.whitener * self.frame.rows**0.5, ((0, 0), (1, 0)))

    @property
    def weights(self) -> Floats:
        return self.to_weights @ self.maximum.weights

    @property
    def intercept(self) -> float:
        return float(self.maximum.weights[0] - self.frame.centre @ self.weights)

    @property
    def kept(self) -> Mask:
        return self.frame.kept

    @property
    def deviance(self) -> float:
        return self.maximum.deviance

    @property
    def covariance(self) -> Floats:
        """The textbook covariance of the weights on `basis`, which takes each row as separate evidence."""
        return _inverse(self.maximum.information)

    @property
    def standard_errors(self) -> Floats:
        return np.sqrt(np.einsum("ij,ij->i", self.to_weights @ self.covariance, self.to_weights))

    def log_odds(self, inputs: Floats) -> Floats:
        weights = self.weights
        found = np.empty(len(inputs))
        for block in _blocks(len(inputs)):
            found[block] = self.maximum.weights[0] + (inputs[block] - self.frame.centre) @ weights
        return found

    def predict(self, inputs: Floats) -> Floats:
        return chance_of(self.log_odds(inputs))

    def flattest(self, inputs: Floats, y: Floats, rise: float) -> tuple[float, Floats]:
        """The share of the weights at which the deviance has risen by `rise`, and their covariance held there."""
        basis, weights, low, high = self.basis(inputs), self.maximum.weights, 0.0, 1.0
        for _ in range(12):
            share = (low + high) / 2
            deviance, _, information = _derivatives(basis, y, share * weights)
            low, high = (share, high) if deviance > self.deviance + rise else (low, share)
        return low, _inverse(information) - np.outer(weights, weights) / (weights @ information @ weights)


def fit_logistic(
    inputs: Floats, y: Floats, *, start: Floats | None = None, separated: bool = False, frame: LinearFit | None = None
) -> LogisticFit:
    """Fit `y` (rows,) of ones and zeros to `inputs` (rows, columns).

    `start` is a guess at each row's log-odds. It saves time, as do `separated` and `frame` if already known.
    """
    y = np.asarray(y, dtype=float)
    frame = frame or fit_linear(inputs, y)
    basis, events = _basis(frame, inputs), y.sum()
    level: Floats = np.zeros(basis.shape[1])
    level[0] = np.log((events + 0.5) / (len(y) - events + 0.5))
    first = level
    if start is not None:
        first = start @ basis / len(y)
    elif len(y) > 3 * _ROWS_FOR_START:
        sample = slice(None, None, len(y) // _ROWS_FOR_START | 1)
        first = maximise_likelihood(basis[sample], y[sample], level, penalty=0.01 * np.eye(len(level))).weights
    maximum = maximise_likelihood(basis, y, first, firth=separated)
    if not maximum.finite:
        maximum, separated = maximise_likelihood(basis, y, level, firth=True), True
    null = -2 * sum(float(each * np.log(each / len(y))) for each in (events, len(y) - events) if each)
    return LogisticFit(frame, maximum, null, separated)


def log_odds_without(fit: LogisticFit, inputs: Floats, y: Floats) -> Floats:
    """For some of the fitted rows, from a fit without them. It takes one Newton step, which in a large file is all."""
    basis = fit.basis(inputs)
    _, score, information = _derivatives(basis, y, fit.maximum.weights)
    rest = np.linalg.pinv(fit.maximum.information - information, 1e-10, hermitian=True)
    return np.asarray(basis @ (fit.maximum.weights - rest @ score))


def maximise_likelihood(
    basis: Floats, y: Floats, start: Floats, *, penalty: Floats | None = None, firth: bool = False
) -> Maximum:
    """Minimise the deviance plus `weights @ penalty @ weights`. `basis` (rows, learned) includes any constant."""
    ridge = np.zeros((len(start), len(start))) if penalty is None else penalty

    def at(weights: Floats) -> tuple[float, float, Floats, Floats]:
        deviance, score, information = _derivatives(basis, y, weights)
        cost = deviance + weights @ ridge @ weights - (np.linalg.slogdet(information)[1] if firth else 0)
        return float(cost), deviance, score - ridge @ weights, information + ridge

    weights, stalled = start, 0
    cost, deviance, score, information = at(weights)
    for _ in range(_MOST_STEPS):
        curvature = information
        if firth:
            pull, stiffness = _half_cases(basis, weights, _inverse(information))
            score, curvature = score + pull, information + stiffness
        step = _inverse(curvature) @ score
        if np.abs(basis @ step).max() < _SETTLED:
            return Maximum(weights + step, information, deviance - float(score @ step), True)
        stalled += bool(score @ step < _NO_GAIN)
        if stalled > 1:  # near a real top, the second such step would have been tiny
            break
        for _ in range(_MOST_HALVINGS):
            trial = at(weights + step)
            if trial[0] <= cost + 1e-12 * abs(cost):
                break
            step = step / 2
        weights, (cost, deviance, score, information) = weights + step, trial
    return Maximum(weights, information, deviance, firth or penalty is not None)


def _blocks(rows: int) -> Iterator[slice]:
    return (slice(at, at + _BLOCK_ROWS) for at in range(0, rows, _BLOCK_ROWS))


def _basis(frame: LinearFit, inputs: Floats) -> Floats:
    basis = np.empty((len(inputs), 1 + frame.whitener.shape[1]), order="F")
    basis[:, 0] = 1
    for block in _blocks(len(inputs)):
        np.multiply(frame.whiten(inputs[block]), frame.rows**0.5, out=basis[block, 1:])
    return basis


def _inverse(information: Floats) -> Floats:
    """A direction with no curvature left gets a very large variance, not none."""
    sizes, directions = np.linalg.eigh(information)
    return np.asarray(directions / np.maximum(sizes, 1e-15 * sizes[-1] + 1e-200) @ directions.T)


def _derivatives(basis: Floats, y: Floats, weights: Floats) -> tuple[float, Floats, Floats]:
    """The deviance, and the slope and curvature of the log-likelihood."""
    deviance, score, information = 0.0, np.zeros(len(weights)), np.zeros((len(weights), len(weights)))
    for block in _blocks(len(y)):
        rows, sign = basis[block], 1 - 2 * y[block]
        odds_against = np.exp(np.clip(sign * (rows @ weights), -300, 300))
        right = 1 / (1 + odds_against)
        wrong = odds_against * right
        deviance -= 2 * float(np.log(right).sum())
        score -= (sign * wrong) @ rows
        information += (rows.T * (right * wrong)) @ rows
    return deviance, score, information


def _half_cases(basis: Floats, weights: Floats, covariance: Floats) -> tuple[Floats, Floats]:
    """What Firth's penalty adds to the slope and curvature: each row's leverage in cases, half of each answer."""
    pull, stiffness = np.zeros(len(weights)), np.zeros_like(covariance)
    for block in _blocks(len(basis)):
        rows = basis[block]
        chance = chance_of(rows @ weights)
        variance = chance * (1 - chance)
        leverage = variance * np.einsum("ij,ij->i", rows @ covariance, rows)
        pull += (leverage * (0.5 - chance)) @ rows
        stiffness += (rows.T * (leverage * variance)) @ rows
    return pull, stiffness
