"""How the spread of the residuals changes with the fitted value."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats import evidence

_POWERS = np.array([0.5, 0.75, 1.0, 1.25])
_OFFSETS = np.array([0.01, 0.04, 0.1, 0.2, 0.4, 0.8, 1.6, 4.0])  # times the middle row's distance from the narrow end
_ROWS = 3_000
_WORTH_IT = 4.0  # gain in log-likelihood that a changing spread must earn


@dataclass(frozen=True)
class Spread:
    """A residual at fitted value `u` is about (distance of u from `edge` + `offset`) ** `power`, up to one factor."""

    edge: float = 0.0
    direction: float = 1.0
    offset: float = 1.0
    power: float = 0.0

    def distance(self, fitted: Floats) -> Floats:
        return np.maximum(self.direction * (fitted - self.edge), 0) / self.offset + 1

    def __call__(self, fitted: Floats) -> Floats:
        return self.distance(fitted) ** self.power

    @classmethod
    def learn(cls, fitted: Floats, residuals: Floats, *, worth: float = _WORTH_IT) -> "Spread":
        """The likeliest of a small family, or an even spread if none is clearly likelier."""
        rows = evidence.spaced(len(fitted), _ROWS)
        fitted, sizes = fitted[rows], np.abs(residuals[rows])
        sizes = (sizes / (sizes.mean() or 1)).astype(np.float32)  # choosing among a few needs few digits
        best, lowest = cls(), _neg_log_likelihood(sizes, np.zeros((1, len(sizes)), np.float32))[0] - worth / len(sizes)
        for direction, edge in ((1.0, fitted.min()), (-1.0, fitted.max())):
            distances = direction * (fitted - edge)
            middle = float(np.median(distances)) or float(distances.mean())
            if middle <= 0:
                break
            logs = np.log1p(
                np.minimum(distances / middle, 1e30).astype(np.float32) / _OFFSETS[:, None].astype(np.float32)
            )
            losses = _neg_log_likelihood(
                sizes, np.multiply(logs[:, None], _POWERS[:, None], dtype=np.float32).reshape(-1, len(sizes))
            )
            if losses.min() < lowest:
                offset, power = divmod(int(losses.argmin()), len(_POWERS))
                best, lowest = cls(float(edge), direction, middle * _OFFSETS[offset], _POWERS[power]), losses.min()
        return best


def _neg_log_likelihood(sizes: Floats, log_spreads: Floats) -> Floats:
    """Laplace's negative log-likelihood for each candidate, with the wildest residuals capped."""
    scaled = sizes * np.exp(-log_spreads)
    capped = np.minimum(scaled, 5 * scaled.mean(axis=1, keepdims=True))
    return np.log(capped.mean(axis=1) + 1e-30) + log_spreads.mean(axis=1)


def fit_weighted(columns: Floats, y: Floats, spreads: Floats) -> Floats:
    """Least-squares weights with each row counting in inverse proportion to its spread squared. `y` may be a matrix."""
    weighted = columns / spreads[:, None]
    return weighted_inverse(weighted) @ (weighted.T @ (y.T / spreads).T)


def weighted_leverage(columns: Floats, spreads: Floats) -> Floats:
    weighted = columns / spreads[:, None]
    return np.asarray(np.einsum("ij,ij->i", weighted @ weighted_inverse(weighted), weighted))


def weighted_inverse(weighted: Floats) -> Floats:
    """Of the normal equations, for columns that were well scaled. A trace of ridge settles any that are redundant."""
    gram = weighted.T @ weighted
    gram[np.diag_indices_from(gram)] *= 1 + 1e-14
    return np.asarray(np.linalg.inv(gram + 1e-20 * (np.trace(gram) or 1) * np.eye(len(gram))))
