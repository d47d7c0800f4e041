"""A vote of the nearest neighbours on scaled inputs, with K tuned."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Design, Term, part_for
from mlcore.models.model import Scored
from mlcore.stats.votes import Tally, Voters

MOST_KNOWN = 20_000
_MOST_WORK = 60_000  # known rows × dimensions: past a few dimensions the search tree stops helping


class Vote:
    """A large file is sampled, so `cases` holds only the rows that vote."""

    terms: Sequence[Term] = ()
    ks: Ints = np.arange(1, 51)

    def __init__(self, cases: Cases) -> None:
        width = sum(len(column.labels) or 1 for column in cases.inputs)
        self.cases = cases = cases.at_most(min(MOST_KNOWN, max(3_000, _MOST_WORK // width)))
        self._design = Design([part_for(column) for column in cases.inputs])
        matrix = self._design.encode([column.values for column in cases.inputs])
        self._scales = np.ones(self._design.width)
        for part, span in zip(self._design.parts, self._design.slices, strict=True):
            self._scales[span] = (matrix[:, span].std() or 1) if isinstance(part, Amount) else 0.5
        points, truth = self._points([column.values for column in cases.inputs]), cases.outcome.values.astype(np.intp)
        classes, folds = len(cases.outcome.labels), cases.folds
        self.ks = self.ks[self.ks <= max(1, len(truth) // 3)]
        self._voters = Voters(points, truth, classes)

        tried, predicted = np.empty((len(truth), len(self.ks))), np.empty(len(truth))
        for fold in np.unique(folds):
            held = folds == fold
            tried[held] = self._answers(Voters(points[~held], truth[~held], classes).vote(points[held], self.ks))
        costs = self._costs(tried, truth[:, None])
        self.mean_costs = costs.mean(axis=0)
        self.k = int(self.ks[self.mean_costs.argmin()])
        # Each fold is scored with the K that the other folds preferred, so the tuning cannot flatter the score.
        for fold in np.unique(folds):
            predicted[folds == fold] = tried[folds == fold, costs[folds != fold].sum(axis=0).argmin()]
        self.held_out = Scored(cases, predicted)

    def _answers(self, tally: Tally) -> Floats:
        return tally.winners.astype(float)

    def _costs(self, answers: Floats, truth: Ints) -> Floats:
        return (answers != truth).astype(float)

    def _points(self, values: Sequence[Floats]) -> Floats:
        matrix = self._design.encode(values)
        for part, span, each in zip(self._design.parts, self._design.slices, values, strict=True):
            if not isinstance(part, Amount):  # every label is as far from the commonest as from any other
                matrix[:, span] -= (each == part.usual)[:, None] * (np.sqrt(1 + part.width) - 1) / part.width
        return np.clip(matrix / self._scales, -1e100, 1e100)

    def poll(self, values: Sequence[Floats]) -> Tally:
        """With one column, for the K that was chosen."""
        return self._voters.vote(self._points(values), np.array([self.k]))

    def predict(self, values: Sequence[Floats]) -> Floats:
        return self._answers(self.poll(values))[:, 0]


class ChanceByVote(Vote):
    """Between two answers, the share of the votes is a chance. Small chances need many voters."""

    ks = np.array([1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100])

    def _answers(self, tally: Tally) -> Floats:
        return (tally.for_last + 0.5) / (tally.voters + 1)  # so that a few voters never make it certain

    def _costs(self, answers: Floats, truth: Ints) -> Floats:
        return (answers - truth) ** 2

    def chance_range(self, values: Sequence[Floats], coverage: float) -> tuple[Floats, Floats]:
        """Jeffreys' interval."""
        tally = self.poll(values)
        yes, no = tally.for_last[:, 0] + 0.5, (tally.voters - tally.for_last)[:, 0] + 0.5
        return special.betaincinv(yes, no, (1 - coverage) / 2), special.betaincinv(yes, no, (1 + coverage) / 2)
