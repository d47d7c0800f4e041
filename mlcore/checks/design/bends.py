"""Score tests for a bend: would a power, logarithm or wave of some input take up the residuals?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats
from mlcore.models.design import Amount
from mlcore.models.line import Line
from mlcore.models.model import WIDE, Scored
from mlcore.stats import evidence
from mlcore.stats.least_squares import Powers, fit_linear
from mlcore.stats.logistic import log_odds_of
from mlcore.stats.spread import fit_weighted, weighted_leverage
from mlcore.table import Column

FEWEST_FOR_WAVES = 50
_MOST_INPUTS = 10


@dataclass(frozen=True, eq=False)
class Bend:
    """The clearest of those tried."""

    column: Column | None  # None for a bend along the predictions
    p_value: float  # allowing for the number tried
    correlation: float  # partial, with the weighted residuals
    standard_error: float  # of that
    moves: Floats  # how far following it would move each prediction
    together: float  # the multiple correlation of all that were tried, unweighted, less what luck would give


def main_amounts(line: Line) -> list[Amount]:
    """The amounts that could bend, or those of them that sway the predictions most."""
    sways = {
        part: abs(line.fit.weights[span.start]) * line.matrix[:, span.start].std()
        for part, span in zip(line.design.parts, line.design.slices, strict=True)
        if isinstance(part, Amount) and len(np.unique(part.column.values[:500])) > 2
    }
    return sorted(sways, key=sways.__getitem__, reverse=True)[:_MOST_INPUTS]


def bend_in_line(line: Line) -> Bend | None:
    """None if there is no amount to bend along."""
    spreads = line.huber.spreads if line.design.width <= WIDE else np.ones(len(line))
    return _clearest(line, line, line.fitted, line.residuals, spreads)


def bend_in_chances(line: Line, scored: Scored) -> Bend | None:
    """`line` has the same cases, and lends its design. The test is on the working residuals of the log-odds."""
    variances = np.maximum(scored.predicted * (1 - scored.predicted), 0.005)
    bend = _clearest(line, scored, log_odds_of(scored.predicted), scored.residuals / variances, variances**-0.5)
    return bend and replace(bend, moves=bend.moves * variances)


def _clearest(line: Line, scored: Scored, fitted: Floats, residuals: Floats, spreads: Floats) -> Bend | None:
    """Allowing for growing spread, for rows with high leverage, and for rows that share a client."""
    tried = list(_bends(line, fitted))
    if not tried:
        return None
    raw = np.array([residuals, *(values for _, values in tried)]).T
    even = not np.ptp(spreads)
    weights = line.basis.T @ raw if even else fit_weighted(line.basis, raw, spreads)
    parts = (raw - (weights.T @ line.basis.T).T) / spreads[:, None]
    residuals, lengths = parts[:, :1], np.linalg.norm(parts[:, 1:], axis=0)
    new = np.flatnonzero(lengths > 1e-6 * np.linalg.norm(raw[:, 1:] / spreads[:, None], axis=0))
    if not len(new) or not residuals.any():
        return None
    own = parts[:, 1 + new] / lengths[new]
    sizes = residuals[:, 0] @ own
    rest = residuals - own * sizes
    leverage = (line.basis**2).sum(axis=1) if even else weighted_leverage(line.basis, spreads)
    kept = np.maximum(1 - leverage[:, None] - own**2, 1e-6)
    # The larger of the textbook and the HC3 standard error.
    errors = np.maximum(np.linalg.norm(own * rest / kept, axis=0), rest.std(axis=0)) + 1e-300
    errors *= np.sqrt([scored.design_effect(each) for each in own.T])
    best, total = int(np.argmax(np.abs(sizes) / errors)), float(np.linalg.norm(residuals))
    p_value = min(1.0, evidence.t_test_p(sizes[best] / errors[best], line.fit.df_residual - 1) * len(new) / 2)
    moves = sizes[best] * own[:, best] * spreads
    return Bend(
        tried[new[best]][0], p_value, abs(sizes[best]) / total, errors[best] / total, moves, _together(line, raw)
    )


def _together(line: Line, raw: Floats) -> float:
    """Judged by squared residuals and by plain ones, since a bend among the many can hide behind the noise of a few."""
    own = raw - (raw.T @ line.basis @ line.basis.T).T
    residuals, bends = own[:, 0], own[:, np.linalg.norm(own, axis=0) > 1e-6 * np.linalg.norm(raw, axis=0)][:, 1:]
    fit = fit_linear(bends, residuals)
    plain = np.abs(residuals - fit.predict(bends)).sum() / (np.abs(residuals).sum() or 1)
    terms = int(fit.kept.sum())
    return float(max(max(fit.r2, 1 - plain**2) - (terms + 2 * terms**0.5) / line.fit.df_residual, 0) ** 0.5)


def _bends(line: Line, fitted: Floats) -> Iterator[tuple[Column | None, Floats]]:
    amounts = main_amounts(line)
    for part in amounts:
        measured = part.measured(part.column.values)
        centred = (measured - measured.mean()) / (measured.std() or 1)
        ranked = evidence.normal_scores(measured)
        shapes = [*Powers(part.width + 2, 0, 1)(centred).T[-2:], ranked]
        if len(line) >= FEWEST_FOR_WAVES:  # which powers miss
            angles = (np.pi * special.ndtr(ranked)).astype(np.float32)
            shapes += [np.cos(turns * angles) for turns in (3, 4)]
        if measured.min() > 0:
            shapes.append(np.log(measured))
        yield from ((part.column, each) for each in shapes)
    if len(line.design.parts) > 1:
        yield None, ((fitted - fitted.mean()) / (fitted.std() or 1)) ** 2
    if not line.fit.has_intercept:
        yield None, np.ones(len(line))
