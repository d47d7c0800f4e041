"""Do a few rows drive the line? They are looked for from a fit to the bulk, so that they cannot hide each other."""

from dataclasses import dataclass

import numpy as np

from mlcore import evidence
from mlcore.analysis.design import Amount
from mlcore.analysis.line import Line
from mlcore.analysis.sentences import change, gap, step
from mlcore.analysis.spread import Spread, fit_weighted
from mlcore.arrays import Floats, Mask
from mlcore.checks import pictures
from mlcore.checks.findings import Finding, Remedy
from mlcore.checks.steady import typical_size
from mlcore.words import count, listing, quoted

_ROWS = 3_000
_FAR_OFF = 4.0  # standard deviations
_MOST_SHARE = 0.12  # more rows than this are a pattern, not a few strays


@dataclass(frozen=True, eq=False)
class Strays:
    marked: Mask
    without: Line
    shift: float  # how far the line moves at the other rows, on average
    grave: bool


def _bulk(line: Line, rows: np.ndarray) -> Mask:
    """The rows that lie close to a line fitted without the most remote ones."""
    basis, y = line.basis[rows], line.target[rows]
    remote = np.zeros(len(rows))
    for part in line.design.parts:
        if isinstance(part, Amount):
            values = part.measured(part.column.values[rows])
            distances = np.abs(values - np.median(values))
            remote = np.maximum(remote, distances / typical_size(distances))
    near = remote <= np.quantile(remote, 0.85)
    close = near
    for _ in range(4):
        sizes = np.abs(y - basis @ fit_weighted(basis[close], y[close], np.ones(close.sum())))
        close = near & (sizes <= 3 * typical_size(sizes[near]))
    return close


def _surprise(line: Line, rows: np.ndarray, trusted: Mask, everywhere: bool) -> tuple[Floats, Floats]:
    """Each miss from a fit to the trusted rows, in standard deviations, and those standard deviations."""
    basis, y = line.basis[rows[trusted]], line.target[rows[trusted]]
    weights, spread = fit_weighted(basis, y, np.ones(len(y))), Spread()
    for _ in range(2):
        spread = Spread.learn(basis @ weights, y - basis @ weights, worth=1.5)
        spreads = spread(basis @ weights)
        weights = fit_weighted(basis, y, spreads)
    size = (
        np.sqrt(np.sum(((y - basis @ weights) / spreads) ** 2) / max(len(y) - len(weights), 1))
        + 1e-12 * np.abs(y).max()
    )
    weighted = basis / spreads[:, None]
    at, target = (line.basis, line.target) if everywhere else (line.basis[rows], line.target[rows])
    fitted = at @ weights
    own = np.maximum(spread(fitted), np.median(spreads))
    doubt = np.einsum("ij,ij->i", at @ np.linalg.pinv(weighted.T @ weighted, rcond=1e-14, hermitian=True), at)
    return np.abs(target - fitted) / (size * np.sqrt(own**2 + np.abs(doubt)) + 1e-300), size * own


def find_strays(line: Line) -> Strays | None:
    rows = evidence.spaced(len(line), _ROWS)
    trusted = _bulk(line, rows)
    for _ in range(2):  # rows that turn out to agree rejoin the bulk
        trusted = _surprise(line, rows, trusted, False)[0] < _FAR_OFF
    surprise, spreads = _surprise(line, rows, trusted, True)
    marked = surprise >= _FAR_OFF
    for part in line.design.parts:  # the only rows with some label say nothing against the line
        if not isinstance(part, Amount) and marked.any():
            codes = part.column.values.astype(np.intp)
            marked &= (2 * np.bincount(codes, marked) < np.bincount(codes))[codes]
    if not 0 < marked.sum() <= max(1, _MOST_SHARE * len(line)):
        return None
    # Removing rows moves the weights by a known amount, which spares a second fit to a large file.
    basis, terms = line.basis[marked], line.basis.shape[1]
    remaining = np.eye(terms) - basis.T @ basis
    if line.leverage[marked].max() < 0.99:
        move = np.linalg.pinv(remaining, hermitian=True) @ (basis.T @ line.misses[marked])
        if np.sqrt(abs(move @ remaining @ move) / len(line)) < 0.2 * np.median(spreads[rows]):
            return None
    without = line.only(~marked)
    shift = float(np.sqrt(np.mean((line.fitted[~marked] - without.fitted) ** 2)))
    noise = np.sqrt(without.fit.squared_misses / max(without.fit.spare_rows, 1))
    error = np.sqrt(np.mean(line.leverage * spreads**2))
    signal = without.fitted.std()
    clear = shift > 4.5 * max(error, noise * np.sqrt(terms / len(line)))
    if clear and shift > 0.4 * noise and (shift > 0.2 * signal or shift > 2 * noise):
        return Strays(marked, without, shift, grave=bool(shift > 0.5 * signal))
    return None


def influential_rows(line: Line, strays: Strays | None) -> Finding | None:
    if strays is None:
        return None
    numbers = line.cases.row_numbers[strays.marked]
    one = len(numbers) == 1
    named = (
        f"{'Row' if one else 'Rows'} {listing(numbers[:1000].tolist(), most=6)}"
        if len(numbers) < 1000
        else count(len(numbers), "row")
    )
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
        f"{named} {'is' if one else 'are'} far from the pattern of the rest, and pulling the line.",
        matters,
        "Check for typing mistakes. Leave rows out only if they are wrong or a different kind of case, and say so.",
        pictures.around(line, strays.marked, "Far off", {"Without them": strays.without}),
        Remedy(
            f"Leave out {count(len(numbers), 'row')}", {"without_rows": (*line.request.without_rows, *numbers.tolist())}
        ),
        numbers,
        strays.grave,
    )
