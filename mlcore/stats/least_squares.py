"""Ordinary least squares on arrays, accurate on badly scaled and nearly redundant inputs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from mlcore.arrays import Floats, Mask

_BLOCK_ROWS = 4096  # a block that fits the processor's cache factorises several times faster
_BLOCK_CELLS = 200_000
_WORTH_A_SHORT_CUT = 200_000  # numbers
_WIDE, _SPARSE = 50, 0.1  # columns, and the share of them that are not zero
_MOST_INFLATION = 1e5  # the variance inflation factors, summed: about what rounding errors are multiplied by
_REDUNDANT = 1e-11  # share of a column's length that must be its own


@dataclass(frozen=True)
class LinearFit:
    """`y ≈ intercept + inputs @ weights`. An input that adds nothing to the earlier ones gets weight 0."""

    weights: Floats
    centre: Floats
    level: float  # the prediction at `centre`
    whitener: Floats  # (inputs, kept): makes the centred inputs orthonormal
    kept: Mask
    rows: int
    has_intercept: bool
    ss_residual: float
    ss_total: float  # around the average, or around zero without an intercept

    @property
    def intercept(self) -> float:
        return float(self.level - self.centre @ self.weights)

    @property
    def r2(self) -> float:
        return max(0.0, 1 - self.ss_residual / self.ss_total) if self.ss_total > 0 else 0.0

    @property
    def df_residual(self) -> int:
        """Degrees of freedom: the rows left after one for each learned number."""
        return self.rows - int(self.kept.sum()) - self.has_intercept

    @property
    def standard_errors(self) -> Floats:
        """The textbook standard error of each weight, which assumes an even spread."""
        variance = self.ss_residual / max(self.df_residual, 1)
        return np.sqrt(variance * (self.whitener**2).sum(axis=1))

    def predict(self, inputs: Floats) -> Floats:
        inputs = _as_columns(inputs)
        predictions = np.empty(len(inputs))
        for block in blocks_of(inputs):
            predictions[block] = self.level + (inputs[block] - self.centre) @ self.weights
        return predictions

    def whiten(self, inputs: Floats) -> Floats:
        """The inputs in coordinates where the fitted rows are uncorrelated and each column has length 1."""
        inputs = _as_columns(inputs)
        if (marks := _sparse(inputs)) is not None:
            whitened: Floats = marks @ self.whitener
            whitened -= self.centre @ self.whitener
            return whitened
        return (self.whitener.T @ (inputs - self.centre).T).T

    def leverage(self, inputs: Floats) -> Floats:
        """How far each row is from the bulk of the inputs: the diagonal of the hat matrix."""
        inputs = _as_columns(inputs)
        leverage = np.empty(len(inputs))
        for block in blocks_of(inputs):
            whitened = self.whiten(inputs[block])
            np.einsum("ij,ij->i", whitened, whitened, out=leverage[block])
        leverage += self.has_intercept / self.rows
        return leverage


def fit_linear(inputs: Floats, y: Floats, *, intercept: bool = True) -> LinearFit:
    """Fit `y` (rows,) to `inputs`, shaped (rows, columns) or, for one input, (rows,)."""
    inputs, y = _as_columns(inputs), np.asarray(y, dtype=float)
    rows, width = inputs.shape
    centre = inputs.mean(axis=0) if intercept else np.zeros(width)
    level = float(y.mean()) if intercept else 0.0
    triangle = _cholesky(inputs, y, np.append(centre, level)) if inputs.size > _WORTH_A_SHORT_CUT else None
    if triangle is None:
        triangle = _triangle(inputs, y, np.append(centre, level))
    lengths = np.linalg.norm(triangle, axis=0)
    # Centring a constant column leaves rounding dust, which must not count as variation.
    kept = _independent(triangle[:, :-1], np.maximum(_REDUNDANT * lengths[:-1], 4e-15 * np.abs(centre) * rows**0.5))
    size = int(kept.sum())
    reduced = triangle if kept.all() else _upper(triangle[:, np.append(kept, True)])
    weights, whitener = np.zeros(width), np.zeros((width, size))
    weights[kept] = np.linalg.solve(reduced[:size, :size], reduced[:size, -1])
    whitener[kept] = np.linalg.inv(reduced[:size, :size])
    misses = float(reduced[size:, -1] @ reduced[size:, -1])
    return LinearFit(weights, centre, level, whitener, kept, rows, intercept, misses, float(lengths[-1] ** 2))


def blocks_of(matrix: Floats) -> list[slice]:
    """Its rows, in blocks small enough to spare memory, and few enough not to keep another thread waiting."""
    rows = max(_BLOCK_CELLS // max(matrix.shape[1], 1), 4 * _BLOCK_ROWS)
    return [slice(at, at + rows) for at in range(0, len(matrix), rows)]


def _as_columns(inputs: Floats) -> Floats:
    inputs = np.asarray(inputs, dtype=float)
    return inputs[:, None] if inputs.ndim == 1 else inputs


def _upper(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _triangle(inputs: Floats, y: Floats, centre: Floats) -> Floats:
    """The R of a QR factorisation of the centred [inputs, y], built block by block."""
    step = max(_BLOCK_ROWS, 16 * inputs.shape[1])
    blocks = [
        _upper((np.vstack([inputs[at : at + step].T, y[at : at + step]]) - centre[:, None]).T)
        for at in range(0, len(y), step)
    ]
    return blocks[0] if len(blocks) == 1 else _upper(np.vstack(blocks))


def _sparse(inputs: Floats) -> Any:
    """Many columns of labels, nearly all zeros, as a sparse matrix. None for any others."""
    if inputs.shape[1] < _WIDE or inputs.size < _WORTH_A_SHORT_CUT:
        return None
    sample = inputs[:: 1 + len(inputs) // 50]
    if np.count_nonzero(sample) > _SPARSE * sample.size or np.abs(sample).max() > 1:  # large ones need centring first
        return None
    from scipy.sparse import csr_array  # slow to import

    columns, rows = np.divmod(np.flatnonzero(inputs.T != 0), len(inputs))
    return csr_array((inputs[rows, columns], (rows, columns)), shape=inputs.shape)


def _cholesky(inputs: Floats, y: Floats, centre: Floats) -> Floats | None:
    """The same R from the sums of products, which is far quicker. None if that would lose too many digits."""
    products = np.zeros((len(centre), len(centre)))
    with np.errstate(all="ignore"):
        if (marks := _sparse(inputs)) is not None:
            products[:-1, :-1] = uncentred = (marks.T @ marks).toarray()
            sizes = np.append(uncentred.diagonal(), (y - centre[-1]) @ (y - centre[-1]))
            products[:-1, :-1] -= len(y) * np.outer(centre[:-1], centre[:-1])
            products[-1] = products[:, -1] = np.append(marks.T @ (y - centre[-1]), sizes[-1])
        else:
            for at in range(0, len(y), _BLOCK_ROWS):
                block = np.vstack([inputs[at : at + _BLOCK_ROWS].T, y[at : at + _BLOCK_ROWS]]) - centre[:, None]
                products += block @ block.T
            sizes = products.diagonal()
        scales = np.sqrt(sizes)
        try:
            lower = np.linalg.cholesky(products / scales / scales[:, None])
        except np.linalg.LinAlgError:
            return None
        return lower.T * scales if (np.linalg.inv(lower) ** 2).sum() < _MOST_INFLATION else None


def _independent(columns: Floats, tolerances: Floats) -> Mask:
    """Which columns reach outside the span of the ones before them."""
    if len(columns) >= columns.shape[1] and (np.abs(np.diagonal(columns)) > 2 * tolerances).all():
        return np.ones(columns.shape[1], dtype=bool)  # they are triangular, so that is how far each reaches
    basis = np.zeros_like(columns)
    kept = np.zeros(columns.shape[1], dtype=bool)
    for index, column in enumerate(columns.T):
        for _ in range(2):  # the second pass removes the first one's rounding
            column = column - basis @ (basis.T @ column)
        length = np.linalg.norm(column)
        if length > tolerances[index]:
            basis[:, index], kept[index] = column / length, True
    return kept


@dataclass(frozen=True)
class Powers:
    """Powers 1 to `degree` of one input, rescaled to about −1..1 so that high powers keep their digits."""

    degree: int
    shift: float
    scale: float

    @classmethod
    def spanning(cls, x: Floats, degree: int, *, centred: bool = True) -> "Powers":
        low, high = float(np.min(x)), float(np.max(x))
        shift = low / 2 + high / 2 if centred else 0.0
        # Dividing by a power of two is exact.
        return cls(degree, shift, float(2.0 ** np.frexp(max(high - shift, shift - low))[1]))

    def __call__(self, x: Floats, out: Floats | None = None) -> Floats:
        """(rows, degree), written into `out` if given."""
        powers = np.empty((self.degree, len(x))) if out is None else out.T
        scaled = np.subtract(x, self.shift, out=powers[0])
        scaled /= self.scale
        for power in range(1, self.degree):
            np.multiply(powers[power - 1], scaled, out=powers[power])
        return powers.T

    def unscale(self, weights: Floats) -> Floats:
        """The same curve as coefficients of 1, x, x², … in the input's own units."""
        if self.degree == 1:  # as it is for each of hundreds of inputs
            return np.array([-self.shift / self.scale, 1 / self.scale]) * float(weights[0]) + 0.0
        curve = Polynomial([0.0, *weights])(Polynomial([-self.shift / self.scale, 1 / self.scale]))
        return np.pad(curve.coef, (0, self.degree + 1 - len(curve.coef)))
