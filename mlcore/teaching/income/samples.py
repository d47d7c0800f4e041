"""Cases with one input and one outcome, the ways of picking some of them, and the curve through them."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.extrapolation import Reach
from mlcore.stats.least_squares import LinearFit, Powers, fit_linear
from mlcore.stats.scoring import hold_back


@dataclass(frozen=True)
class Curve:
    """A least-squares polynomial in one input. Call it to predict."""

    powers: Powers
    fit: LinearFit
    reach: Reach

    def __call__(self, x: Floats) -> Floats:
        return self.fit.predict(self.powers(x))

    def at(self, x: float) -> float:
        return float(self(np.array([x]))[0])

    @property
    def degree(self) -> int:
        """The degree that the cases could settle, which may be less than was asked for."""
        return int(self.fit.kept.sum())

    @property
    def coefficients(self) -> Floats:
        """Of 1, x, x², …: for a straight line, the intercept and the slope."""
        coefficients = self.powers.unscale(self.fit.weights)
        coefficients[0] += self.fit.intercept
        return coefficients


@dataclass(frozen=True, eq=False)
class Sample:
    x: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: Mask | Ints) -> "Sample":
        return Sample(self.x[rows], self.y[rows])

    def between(self, low: float, high: float) -> "Sample":
        """The cases whose input is from `low` to `high`, both included."""
        return self[(self.x >= low) & (self.x <= high)]

    def draw(self, size: int, seed: int) -> "Sample":
        """`size` different cases at random, or all of them if there are no more than that."""
        return self if size >= len(self) else self[np.random.default_rng(seed).choice(len(self), size, replace=False)]

    def split(self, share: float, seed: int) -> tuple["Sample", "Sample"]:
        """The cases left to learn from, and the `share` held back."""
        unseen = hold_back(len(self), share, seed=seed)
        return self[~unseen], self[unseen]

    def curve(self, degree: int = 1) -> Curve:
        """With too few different inputs for `degree`, it is the lowest-degree curve that fits as well."""
        powers = Powers.spanning(self.x, degree)
        return Curve(powers, fit_linear(powers(self.x), self.y), Reach.of(self.x))

    def averages(self, fewest: int) -> "Sample":
        """The average outcome at each input that at least `fewest` cases share."""
        values, group, sizes = np.unique(self.x, return_inverse=True, return_counts=True)
        return Sample(values, np.bincount(group, self.y, len(values)) / sizes)[sizes >= fewest]

    def grown(self, rate: float, years: float) -> "Sample":
        """The same cases after every outcome has changed by the share `rate` each year."""
        return Sample(self.x, self.y * (1 + rate) ** years)

    def lean(self, curve: Curve) -> float:
        """How far the curve's predictions for these cases are too high, on average."""
        return float(np.mean(curve(self.x) - self.y))


def share_ahead(first: Floats, second: Floats) -> float:
    """Of all pairs with one value from each, the share in which the first is strictly larger."""
    return float(np.searchsorted(np.sort(second), first, side="left").mean() / len(second))
