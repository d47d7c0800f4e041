"""Do a few rows drive the line? They are looked for from a fit to the bulk, so that they cannot hide each other."""

from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.checks import pictures
from mlcore.checks.design.pattern import has_pattern
from mlcore.checks.findings import CannotTell, Finding, Remedy
from mlcore.models.design import Amount
from mlcore.models.line import Line
from mlcore.models.model import WIDE
from mlcore.models.sentences import change, gap, step
from mlcore.stats import evidence
from mlcore.stats.huber import robust_scale
from mlcore.stats.spread import Spread, fit_weighted, weighted_inverse
from mlcore.words import count, listing, quoted

ADVICE = "Check for typing mistakes. Leave rows out only if they are wrong or a different kind of case, and say so."
_ROWS = 3_000
_FAR_OFF = 4.0  # standard deviations
_FEW = 3
COOK_UNSURE, _COOK_IF_BENT, _COOK_ALONE, _COOK_WILD = 0.5, 1, 4, 30
_MOST_SHARE = 0.12  # more rows than this are a pattern, not a few strays
_LITTLE_LEFT = 0.05  # of an input's variation, once its farthest row is set aside


@dataclass(frozen=True, eq=False)
class Strays:
    marked: Mask
    without: Line
    shift: float  # how far the line moves at the other rows, on average
    grave: bool


def _bulk(line: Line, rows: Ints) -> Ints:
    """Those of the rows that lie close to a line fitted without the most remote ones."""
    basis, y = line.basis_at(rows), line.target[rows]
    remote = np.zeros(len(rows))
    for part in line.design.parts:
        if isinstance(part, Amount):
            values = part.measured(part.column.values[rows])
            distances = np.abs(values - np.median(values))
            remote = np.maximum(remote, distances / robust_scale(distances))
    near = close = remote <= np.quantile(remote, 0.85)
    for turn in range(4):
        sizes = np.abs(y - basis @ fit_weighted(basis[close], y[close], np.ones(close.sum())))
        close = near & (sizes <= 3 * robust_scale(sizes[near]))
        if turn == 0:  # among a dozen rows, a stray pulls the line far enough to hide itself
            close[np.argmax(sizes * near)] = False
    return rows[close]


class _Consensus:
    """The weighted fit to some trusted rows, and how far from it another row may honestly fall."""

    def __init__(self, line: Line, trusted: Ints) -> None:
        self._line = line
        basis, y = line.basis_at(trusted), line.target[trusted]
        self._weights = fit_weighted(basis, y, np.ones(len(y)))
        for _ in range(2):
            fitted = basis @ self._weights
            self._spread = Spread.learn(fitted, y - fitted, worth=1.5)
            spreads = self._spread(fitted)
            self._weights = fit_weighted(basis, y, spreads)
        scaled, weighted = (y - basis @ self._weights) / spreads, basis / spreads[:, None]
        self._scale = np.sqrt(scaled @ scaled / max(len(y) - basis.shape[1], 1)) + 1e-12 * np.abs(y).max()
        self._covariance = weighted_inverse(weighted)
        self.least_spread = float(self._scale * np.median(spreads))

    def spreads(self, basis: Floats) -> Floats:
        return np.maximum(self._scale * self._spread(basis @ self._weights), self.least_spread)

    def far_off(self, rows: Ints) -> Mask:
        basis = self._line.basis_at(rows)
        variance = self._scale**2 * np.abs(np.einsum("ij,ij->i", basis @ self._covariance, basis))
        residuals = np.abs(self._line.target[rows] - basis @ self._weights)
        return residuals > _FAR_OFF * np.sqrt(self.spreads(basis) ** 2 + variance)

    def strays(self) -> Ints:
        """Among all the rows. One cheap pass first clears those that are close by any measure."""
        fit, level = self._line.fit, int(self._line.fit.has_intercept)
        slopes = fit.whitener @ self._weights[level:]
        residuals = self._line.matrix @ slopes
        residuals += self._weights[:level].sum() * fit.rows**-0.5 - fit.centre @ slopes
        residuals -= self._line.target
        suspects = np.flatnonzero(np.abs(residuals, out=residuals) > _FAR_OFF * self.least_spread)
        return suspects[self.far_off(suspects)]


def find_strays(line: Line) -> Strays | None:
    if line.design.width > WIDE and np.abs(line.loo_residuals).max() < 2 * _FAR_OFF * robust_scale(line.loo_residuals):
        return None  # the search is slow with so many terms, and nothing is wild enough to move them all
    rows = evidence.spaced(len(line), _ROWS)
    consensus = _Consensus(line, _bulk(line, rows))
    for _ in range(2):  # rows that turn out to agree rejoin the bulk
        consensus = _Consensus(line, rows[~consensus.far_off(rows)])
    strays = consensus.strays()
    for part in line.design.parts:  # the only rows with some label say nothing against the line
        if not isinstance(part, Amount) and len(strays):
            codes = part.column.values.astype(np.intp)
            everyone = np.bincount(codes)
            strays = strays[(2 * np.bincount(codes[strays], minlength=len(everyone)) < everyone)[codes[strays]]]
    if not 0 < len(strays) <= max(1, _MOST_SHARE * len(line)):
        return None
    basis, fall = line.leaving_out(strays)
    moves_little = np.linalg.norm(fall) < 0.2 * consensus.least_spread * len(line) ** 0.5
    if moves_little and (basis**2).sum() < 0.5:  # spares a large file a second fit
        return None
    marked = np.zeros(len(line), dtype=bool)
    marked[strays] = True
    without, sample = line.only(~marked), line.basis_at(rows)
    moves = line.fitted[~marked] - without.fitted
    shift, tilt = float(np.sqrt(moves @ moves / len(moves))), moves.std()
    noise, signal = np.sqrt(without.fit.ss_residual / max(without.fit.df_residual, 1)), without.fitted.std()
    standard_error = np.sqrt(np.mean((sample**2).sum(axis=1) * np.maximum(consensus.spreads(sample), noise) ** 2))
    moves_predictions = (
        shift > 4.5 * standard_error and shift > 0.4 * noise and (shift > 0.2 * signal or shift > 2 * noise)
    )
    # In a loose fit, a shift that is small beside the residuals can still be much of the slope.
    moves_slope = tilt > 3 * standard_error and tilt > 0.3 * max(signal, noise)
    # A long tail of residuals lifts the whole line a little, as it lifts any average.
    long_tail = len(strays) > _FEW and tilt < shift / 2 and shift < noise
    if (moves_predictions or moves_slope) and not long_tail:
        return Strays(marked, without, shift, grave=bool(shift > 0.5 * signal))
    return None


