"""95% margins for a fit's coefficients that assume neither an even spread nor, given clusters, independent rows.

The covariance is the jackknife's: HC3 for single rows, and CR3 for clusters. Where a coefficient rests on few rows or
clusters, or on skewed residuals, the usual t multiplier is too small, and `Sandwich.margins` raises it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints
from mlcore.stats.least_squares import LinearFit, blocks_of, fit_linear
from mlcore.stats.margin import Margin

_WIDE = 10_000  # contrasts × rank
_HEAVY = 0.02  # leverage above which a cluster is worked through exactly
_MOST_PAIRED = 16
_TOO_LIGHT_TO_MATTER = 0.005  # leverage that leaves any coefficient 200 degrees of freedom
_ALONE = 1 - 1e-8  # leverage at which it fits itself, and leaves no residual to learn the spread from
_SKEW_COST = 0.89  # Edgeworth: at 95%, squared skewness costs a t interval as much cover as this much of 1 / df
_MOST_SKEW_COST = 0.7  # the expansion overshoots for a handful of very skewed rows
_SLACK = 1.15  # the usual margin stands while it is expected to miss at most this many times too often


@dataclass(frozen=True)
class Sandwich:
    """Coefficients are the intercept, then one for each input. An input that was not kept has 0, with no margin."""

    coefficients: Floats
    basis: Floats  # (rows, rank): orthonormal columns that span the weighted design
    to_coefficients: Floats  # (coefficients, rank)
    residuals: Floats  # weighted
    clusters: Ints | None  # numbered from 0, with none skipped
    skewness: float  # of the residuals

    @cached_property
    def covariance(self) -> Floats:
        meat = self._unseen.T @ self._unseen * (self.residuals @ self.residuals / self._df_residual)
        for block in self._blocks:
            scores = self._left_out_scores(block)
            meat += scores.T @ scores
        return self.to_coefficients @ meat @ self.to_coefficients.T

    def margins(self, contrasts: Floats | None = None, *, level: float = 0.95) -> list[Margin]:
        """A margin for each coefficient, or for each row of `contrasts` (any, coefficients) times the coefficients."""
        contrasts = np.eye(len(self.coefficients)) if contrasts is None else np.atleast_2d(contrasts)
        estimates = contrasts @ self.coefficients
        errors = np.sqrt(np.maximum(np.einsum("ij,ij->i", contrasts @ self.covariance, contrasts), 0))
        df, inflation = self._satterthwaite((contrasts @ self.to_coefficients).T)
        usual_df = self._df_residual if self.clusters is None else max(len(self._leverage) - 1, 1)
        usual_inflation = 1 if self.clusters is None else np.sqrt(1 + 1 / usual_df)  # the jackknife's G / (G − 1)
        tail = (1 - level) / 2
        usual = special.stdtrit(usual_df, tail) / usual_inflation
        widths = errors * -np.minimum(usual, special.stdtrit(df, tail * _SLACK) / inflation)
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(estimates == 0, 0, np.abs(estimates) / errors)
        tails = special.stdtr(usual_df, -t * usual_inflation), special.stdtr(df, -t * inflation) / _SLACK
        p_values = 2 * np.maximum(*tails)
        columns = (estimates, estimates - widths, estimates + widths, errors, p_values)
        return [Margin(*map(float, each)) for each in zip(*columns, strict=True)]

    @property
    def _df_residual(self) -> int:
        return max(self.basis.shape[0] - self.basis.shape[1], 1)

    @property
    def _blocks(self) -> list[slice]:
        return blocks_of(self.basis) if self.clusters is None else [slice(None)]

    def _by_cluster(self, values: Floats) -> Floats:
        if self.clusters is None:
            return values
        return np.stack([np.bincount(self.clusters, column) for column in values.T], axis=1)

    @cached_property
    def _leverage(self) -> Floats:
        """Of each row, or summed over each cluster."""
        return self._by_cluster(np.einsum("ij,ij->i", self.basis, self.basis)[:, None])[:, 0]

    @cached_property
    def _heavy_clusters(self) -> dict[int, tuple[Floats, Floats]]:
        """The eigenvalues, and eigenvectors as rows, of each one's share of the basis."""
        if self.clusters is None:
            return {}
        rows = np.flatnonzero((self._leverage > _HEAVY)[self.clusters])
        rows = rows[np.argsort(self.clusters[rows], kind="stable")]
        found = {}
        for members in np.split(rows, np.flatnonzero(np.diff(self.clusters[rows])) + 1) if len(rows) else []:
            own = self.basis[members]
            tall = len(own) > own.shape[1]
            _, values, vectors = np.linalg.svd(own.T @ own if tall else own, full_matrices=False)
            found[int(self.clusters[members[0]])] = (values if tall else values**2), vectors
        return found

    @cached_property
    def _unseen(self) -> Floats:
        """Directions that one row or cluster settles alone. They take the pooled variance, for want of their own."""
        if self.clusters is None:
            return self.basis[self._leverage > _ALONE]
        alone = (vectors[values > _ALONE] for values, vectors in self._heavy_clusters.values())
        return np.vstack([self.basis[:0], *alone])

    def _left_out_scores(self, block: slice) -> Floats:
        """How far the weights on the basis move when each row, or cluster, is left out."""
        if self.clusters is None:
            return self.basis[block] * (self.residuals[block] * _stretch(self._leverage[block]))[:, None]
        scores = self._by_cluster(self.basis * self.residuals[:, None])
        # Light clusters take two terms of (I − H)⁻¹ = I + H + H² + …, which is right to 0.04%.
        echoes = np.einsum("ij,ij->i", self.basis, scores[self.clusters])
        moves = scores + self._by_cluster(self.basis * echoes[:, None])
        for cluster, (values, vectors) in self._heavy_clusters.items():
            moves[cluster] = (_stretch(values) * (vectors @ scores[cluster])) @ vectors
        return moves

    def _satterthwaite(self, directions: Floats) -> tuple[Floats, Floats]:
        """Each contrast's degrees of freedom, and how far the jackknife overstates its error (Hansen's K and a).

        They come from the mean and variance of the variance estimate under an even spread. For single rows the
        variance is an upper bound, which is exact for the gap between two groups and takes one pass over the rows.
        """
        lengths = np.linalg.norm(directions, axis=0)
        if self._leverage.max() * (1 + self.skewness**2) < _TOO_LIGHT_TO_MATTER:
            return np.full(len(lengths), np.inf), np.ones(len(lengths))
        directions = directions / np.where(lengths > 0, lengths, 1)
        mean, spread, cubes = np.zeros((3, len(lengths)))
        for block in self._blocks:
            # Degrees of freedom need few digits, and for a wide design this is most of the work.
            kind = np.float32 if directions.size > _WIDE else np.float64
            pulls = self.basis[block].astype(kind, copy=False) @ directions.astype(kind, copy=False)
            cubes += np.einsum("ij,ij,ij->j", pulls, pulls, pulls)
            shares = self._by_cluster(pulls * pulls)
            stretch = _stretch(self._leverage[block])[:, None] if self.clusters is None else 1.0
            shares *= stretch
            for cluster, (values, vectors) in self._heavy_clusters.items():
                shares[cluster] = (values * _stretch(values)) @ (vectors @ directions) ** 2
            mean += shares.sum(axis=0)
            spread += np.einsum("ij,ij->j", shares, np.multiply(shares, stretch, dtype=shares.dtype))
        spread += self._between_clusters(directions)
        unseen = ((self._unseen @ directions) ** 2).sum(axis=0)
        mean = np.where(lengths > 0, mean + unseen, 1)
        skew = _SKEW_COST * (self.skewness * cubes) ** 2
        per_df = (spread + unseen**2 / self._df_residual) / mean**2 + skew / (1 + skew / _MOST_SKEW_COST)
        return 1 / np.clip(per_df, 1 / self._df_residual, 1), np.sqrt(mean)

    def _between_clusters(self, directions: Floats) -> Floats:
        """What the heaviest clusters add to that variance by sharing one fit."""
        heaviest = sorted(self._heavy_clusters, key=lambda cluster: -self._leverage[cluster])[:_MOST_PAIRED]
        echoes = np.empty((directions.shape[1], len(heaviest), len(directions)))
        for place, cluster in enumerate(heaviest):
            values, vectors = self._heavy_clusters[cluster]
            echoes[:, place] = (directions.T @ vectors.T * (values * _stretch(values))) @ vectors
        return np.asarray(2 * (np.triu(echoes @ echoes.transpose(0, 2, 1), 1) ** 2).sum(axis=(1, 2)))


