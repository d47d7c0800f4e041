"""A vote of the nearest neighbours on scaled inputs, with K tuned."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Design, Term, part_for
from mlcore.models.model import Scored
from mlcore.stats.neighbours import Neighbours, cross_validate

MOST_KNOWN = 20_000
_MOST_WORK = 60_000  # known rows × dimensions: past a few dimensions the search tree stops helping
_HIGHEST_K = 50


class Vote:
    """A large file is sampled, so `cases` holds only the rows that vote."""

    terms: Sequence[Term] = ()

    def __init__(self, cases: Cases) -> None:
        width = sum(len(column.labels) or 1 for column in cases.inputs)
        self.cases = cases = cases.at_most(min(MOST_KNOWN, max(3_000, _MOST_WORK // width)))
        self._design = Design([part_for(column) for column in cases.inputs])
        matrix = self._design.encode([column.values for column in cases.inputs])
        self._scales = np.ones(self._design.width)
        for part, span in zip(self._design.parts, self._design.slices, strict=True):
            self._scales[span] = (matrix[:, span].std() or 1) if isinstance(part, Amount) else 0.5

        # Shuffled, so that rows at the same distance are not picked in the file's order.
        order = np.random.default_rng([cases.request.shuffle, 1]).permutation(len(cases))
        points, truth = (matrix / self._scales)[order], cases.outcome.values.astype(np.intp)[order]
        folds = cases.folds[order]
        self.tuning = cross_validate(points, truth, max(1, min(_HIGHEST_K, len(truth) // 3)), folds=folds)
        self.k = self.tuning.best_k
        self._neighbours = Neighbours(points, truth)
        # Each fold is scored with the K that the other folds preferred, so the tuning cannot flatter the score.
        right, predicted = self.tuning.predictions == truth, np.empty(len(cases))
        for fold in np.unique(folds):
            held = folds == fold
            predicted[order[held]] = self.tuning.predictions[right[:, ~held].sum(axis=1).argmax(), held]
        self.held_out = Scored(cases, predicted)

    def poll(self, values: Sequence[Floats]) -> tuple[Floats, Floats]:
        """Each case's winning label, and its share of the votes."""
        points = np.clip(self._design.encode(values) / self._scales, -1e100, 1e100)
        winners, shares = np.zeros(len(points)), np.zeros(len(points))
        for start in range(0, len(points), MOST_KNOWN):
            block = slice(start, start + MOST_KNOWN)
            poll = self._neighbours.poll(points[block], self.k)
            winners[block] = poll.winners(self.k)[-1]
            shares[block] = (poll.votes == winners[block, None]).mean(axis=1)
        return winners, shares

    def predict(self, values: Sequence[Floats]) -> Floats:
        return self.poll(values)[0]