def _propping_up(line: Line) -> Mask | None:
    """A few rows so far out along the only input that the rest cannot vouch for them, and show no pattern alone."""
    part = line.design.parts[0]
    if len(line.design.parts) > 1 or not isinstance(part, Amount) or len(line) > _ROWS:
        return None
    x = part.measured(part.column.values)
    farthest = np.argsort(-np.abs(x - np.median(x)))
    for how_many in range(1, min(_FEW, max(1, int(_MOST_SHARE * len(line)))) + 1):
        if x[farthest[how_many:]].var() <= _LITTLE_LEFT / how_many * x.var():
            marked = np.isin(np.arange(len(line)), farthest[:how_many])
            rest = line.only(~marked) if line.cases.only(~marked).all_vary else None
            return marked if has_pattern(line, line) and not (rest and has_pattern(rest, rest)) else None
    return None


def named(numbers: Ints) -> str:
    if len(numbers) == 1:
        return f"Row {numbers[0]} is"
    return (
        f"Rows {listing(numbers.tolist(), most=6)} are" if len(numbers) < 1000 else f"{count(len(numbers), 'row')} are"
    )


def _rests_on(line: Line, marked: Mask) -> Finding:
    numbers = line.cases.row_numbers[marked]
    them = "it" if len(numbers) == 1 else "them"
    return Finding(
        "influential_rows",
        f"{named(numbers)} far beyond the rest in {quoted(line.request.x[0])}, and the line rests on {them}.",
        f"Without {them}, the other rows show no clear pattern.",
        "Check for typing mistakes, or collect more cases like that.",
        pictures.around(line, marked, "Far out"),
        Remedy.leaving_out(line.request, numbers) if line.cases.only(~marked).all_vary else None,
        numbers,
        grave=True,
    )


def cooks_distances(line: Line) -> Floats:
    """Those too small to be of note may be given as 0, as is that of a one-of-a-kind row, which fits itself."""
    fit, distances = line.fit, np.zeros(len(line))
    scale = fit.df_residual / (fit.rows - fit.df_residual) / fit.ss_residual
    largest = max(line.residuals.max(), -line.residuals.min())
    rows = np.flatnonzero(line.leverage > min(0.5, COOK_UNSURE / (4 * scale * largest**2)))
    leverage = line.leverage[rows]
    distances[rows] = (
        scale * leverage * (line.residuals[rows] / np.where(leverage > 1 - 1e-9, np.inf, 1 - leverage)) ** 2
    )
    return distances


def influential_rows(line: Line, strays: Strays | None, bend: Finding | None) -> Finding | None:
    """Rows that only the `bend` puts off the line are not `strays`, but they can still dominate it."""
    if strays:
        return _pulled_by(line, strays)
    if (props := _propping_up(line)) is not None:
        return _rests_on(line, props)
    distances = cooks_distances(line)
    worst = int(distances.argmax())
    if distances[worst] < COOK_UNSURE:
        return None
    marked, doubt = distances >= _COOK_IF_BENT, CannotTell(f"row {line.cases.row_numbers[worst]} has a large say")
    if distances[worst] < (_COOK_IF_BENT if bend else _COOK_ALONE) or not line.cases.only(~marked).all_vary:
        raise doubt
    without = line.only(~marked)
    shift = float(np.sqrt(np.mean((line.fitted[~marked] - without.fitted) ** 2)))
    if not bend and distances[worst] < _COOK_WILD and shift < 0.3 * without.fitted.std():
        raise doubt
    finding = _pulled_by(line, Strays(marked, without, shift, grave=False))
    if not (bend and bend.remedy):
        return finding
    return replace(
        finding, advice="They may be sound cases that this shape cannot reach. Change it first.", remedy=bend.remedy
    )


def _pulled_by(line: Line, strays: Strays) -> Finding:
    numbers = line.cases.row_numbers[strays.marked]
    one = len(numbers) == 1
    matters = f"Without {'it' if one else 'them'}, the other rows' predictions move by about {gap(line, strays.shift)}."
    part = line.design.parts[0]
    if isinstance(part, Amount) and line.design.width == 1:
        size, name = step(part)
        before, after = (
            change(line, size * each.design.terms(each.fit)[1][0].weight) for each in (line, strays.without)
        )
        if before != after:
            matters += f" Each {name} then goes with {quoted(line.request.y)} being {after}, not {before}."
    return Finding(
        "influential_rows",
        f"{named(numbers)} far from the pattern of the rest, and pulling the line.",
        matters,
        ADVICE,
        pictures.around(line, strays.marked, "Far off", {"Without them": strays.without}),
        Remedy.leaving_out(line.request, numbers),
        numbers,
        strays.grave,
    )
