"""A survey visits a few plots of a map, and nearest neighbours fills in the rest."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.stats.neighbours import Neighbours, Tuning
from mlcore.stats.rates import Outcomes
from mlcore.stats.scoring import assign_folds
from mlcore.teaching.land.ground import MEASURES, Grid
from mlcore.teaching.land.tiles import winners

_MAP_TILE, _FOLD_TILE = 10, 25  # cells a side. A fold's plots are few, so they share larger tiles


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
        self._points = land.points[measure][self.known]

    @cached_property
    def _model(self) -> Neighbours:
        return Neighbours(self._points, self.labels.astype(int), weighted=self._weighted, power=self._power)

    @cached_property
    def _ruler(self) -> KDTree:
        return KDTree(self.land.points["ground"][self.known])

    @cached_property
    def widest_gap_km(self) -> float:
        """How far the loneliest known plot is from its nearest fellow."""
        return float(np.max(self._ruler.query(self._ruler.data, [2])[0]))

    def _winners(self, plots: Ints | slice, voters: Mask | slice, most: int, tile: int) -> Mask:
        places, tiles = self.land.points[self._measure][plots], self.land.grid.tiles(self.land.cells[plots], tile)
        known, labels = self._points[voters], self.labels[voters]
        return winners(places, tiles, known, labels, most, power=self._power, weighted=self._weighted)

    def maps(self, most: int) -> Mask:
        """(most, plots): row K − 1 is True where K voters say vegetated."""
        return self._winners(slice(None), slice(None), most, _MAP_TILE)

    def far(self) -> Mask:
        """The plots that are farther from every known plot than any known plot is from its nearest fellow."""
        gap = self.widest_gap_km
        return np.asarray(self._ruler.query(self.land.points["ground"], distance_upper_bound=1.01 * gap)[0] > gap)

    def vote(self, cell: int, k: int) -> Vote:
        cells = np.array([cell])
        poll = self._model.poll(self.land.grid.points(cells, self._measure), k)
        bare, vegetated = poll.tally(k, 2)[0]
        km = float(self._ruler.query(self.land.grid.points(cells, "ground")[0])[0])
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
        return (self._winners(self.known, slice(None), most, _FOLD_TILE) == self.labels).mean(axis=1)

    def tune(self, most: int) -> Tuning:
        """Cross-validation, which like the surveyor has only the recorded labels to go on."""
        folds, predictions = assign_folds(len(self.known)), np.empty((most, len(self.known)), dtype=np.int8)
        for fold in np.unique(folds):
            predictions[:, folds == fold] = self._winners(self.known[folds == fold], folds != fold, most, _FOLD_TILE)
        return Tuning(predictions, (predictions == self.labels).mean(axis=1))
