"""Examples to learn from, and the ways of picking some of them."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.scoring import hold_back

_DUST = 1e-9  # of the largest outcome: anything smaller is the computer's rounding


@dataclass(frozen=True, eq=False)
class Examples:
    """`inputs` is (rows, columns), and a single input may be given as (rows,). For classes, `y` holds their numbers."""

    inputs: Floats
    y: Floats

    def __post_init__(self) -> None:
        if self.inputs.ndim == 1:
            object.__setattr__(self, "inputs", self.inputs[:, None])

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: slice | Mask | Ints) -> "Examples":
        return Examples(self.inputs[rows], self.y[rows])

    @property
    def x(self) -> Floats:
        """The main input, which charts put along the bottom."""
        return self.inputs[:, 0]

    def between(self, low: float, high: float) -> "Examples":
        """Those whose main input is from `low` to `high`, both included."""
        return self[(self.x >= low) & (self.x <= high)]

    def draw(self, size: int, seed: int) -> "Examples":
        """`size` of them at random without replacement, or all if there are no more than that."""
        return self if size >= len(self) else self[np.random.default_rng(seed).choice(len(self), size, replace=False)]

    def split(self, share: float, seed: int) -> tuple["Examples", "Examples"]:
        """The training set, and the `share` held out."""
        unseen = hold_back(len(self), share, seed=seed)
        return self[~unseen], self[unseen]

    def averages(self, fewest: int) -> "Examples":
        """The mean outcome at each value of the main input that at least `fewest` examples share."""
        values, group, sizes = np.unique(self.x, return_inverse=True, return_counts=True)
        return Examples(values, np.bincount(group, self.y, len(values)) / sizes)[sizes >= fewest]

    def tidy(self, amounts: Floats) -> Floats:
        """Amounts in the outcome's units, with rounding dust swept to zero."""
        return np.where(np.abs(amounts) > _DUST * np.abs(self.y).max(), amounts, 0.0)