def linear_sandwich(fit: LinearFit, inputs: Floats, y: Floats, *, clusters: Ints | None = None) -> Sandwich:
    """For `fit = fit_linear(inputs, y)`. Rows that share a value of `clusters` may share their luck."""
    inputs = inputs.reshape(len(y), -1)
    rank, constant = fit.whitener.shape[1], int(fit.has_intercept)
    basis = np.empty((len(y), constant + rank), order="F" if rank**2 < _WIDE else "C")
    basis[:, :constant] = fit.rows**-0.5
    for block in blocks_of(inputs):
        basis[block, constant:] = fit.whiten(inputs[block])
    to_coefficients = np.zeros((1 + len(fit.weights), constant + rank))
    to_coefficients[0, :constant] = fit.rows**-0.5
    to_coefficients[:, constant:] = np.vstack([-fit.centre @ fit.whitener, fit.whitener])
    residuals = y - fit.predict(inputs)
    coefficients = np.append(fit.intercept, fit.weights)
    return Sandwich(coefficients, basis, to_coefficients, residuals, _numbered(clusters), skewness(residuals))


def logistic_sandwich(
    coefficients: Floats, inputs: Floats, events: Floats, *, clusters: Ints | None = None
) -> Sandwich:
    """For log-odds of `coefficients[0] + inputs @ coefficients[1:]`, fitted to `events` of 0 and 1."""
    inputs = inputs.reshape(len(events), -1)
    chances = np.clip(special.expit(coefficients[0] + inputs @ coefficients[1:]), 1e-10, 1 - 1e-10)
    weights = chances * (1 - chances)
    roots, centre = np.sqrt(weights), weights @ inputs / weights.sum()
    weighted = np.column_stack([roots, (inputs - centre) * roots[:, None]])
    weighted[:, 1:][:, np.ptp(inputs, axis=0) == 0] = 0
    residuals = (events - chances) / roots
    step = fit_linear(weighted, residuals, intercept=False)
    to_coefficients = step.whitener.copy()
    to_coefficients[0] -= centre @ step.whitener[1:]
    return Sandwich(coefficients, step.whiten(weighted), to_coefficients, residuals, _numbered(clusters), 0.0)


def skewness(values: Floats) -> float:
    centred = values - values.mean()
    centred /= np.sqrt(centred @ centred / len(values)) or 1
    return float((centred * centred) @ centred / len(values))


def _numbered(clusters: Ints | None) -> Ints | None:
    return None if clusters is None else np.unique(clusters, return_inverse=True)[1]


def _stretch(leverage: Floats) -> Floats:
    return np.where(leverage > _ALONE, 0, 1 / (1 - np.minimum(leverage, _ALONE)))
