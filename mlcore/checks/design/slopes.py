"""Does one group follow a different slope? Its misses can then average zero and still be far off at both ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.checks import fairness, pictures
from mlcore.checks.findings import ALPHA, MATERIAL, Finding
from mlcore.checks.groups import ENOUGH_ROWS, group_columns
from mlcore.models.design import Amount
from mlcore.models.line import Line
from mlcore.models.sentences import change, step
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import quoted

_MOST_INPUTS = 5


@dataclass(frozen=True, eq=False)
class _Tilt:
    """The slope of the misses along one input, in one group and within the others."""

    column: Column
    code: int
    part: Amount
    own: float
    others: float
    size: float  # how far the difference moves the group's predictions, on average
    p_value: float


def _tilts(line: Line, column: Column, part: Amount) -> Iterator[_Tilt]:
    codes = column.values[column.known].astype(np.intp)
    rows = np.bincount(codes)
    x, residuals = part.measured(part.column.values[column.known]), line.residuals[column.known]
    x, residuals = (each - (np.bincount(codes, each) / np.maximum(rows, 1))[codes] for each in (x, residuals))
    spans = np.bincount(codes, x**2)
    usable = (rows >= ENOUGH_ROWS) & (spans > (1e-9 * part.powers.scale) ** 2)
    if usable.sum() < 2:
        return
    spans = np.where(usable, spans, np.inf)
    slopes = np.bincount(codes, x * residuals) / spans
    left = residuals - slopes[codes] * x
    loo_residuals = left / np.maximum(1 - 1 / rows[codes] - x**2 / spans[codes], 1e-6)
    # The larger of the textbook and the HC3 variance.
    variances = np.maximum(np.mean(left**2) / spans, np.bincount(codes, (x * loo_residuals / spans[codes]) ** 2))
    reaches = np.bincount(codes, np.abs(x)) / np.maximum(rows, 1)
    for code in np.flatnonzero(usable).tolist():
        rest = usable & (np.arange(len(rows)) != code)
        shares = spans[rest] / spans[rest].sum()
        others, standard_error = float(shares @ slopes[rest]), np.sqrt(variances[code] + shares**2 @ variances[rest])
        gap = abs(slopes[code] - others)
        p_value = (
            evidence.t_test_p(gap / standard_error, min(rows[code], rows[rest].sum()) - 2)
            if standard_error
            else float(gap == 0)
        )
        yield _Tilt(column, code, part, slopes[code], others, gap * reaches[code], p_value)


def _weighted_p_value(line: Line, tilt: _Tilt) -> float:
    """A second opinion, for when the spread grows and a few large cases set each group's slope."""
    member, spreads = tilt.column.values == tilt.code, line.huber.spreads
    x = tilt.part.encode(tilt.part.column.values)[:, 0]
    columns = np.column_stack([line.basis, member, member * x]) / spreads[:, None]
    fit = fit_linear(columns, line.residuals / spreads, intercept=False)
    standard_error = fit.standard_errors[-1]
    return (
        evidence.t_test_p(fit.weights[-1] / standard_error, fit.df_residual)
        if standard_error
        else float(not fit.kept[-1])
    )


def different_slope(line: Line) -> Finding | None:
    parts = [part for part in line.design.parts if isinstance(part, Amount) and part.width == 1][:_MOST_INPUTS]
    columns = [*group_columns(line.cases), *(each for each in line.cases.inputs if each.kind == "category")]
    tilts = [
        tilt
        for column in columns
        for part in parts
        if column.name != part.column.name
        for tilt in _tilts(line, column, part)
    ]
    material = MATERIAL * np.abs(line.residuals).mean()
    clear = [tilt for tilt in tilts if tilt.p_value * len(tilts) < ALPHA and tilt.size >= material]
    if not clear:
        return None
    confirmed = (tilt for tilt in clear if _weighted_p_value(line, tilt) * len(tilts) < ALPHA)
    tilt = max(confirmed, key=lambda each: abs(each.own) * each.part.powers.scale, default=None)
    return _finding(line, tilt) if tilt else None


def _finding(line: Line, tilt: _Tilt) -> Finding:
    column, label = tilt.column, tilt.column.labels[tilt.code]
    size, name = step(tilt.part)
    shared = next(term.weight for term in line.design.terms(line.fit)[1] if term.part is tilt.part)
    own, others = (size * (shared + each) for each in (tilt.own, tilt.others))
    return Finding(
        "group_bias",
        f"Where {quoted(column.name)} is {quoted(label)}, each {name} goes with {quoted(line.request.y)} being "
        f"{change(line, own)}. In the other groups, it is {change(line, others)}.",
        "One slope cannot suit both, so for that group the line is too high at one end and too low at the other.",
        "Fit that group's rows on their own.",
        pictures.changes(line, "Slope", {label: own, "The other groups": others}, label),
    )


def group_bias(line: Line, *, straight: bool) -> Finding | None:
    """Slopes are compared only if the pattern is `straight`: along a bend, groups differ in slope by where they lie."""
    tilted = different_slope(line) if straight and not fairness.furthest_off(line) else None
    return tilted or fairness.group_bias(line)
