"""The analysis of a category: nearest neighbours on scaled inputs, with K tuned."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.analysis.base import Analysis, Predictions
from mlcore.arrays import Floats, Ints, Mask
from mlcore.checks.findings import ReportCard
from mlcore.checks.groups import Group
from mlcore.checks.run import check_votes
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Design, part_for
from mlcore.stats.neighbours import Neighbours, cross_validate
from mlcore.words import count, listing, percent, quoted

MOST_KNOWN = 20_000
_MOST_WORK = 60_000  # known rows × dimensions: past a few dimensions the search tree stops helping
_HIGHEST_K = 50
_CLEAR_VOTE = 0.7  # 2 votes in 3 is close


class Classification(Analysis):
    """A large file is sampled, so `cases` holds the rows that vote and `usable_rows` counts them all."""

    def __init__(self, cases: Cases) -> None:
        request = cases.request
        if request.degree > 1 or request.log_x or request.log_y or not request.intercept:
            raise InputError(f"{quoted(request.y)} is a category, so there is no line to bend or move.", option="y")
        self.usable_rows = len(cases)
        width = sum(len(column.labels) or 1 for column in cases.inputs)
        super().__init__(cases.at_most(min(MOST_KNOWN, max(3_000, _MOST_WORK // width))))
        self._design = Design([part_for(column) for column in self.cases.inputs])
        matrix = self._design.encode([column.values for column in self.cases.inputs])
        self._scales = np.ones(self._design.width)
        for part, span in zip(self._design.parts, self._design.slices, strict=True):
            self._scales[span] = (matrix[:, span].std() or 1) if isinstance(part, Amount) else 0.5
        self.truth: Ints = self.cases.outcome.values.astype(np.intp)
        self.labels = list(self.cases.outcome.labels)

        # Shuffled, so that rows at the same distance are not picked in the file's order.
        order = np.random.default_rng([request.shuffle, 1]).permutation(len(self.truth))
        points, truth = (matrix / self._scales)[order], self.truth[order]
        folds = self.cases.folds[order]
        self.tuning = cross_validate(points, truth, max(1, min(_HIGHEST_K, len(truth) // 3)), folds=folds)
        self.k = self.tuning.best_k
        self._model = Neighbours(points, truth)
        # Each fold is scored with the K that the other folds preferred, so the tuning cannot flatter the score.
        right = self.tuning.predictions == truth
        self.guesses = np.empty_like(self.truth)
        for fold in np.unique(folds):
            held = folds == fold
            self.guesses[order[held]] = self.tuning.predictions[right[:, ~held].sum(axis=1).argmax(), held]
        self.majority = int(np.bincount(self.truth).argmax())
        self.accuracy = float(np.mean(self.guesses == self.truth))
        self.majority_accuracy = float(np.mean(self.truth == self.majority))

    @cached_property
    def report_card(self) -> ReportCard:
        return check_votes(self.cases, self.guesses)

    @cached_property
    def mistakes(self) -> Ints:
        """(true label, predicted label): how many unseen rows fell in each cell."""
        size = len(self.labels)
        return np.bincount(self.truth * size + self.guesses, minlength=size**2).reshape(size, size)

    def commonest_mistakes(self, most: int = 6) -> list[str]:
        wrong = self.mistakes * (1 - np.eye(len(self.labels), dtype=int))
        cells = zip(*np.unravel_index(np.argsort(-wrong, axis=None, kind="stable")[:most], wrong.shape), strict=True)
        return [
            f"{quoted(self.labels[real])} was taken for {quoted(self.labels[guess])} "
            f"in {count(wrong[real, guess], 'row')}."
            for real, guess in cells
            if wrong[real, guess]
        ]

    @property
    def sentence(self) -> str:
        return (
            f"From {listing(map(quoted, self.request.x), most=3)}, it gets {quoted(self.request.y)} right for "
            f"{percent(self.accuracy)} of rows it has not seen, against {percent(self.majority_accuracy)} for always "
            f"guessing {quoted(self.labels[self.majority])}."
        )

    @property
    def scores(self) -> Sequence[str]:
        voters = "The most similar past row decides" if self.k == 1 else f"The {self.k} most similar past rows vote on"
        sampled = f" They come from a random {len(self.cases):,} of the {count(self.usable_rows, 'usable row')}."
        return [f"{voters} each new case.{sampled * (self.usable_rows > len(self.cases))}", *self._copies_note]

    @property
    def row_errors(self) -> Floats:
        return (self.guesses != self.truth).astype(float)

    def describe_group(self, group: Group) -> str:
        low, high = group.rate.interval
        return f"wrong for {percent(group.mean)} (could be {percent(low)} to {percent(high)})"

    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str:
        votes = round(predictions.columns["vote_share"][case] * self.k)
        return f"{predictions.columns['prediction'][case]} ({votes} of {count(self.k, 'vote')})"

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        points = np.clip(self._design.encode(values) / self._scales, -1e100, 1e100)
        winners, shares = np.zeros(len(points), dtype=np.intp), np.zeros(len(points))
        for start in range(0, len(points), MOST_KNOWN):
            block = slice(start, start + MOST_KNOWN)
            poll = self._model.poll(points[block], self.k)
            winners[block] = poll.winners(self.k)[-1]
            shares[block] = (poll.votes == winners[block, None]).mean(axis=1)
        columns = {"prediction": np.array(self.labels, dtype=object)[winners], "vote_share": shares}
        return columns, {"the vote was close": shares < _CLEAR_VOTE}

    def _figures(self) -> dict[str, Any]:
        return {
            "model": "nearest neighbours",
            "k": self.k,
            "accuracy": self.accuracy,
            "majority_accuracy": self.majority_accuracy,
            "labels": self.labels,
            "mistakes": self.mistakes.tolist(),
        }
