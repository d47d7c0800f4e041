"""A linear-chain conditional random field: weights for each word's clues, and for one state following another."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mlcore.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy import sparse

_PENALTY = 0.3  # on the squared weights, so that no single clue is trusted too far
_STEPS = 40


@dataclass(frozen=True, eq=False)
class Chain:
    weights: Floats  # (clues, states)
    moves: Floats  # (states, states): from the row's state to the column's

    def best(self, scores: Floats) -> list[int]:
        """The likeliest run of states for one line's (words, states) scores, by the Viterbi algorithm."""
        if not len(scores):
            return []
        totals, sources = scores[0], []
        for row in scores[1:]:
            options = totals[:, None] + self.moves
            sources.append(options.argmax(axis=0))
            totals = options.max(axis=0) + row
        path = [int(totals.argmax())]
        for source in reversed(sources):
            path.append(int(source[path[-1]]))
        return path[::-1]


class Cost:
    """The penalised negative log likelihood of the right `states`, and its gradient, for all lines at once.

    `clues` has a row for each word, line after line; `places` is each word's position in its line.
    """

    def __init__(self, clues: "sparse.csr_array", states: Ints, places: Ints, kinds: int) -> None:
        self.clues, self.kinds = clues, kinds
        self.at = [np.flatnonzero(places == place) for place in range(places.max() + 1)]
        later = np.flatnonzero(places)
        right = np.eye(kinds)[states]
        self.observed = np.vstack([clues.T @ right, right[later - 1].T @ right[later]]).ravel()

    def chain(self, flat: Floats) -> Chain:
        table = flat.reshape(-1, self.kinds)
        return Chain(table[: -self.kinds], table[-self.kinds :])

    def __call__(self, flat: Floats) -> tuple[float, Floats]:
        chain = self.chain(flat)
        pulls, moves = np.exp(self.clues @ chain.weights), np.exp(chain.moves)
        forward, backward, scale = pulls.copy(), np.ones_like(pulls), np.ones((len(pulls), 1))
        for place, words in enumerate(self.at):
            step = pulls[words] * (forward[words - 1] @ moves) if place else pulls[words]
            scale[words] = step.sum(axis=1, keepdims=True)
            forward[words] = step / scale[words]
        expected_moves = np.zeros_like(moves)
        for words in reversed(self.at[1:]):
            onward = pulls[words] * backward[words] / scale[words]
            backward[words - 1] = onward @ moves.T
            expected_moves += moves * (forward[words - 1].T @ onward)
        expected = np.vstack([self.clues.T @ (forward * backward), expected_moves]).ravel()
        loss = np.log(scale).sum() - flat @ self.observed + _PENALTY / 2 * (flat @ flat)
        return float(loss), expected - self.observed + _PENALTY * flat


def fit(cost: Cost) -> Chain:
    from scipy import optimize  # slow to import, and only training needs it

    start = np.zeros(len(cost.observed))
    return cost.chain(optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x)
