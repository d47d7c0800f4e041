"""Ridge regression in which each piece earns its own shrinkage: empirical Bayes, by MacKay's updates.

A piece's weights are taken to come from a bell curve around zero. Its variance is learned, and says both how far to
shrink the piece and whether the data are likelier with it than without.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from scipy.linalg import lapack

from mlcore.arrays import Floats, Ints
from mlcore.models.best.pieces import Design, Piece
from mlcore.models.best.scales import Scale, Step
from mlcore.stats import evidence

# For each kind: the variance expected of it, as a share of the outcome's; how many weights' worth of evidence that
# expectation counts for; and how far it gives way to what the table's other pieces of that kind turned out to be.
_PRIORS = {
    "straight": (0.02, 1, 0.7),
    "labels": (0.02, 1, 0.7),
    "blank": (0.02, 1, 0.7),
    "bend": (0.025, 2, 0),
    "pair": (0.002, 2, 0),
}
_KINDS = {kind: place for place, kind in enumerate(_PRIORS)}
_EXPECTED, _FIRMNESS, _GIVING = np.array(list(_PRIORS.values())).T
_MOST_HALVINGS = 8
_WILD = 50  # times the error that nine rows in ten stay within


class Fit:
    """`weights` and `covariance` are for the constant and then the `pieces`; `total` is each case's fitted sum."""

    def __init__(self, design: Design, y: Floats, scale: Scale, clients: Ints | None = None) -> None:
        self.design, self.y, self.scale, self._clients = design, y, scale, clients
        self.level, self._unit = scale.start(y), scale.variance(y)
        self.total = np.full(len(y), self.level)
        self.pieces: Sequence[Piece] = ()
        self.weights, self.covariance = np.zeros(1), np.zeros((1, 1))
        self.spent = 1.0  # degrees of freedom
        self.variances: dict[Piece, float] = {}
        self.design_effects: Floats = np.ones(1)  # for the constant and each piece

    @property
    def spare(self) -> float:
        return max(1 - self.spent / len(self.y), 0.05)

    @property
    def error(self) -> float:
        """An estimate of the error on new rows, in the manner of generalised cross-validation."""
        return tame_mean(self.scale.errors(self.y, self.scale.in_units(self.total))) / self.spare

    @property
    def spans(self) -> dict[Piece, slice]:
        ends = np.cumsum([1, *(piece.width for piece in self.pieces)]).tolist()
        return {piece: slice(start, end) for piece, start, end in zip(self.pieces, ends, ends[1:], strict=False)}

    @property
    def _owners(self) -> Ints:
        """For each weight but the constant, the position of its piece."""
        return np.array([at for at, piece in enumerate(self.pieces) for _ in range(piece.width)], dtype=np.intp)

    @property
    def doubt(self) -> Floats:
        """The covariance of the weights, allowing for rows that share a client."""
        inflation = np.sqrt(self.design_effects[np.append(0, self._owners + 1)])
        return self.covariance * np.outer(inflation, inflation)

    def step(self, *, last: bool = False) -> Step:
        return self.scale.step(self.y, self.total, self.spare, last=last)

    def learn(self, pieces: Sequence[Piece], rounds: int, *, last: bool = False) -> "Fit":
        """Go on from where it stands. The `last` rounds leave the variances alone, since selection flatters them."""
        self.pieces, matrix = pieces, self.design.matrix(pieces)
        owners = self._owners
        kinds = np.array([_KINDS[piece.kind] for piece in pieces], dtype=np.intp)
        expected = self._unit * _EXPECTED[kinds]
        variances = np.array([self.variances.get(*each) for each in zip(pieces, expected, strict=True)])
        for done in range(rounds):
            earlier = self.weights
            step = self.step(last=last)
            root = np.sqrt(step.weights)
            weighted = matrix * root
            gram, pull = weighted @ weighted.T, weighted @ (root * (step.residuals + self.total - self.level))
            self.design_effects = self._design_effects(weighted, root * step.residuals, owners)
            for updating in (False,) if last or not pieces else (True, False):
                penalties = (self.design_effects[1:] / variances)[owners]
                half = _inverse_root(gram, penalties)
                self.weights = half.T @ (half @ pull)
                freedom = np.bincount(owners, 1 - np.einsum("ij,ij->j", half, half)[1:] * penalties).clip(min=1e-9)
                if updating:
                    sizes = np.bincount(owners, self.weights[1:] ** 2).astype(float)
                    variances = np.maximum(_updated(sizes, freedom, kinds, expected), 1e-12 * self._unit)
            total, self.spent = self.level + self.weights @ matrix, 1 + float(freedom.sum())
            for _ in range(_MOST_HALVINGS):
                if not (done and self.scale.overshot(self.y, self.total, total)):
                    break
                self.weights, total = (self.weights + earlier) / 2, (total + self.total) / 2
            self.total = total
        self.covariance = half.T @ half
        self.variances |= zip(pieces, variances.tolist(), strict=True)
        return self

    def learn_from_all(self, blocks: Iterable[tuple[Sequence[Floats], Floats]]) -> None:
        """One more round, on more cases than the search saw. Each block is some cases' inputs and outcomes."""
        gram, pull = np.zeros_like(self.covariance), np.zeros_like(self.weights)
        for values, y in blocks:
            matrix = Design(values).matrix(self.pieces)
            fitted = self.weights @ matrix
            step = self.scale.step(y, self.level + fitted, 1, last=True)
            root = np.sqrt(step.weights)
            matrix *= root
            gram += matrix @ matrix.T
            pull += matrix @ (root * (step.residuals + fitted))
        penalties = self.design_effects[1:] / np.array([self.variances[piece] for piece in self.pieces], dtype=float)
        half = _inverse_root(gram, penalties[self._owners])
        self.covariance = half.T @ half
        self.weights = self.covariance @ pull

    def _design_effects(self, columns: Floats, residuals: Floats, owners: Ints) -> Floats:
        """How many rows count as one for each piece, where a client's rows share their luck (Moulton's factor)."""
        if self._clients is None:
            return np.ones(1 + len(self.pieces))
        correlation = evidence.intraclass_correlation(residuals, self._clients)[0]
        together = np.array([np.square(np.bincount(self._clients, each)).sum() for each in columns])
        owners = np.append(0, owners + 1)
        apart = np.bincount(owners, np.einsum("ij,ij->i", columns, columns)) + 1e-300
        return np.maximum(1 + correlation * (np.bincount(owners, together) / apart - 1), 1)

    def earning(self, bars: Callable[[Mapping[Piece, float]], Mapping[Piece, float]]) -> list[Piece]:
        """The pieces left when, weakest first, each that adds too little to the rest is dropped.

        A piece's evidence is twice the logarithm of its Bayes factor. `bars` says, given these, what each must reach.
        """
        weights, covariance, spans = self.weights.copy(), self.covariance.copy(), self.spans
        effects = dict(zip(self.pieces, self.design_effects[1:].tolist(), strict=True))
        slack = self.scale.slack(len(self.y))

        def judge(piece: Piece) -> tuple[float, float, Floats]:
            span = spans[piece]
            root, solved, failed = lapack.dposv(covariance[span, span], weights[span])
            if failed:  # known to the last digit
                return np.inf, np.inf, root
            saved = float(weights[span] @ solved) / effects[piece]
            return (
                saved + float(np.log(root.diagonal() ** 2 * (effects[piece] / self.variances[piece])).sum()),
                saved,
                root,
            )

        first = {piece: judge(piece)[0] for piece in self.pieces}
        needed, kept = bars(first), dict.fromkeys(self.pieces)
        for piece in sorted(self.pieces, key=lambda piece: first[piece] - needed[piece]):
            found, saved, root = judge(piece)
            if found < needed[piece] or saved < slack:
                gain = lapack.dpotrs(root, covariance[spans[piece]])[0].T
                weights -= gain @ weights[spans[piece]]
                covariance -= gain @ covariance[spans[piece]]
                del kept[piece]
        return list(kept)


