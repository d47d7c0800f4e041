"""Does the slope survive allowing for a column outside the model?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore import evidence
from mlcore.analysis.design import Amount, part_for
from mlcore.analysis.line import Line
from mlcore.analysis.sentences import change, step
from mlcore.checks.findings import LUCK, CannotRun, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import Unit, quoted

_MOST_LEFT = 0.45  # of the slope
_COPY = 0.995  # a column this close to the outcome is the outcome, not a rival explanation
_MOST_NUMBERS = 2_000_000  # rows × columns examined


@dataclass(frozen=True, eq=False)
class _Rival:
    """Another column, and an input's slope before and after allowing for it."""

    column: Column
    explained: float  # of what the line left unexplained
    part: Amount
    before: float
    after: float


def _slopes_lost(line: Line, other: Column, tries: int) -> Iterator[_Rival]:
    known = other.known
    extra = part_for(other).encode(other.values[known]) if other.varies else np.zeros((0, 0))
    if len(extra) < max(len(line) / 2, 3 * (extra.shape[1] + line.design.width) + 5):
        return
    matrix, y = line.matrix[known], line.target[known]
    before = line.fit if known.all() else fit_linear(matrix, y, intercept=line.fit.has_intercept)
    after = fit_linear(np.hstack([matrix, extra]), y, intercept=line.fit.has_intercept)
    explained = 1 - after.squared_misses / (before.squared_misses or np.inf)
    if evidence.luck_of_share(explained, extra.shape[1], after.spare_rows) * tries >= LUCK:
        return
    for part, span in zip(line.design.parts, line.design.slices, strict=True):
        if isinstance(part, Amount):
            # The straight-line trend through this input's curve, which for a line is its slope.
            tilts = np.array([fit_linear(matrix[:, span.start], power).weights[0] for power in matrix[:, span].T])
            trend, left = tilts @ before.weights[span], tilts @ after.weights[span]
            doubt = np.linalg.norm(tilts @ before.whitener[span]) * np.sqrt(before.squared_misses / before.spare_rows)
            is_lost = abs(trend) > 3 * doubt and left / trend < _MOST_LEFT
            if is_lost and (other.kind == "category" or fit_linear(extra, y).r2 < _COPY):
                yield _Rival(other, explained, part, trend, left)


def confounded(line: Line) -> Finding | None:
    if not any(isinstance(part, Amount) for part in line.design.parts):
        raise CannotRun("no slope")
    line = line.at_most(max(1_000, _MOST_NUMBERS // len(line.cases.table.columns) // line.design.width))
    others = list(line.cases.others())
    if not others:
        raise CannotRun("no other columns")
    rivals = [rival for other in others for rival in _slopes_lost(line, other, len(others))]
    if not rivals:
        return None
    rival = max(rivals, key=lambda each: each.explained)
    other, part = rival.column, rival.part
    size, name = step(part)
    was, now = (slope * size / part.powers.scale for slope in (rival.before, rival.after))
    reverses = rival.after / rival.before < -0.25
    unit = Unit(suffix="%") if line.request.log_y else line.cases.outcome.unit
    heights = 100 * np.expm1(np.minimum([was, now], 50)) if line.request.log_y else [was, now]
    return Finding(
        "confounded",
        f"Each {name} goes with {quoted(line.request.y)} being {change(line, was)}. Among rows alike in "
        f"{quoted(other.name)}, it is {change(line, now)}.",
        f"The slope {'reverses' if reverses else 'mostly vanishes'}, so the line may be showing "
        f"{quoted(other.name)} rather than {quoted(part.column.name)}.",
        f"Do not use the slope to argue for changing {quoted(part.column.name)}.",
        Bars("Slope", {"As fitted": heights[0], "Allowing for it": heights[1]}, ["Allowing for it"], unit),
        Remedy.allowing_for(line.request, other.name),
        grave=bool(reverses),
    )
