"""Does a slope, or a gap between labels, survive allowing for a column outside the model?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, Finding, Remedy
from mlcore.models.design import Amount, Labels, part_for
from mlcore.models.line import Line
from mlcore.models.sentences import change, contrast, step
from mlcore.stats import evidence
from mlcore.stats.least_squares import LinearFit, fit_linear
from mlcore.table import Column
from mlcore.words import quoted

_MOST_LEFT = 0.45  # of the slope
_COPY = 0.995  # a column this close to the outcome is the outcome, not a rival explanation
_MOST_NUMBERS = 2_000_000  # rows × columns examined


@dataclass(frozen=True, eq=False)
class _Rival:
    """Another column, and an input's slope or widest gap before and after allowing for it."""

    column: Column
    partial_r2: float  # of what the line left unexplained
    part: Amount | Labels
    before: float
    after: float
    place: int = 0  # of the label, among a category's weights


def _gap_lost(before: LinearFit, after: LinearFit, span: slice) -> int | None:
    """The place of the widest clear gap between labels, if little of it is left."""
    was, now = before.weights[span], after.weights[span]
    standard_errors = before.standard_errors[span]
    place = int(np.argmax(np.abs(was) * (np.abs(was) > 3 * standard_errors)))
    if abs(was[place]) <= 3 * standard_errors[place] or now[place] / was[place] >= _MOST_LEFT:
        return None
    # A column that only divides the labels further, as offices divide regions, leaves their weights arbitrary.
    settled = after.kept[len(before.kept) :].all() and abs(was - now)[place] > 3 * after.standard_errors[span][place]
    return place if settled else None


def _slopes_lost(line: Line, other: Column, comparisons: int) -> Iterator[_Rival]:
    known = other.known
    extra = part_for(other).encode(other.values[known]) if other.varies else np.zeros((0, 0))
    if len(extra) < max(len(line) / 2, 3 * (extra.shape[1] + line.design.width) + 5):
        return
    matrix, y = line.matrix[known], line.target[known]
    before = line.fit if known.all() else fit_linear(matrix, y, intercept=line.fit.has_intercept)
    after = fit_linear(np.hstack([matrix, extra]), y, intercept=line.fit.has_intercept)
    partial_r2 = 1 - after.ss_residual / (before.ss_residual or np.inf)
    if evidence.f_test_p(partial_r2, extra.shape[1], after.df_residual) * comparisons >= ALPHA:
        return
    if other.kind != "category" and fit_linear(extra, y).r2 >= _COPY:
        return
    for part, span in zip(line.design.parts, line.design.slices, strict=True):
        if isinstance(part, Amount):
            # The straight-line trend through this input's curve, which for a line is its slope.
            tilts = np.array([fit_linear(matrix[:, span.start], power).weights[0] for power in matrix[:, span].T])
            trend, left = tilts @ before.weights[span], tilts @ after.weights[span]
            standard_error = np.linalg.norm(tilts @ before.whitener[span]) * np.sqrt(
                before.ss_residual / before.df_residual
            )
            if abs(trend) > 3 * standard_error and left / trend < _MOST_LEFT:
                yield _Rival(other, partial_r2, part, trend, left)
        elif part.width and (place := _gap_lost(before, after, span)) is not None:
            yield _Rival(other, partial_r2, part, before.weights[span][place], after.weights[span][place], place)


def confounded(line: Line) -> Finding | None:
    line = line.at_most(max(1_000, _MOST_NUMBERS // len(line.cases.table.columns) // line.design.width))
    others = list(line.cases.others())
    if not others:
        raise CannotRun("no other columns")
    rivals = [rival for other in others for rival in _slopes_lost(line, other, len(others))]
    if not rivals:
        return None
    rival = max(rivals, key=lambda each: each.partial_r2)
    other, part = rival.column, rival.part
    own, was, now = quoted(part.column.name), rival.before, rival.after
    if isinstance(part, Amount):
        size, name = step(part)
        was, now = (slope * size / part.powers.scale for slope in (was, now))
        what, opening, advice = "slope", f"Each {name}", f"Do not use the slope to argue for changing {own}."
    else:
        # The other column may be the very way in which a group is held back, so this clears nobody.
        what, opening = "gap", contrast(part, rival.place)
        advice = f"Before blaming or clearing {own}, find out why its groups differ in {quoted(other.name)}."
    reverses = rival.after / rival.before < -0.25
    return Finding(
        "confounded",
        f"{opening} goes with {quoted(line.request.y)} being {change(line, was)}. Among rows alike in "
        f"{quoted(other.name)}, it is {change(line, now)}.",
        f"The {what} {'reverses' if reverses else 'mostly vanishes'}, so the line may be showing "
        f"{quoted(other.name)} rather than {own}.",
        advice,
        pictures.changes(line, what.capitalize(), {"As fitted": was, "Allowing for it": now}, "Allowing for it"),
        Remedy.allowing_for(line.request, other.name),
        grave=bool(reverses),
    )
