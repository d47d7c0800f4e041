"""Nearest neighbours: the K known cases closest to a new one vote on its class.

One search finds the neighbours for the largest K. Counting their votes nearest first then passes through the answer for
every smaller K, so trying them all costs little more than trying one.

Points are (rows, dimensions), on scales that make distances comparable. Classes are integer codes from 0.

Ties. If a vote is level, the farthest voter is dropped until one class is ahead. Known cases at exactly the same
distance come in the search tree's order, which is arbitrary but the same every time.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from mlcore.arrays import Floats, Ints
from mlcore.errors import InputError
from mlcore.stats.scoring import assign_folds

_TOUCHING = 1e-100  # stands in for a distance of zero, so that an exact match outweighs everything else


@dataclass(frozen=True)
class Poll:
    """Who votes on each new case. Every array is (cases, voters), nearest first."""

    rows: Ints  # positions among the known cases
    distances: Floats
    votes: Ints
    weights: Floats

    def tally(self, k: int, classes: int) -> Floats:
        """(cases, classes): each class's total among the nearest `k`."""
        totals = np.zeros((len(self.votes), classes))
        np.add.at(totals, (np.arange(len(totals))[:, None], self.votes[:, :k]), self.weights[:, :k])
        return totals

    def winners(self, most: int) -> Ints:
        """(most, cases): row K − 1 holds the predictions with K voters, or with all of them if there are fewer."""
        cases, voters = self.votes.shape
        classes = int(self.votes.max(initial=0)) + 1
        starts, totals, lead = np.arange(cases) * classes, np.zeros(cases * classes), np.zeros(cases)
        winners = np.zeros((most, cases), dtype=np.min_scalar_type(-classes))
        for place in range(min(most, voters)):
            vote = self.votes[:, place]
            slots = starts + vote
            totals[slots] = total = totals[slots] + self.weights[:, place]
            # Drawing level does not take the lead, which is the tie rule.
            winners[place] = np.where(total > lead, vote, winners[place - 1])
            np.maximum(lead, total, out=lead)
        winners[voters:] = winners[min(most, voters) - 1]
        return winners


class Neighbours:
    """The whole model: the known cases, stored so that the nearest are quick to find.

    `weighted` makes a vote count 1 ÷ distance. `power` is 2 for straight-line distance and 1 for city blocks.
    """

    def __init__(self, points: Floats, labels: Ints, *, weighted: bool = False, power: float = 2) -> None:
        if len(points) == 0:
            raise InputError("Nearest neighbours needs at least one known case.")
        self._tree = KDTree(points)
        self._labels = np.asarray(labels, dtype=np.intp)
        self._weighted = weighted
        self._power = power

    def poll(self, points: Floats, most: int) -> Poll:
        """The nearest `most` known cases to each point, or all of them if there are fewer."""
        voters = min(most, len(self._labels))
        distances, rows = (
            np.reshape(found, (len(points), voters)) for found in self._tree.query(points, voters, p=self._power)
        )
        weights = 1 / np.maximum(distances, _TOUCHING) if self._weighted else np.broadcast_to(1.0, distances.shape)
        return Poll(rows, distances, self._labels[rows], weights)

    def predict(self, points: Floats, k: int) -> Ints:
        return self.poll(points, k).winners(k)[-1]

    def widest_gap(self) -> float:
        """How far the loneliest known case is from its nearest neighbour. Farther than this is unlike any of them."""
        return float(self.poll(self._tree.data, 2).distances[:, -1].max())


@dataclass(frozen=True)
class Tuning:
    """Cross-validated results. Row K − 1 of each array is for K voters."""

    predictions: Ints  # (most, rows): each made without the row's own fold
    accuracy: Floats  # (most,)

    @property
    def best_k(self) -> int:
        """The smallest K with the top accuracy."""
        return int(self.accuracy.argmax()) + 1


def cross_validate(
    points: Floats, labels: Ints, most: int, *, folds: Ints | None = None, weighted: bool = False, power: float = 2
) -> Tuning:
    """Score K = 1 to `most`, predicting each fold from the others. `folds` numbers each row."""
    folds = assign_folds(len(labels)) if folds is None else folds
    predictions = np.empty((most, len(labels)), dtype=np.min_scalar_type(-int(labels.max(initial=0)) - 1))
    for fold in np.unique(folds):
        hidden = folds == fold
        model = Neighbours(points[~hidden], labels[~hidden], weighted=weighted, power=power)
        predictions[:, hidden] = model.poll(points[hidden], most).winners(most)
    return Tuning(predictions, (predictions == labels).mean(axis=1))