def tame_mean(errors: Floats) -> float:
    """The mean, with a typing mistake or two kept from swamping it."""
    usual = float(np.partition(errors, at := int(0.9 * (len(errors) - 1)))[at])
    return float(np.minimum(errors, _WILD * usual or np.inf).mean())


def _inverse_root(gram: Floats, penalties: Floats) -> Floats:
    """`half`, such that `half.T @ half` inverts `gram` plus the penalties. The first column, the constant, has none."""
    precision = gram.copy()
    precision.flat[:: len(gram) + 1] = gram.diagonal() * (1 + 1e-11) + np.append(0, penalties)
    return np.asarray(lapack.dtrtri(lapack.dpotrf(precision.T, lower=True, overwrite_a=True)[0], lower=True)[0])


def _updated(sizes: Floats, freedom: Floats, kinds: Ints, expected: Floats) -> Floats:
    """Each piece's variance, from the sum of its squared weights and the degrees of freedom that it spent."""
    usual = (np.bincount(kinds, np.sqrt(sizes * freedom))[kinds] / np.bincount(kinds, freedom)[kinds]) ** 2
    prior = usual ** _GIVING[kinds] * expected ** (1 - _GIVING[kinds])
    return (sizes + _FIRMNESS[kinds] * prior) / (freedom + _FIRMNESS[kinds])
