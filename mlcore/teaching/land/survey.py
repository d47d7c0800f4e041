"""A survey visits a few plots of a map, and nearest neighbours fills in the rest."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.stats.neighbours import Neighbours, Tuning, cross_validate
from mlcore.stats.rates import Outcomes
from mlcore.teaching.land.ground import MEASURES, Grid

_VOTES_A_PIECE = 250_000


@dataclass(frozen=True)
class Land:
    """The truth about every plot. A plot is a position in these arrays."""

    grid: Grid
    cells: Ints  # ascending, without the water
    vegetated: Mask

    @cached_property
    def points(self) -> dict[str, Floats]:
        """Where the plots are, for each way of measuring."""
        return {measure: self.grid.points(self.cells, measure) for measure in MEASURES}

    def plot_at(self, cell: int) -> int | None:
        """None for water."""
        plot = int(np.searchsorted(self.cells, cell))
        return plot if cell in self.cells[plot : plot + 1] else None


@dataclass(frozen=True)
class Vote:
    """How one cell was decided."""

    voters: Ints  # positions in the survey, nearest first
    for_vegetated: int
    share: float  # of the voting weight, for vegetated
    vegetated: bool
    nearest_km: float
    far: bool

    @property
    def level(self) -> bool:
        return self.share == 0.5


class Survey:
    """`size` plots drawn from those `allowed`, with a share of labels flipped. A larger survey adds to a smaller."""

    def __init__(
        self,
        land: Land,
        size: int,
        *,
        allowed: Mask,
        wrong: float = 0,
        measure: str = "ground",
        weighted: bool = False,
        seed: int = 0,
    ) -> None:
        rng = np.random.default_rng(seed)
        order, slips = rng.permutation(len(land.cells)), rng.random(len(land.cells))
        self.land = land
        self.known = order[allowed[order]][:size]
        self.flipped = slips[self.known].argsort().argsort() < round(wrong * len(self.known))
        self.labels = land.vegetated[self.known] ^ self.flipped
        self.unvisited = np.ones(len(land.cells), dtype=bool)
        self.unvisited[self.known] = False
        self._measure, self._weighted, self._power = measure, weighted, 1 if measure == "blocks" else 2
        self._codes = self.labels.astype(int)
        self._points = land.points[measure][self.known]
        self._model = Neighbours(self._points, self._codes, weighted=weighted, power=self._power)
        self._ruler = Neighbours(land.points["ground"][self.known], self._codes)
        self.widest_gap_km = self._ruler.widest_gap()

    def _nearest_km(self, on_globe: Floats) -> Floats:
        return self._ruler.poll(on_globe, 1).distances[:, 0]

    def maps(self, most: int) -> Mask:
        """(most, plots): row K − 1 is True where K voters say vegetated."""
        poll = self._model.poll_by_sorting if 10 * most >= len(self.known) else self._model.poll
        # A piece at a time keeps the working arrays to a few megabytes.
        pieces = np.array_split(self.land.points[self._measure], 1 + len(self.land.cells) * most // _VOTES_A_PIECE)
        return np.hstack([poll(piece, most).winners(most).astype(bool) for piece in pieces])

    def far(self) -> Mask:
        """The plots that are farther from every known plot than any known plot is from its nearest fellow."""
        return self._nearest_km(self.land.points["ground"]) > self.widest_gap_km

    def vote(self, cell: int, k: int) -> Vote:
        cells = np.array([cell])
        poll = self._model.poll(self.land.grid.points(cells, self._measure), k)
        bare, vegetated = poll.tally(k, 2)[0]
        km = float(self._nearest_km(self.land.grid.points(cells, "ground"))[0])
        share = float(vegetated / (bare + vegetated))
        winner = bool(poll.winners(k)[-1, 0] if bare == vegetated else vegetated > bare)
        return Vote(poll.rows[0], int(poll.votes.sum()), share, winner, km, km > self.widest_gap_km)

    def check(self, predicted: Mask) -> Outcomes:
        """A predicted map against the truth, on plots that the survey did not visit. A yes is vegetated."""
        return Outcomes.of(predicted[self.unvisited], self.land.vegetated[self.unvisited])

    def check_majority(self) -> Outcomes:
        """The same for a map that gives the survey's commoner label everywhere."""
        return self.check(np.full(len(self.unvisited), self.majority))

    @property
    def majority(self) -> bool:
        """The commoner label in the survey."""
        return bool(self.labels.mean() >= 0.5)

    @property
    def majority_share(self) -> float:
        return float(np.mean(self.labels == self.majority))

    def training_accuracy(self, most: int) -> Floats:
        """For K = 1 to `most`, on the known plots themselves, each of which is its own nearest voter."""
        return (self._model.poll(self._points, most).winners(most) == self._codes).mean(axis=1)

    def tune(self, most: int) -> Tuning:
        """Cross-validation, which like the surveyor has only the recorded labels to go on."""
        return cross_validate(self._points, self._codes, most, weighted=self._weighted, power=self._power)
