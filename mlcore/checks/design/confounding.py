"""Does a slope, or a gap between labels, survive allowing for a column outside the model?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, CannotTell, Finding, Remedy
from mlcore.lazy import cached_property
from mlcore.models.design import Amount, Labels, part_for
from mlcore.models.line import Line
from mlcore.models.restatements import namesakes, restates
from mlcore.models.sentences import change, contrast, step
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import quoted

_MOST_LEFT = 0.45  # of the slope
_MOST_LEFT_UNSURE = 0.6
_MATERIAL = 0.15  # a change in a standardised slope
_DUST = 1e-9
_COPY = 0.98  # a column this close to the outcome or the input is no rival to it
_MOST_NUMBERS = 2_000_000  # rows × columns examined


@dataclass(frozen=True, eq=False)
class _Shift:
    """An input's slope or widest gap, before and after allowing for another column."""

    column: Column
    partial_r2: float
    p_value: float  # of the other column's adding anything
    part: Amount | Labels
    place: int  # of the label, among a category's weights
    before: float
    after: float
    t_before: float  # both without their signs
    t_after: float
    size: float  # of the change, as a standardised slope
    leading: bool  # whether it is among the slopes that the predictions mostly follow

    def shrinks_to(self, share: float) -> bool:
        return self.t_before > 2 and self.after / self.before < share

    def was_hidden(self, share: float) -> bool:
        return self.t_after > 3 and self.before / self.after < share

    @property
    def is_clear(self) -> bool:
        """An unrelated column moves a slope too, by about its standard error times the partial correlation."""
        moved = abs(self.after - self.before) * self.t_before > 3.3 * abs(self.before) * self.partial_r2**0.5
        large = self.size >= _MATERIAL
        lost = self.shrinks_to(_MOST_LEFT) and (large or self.t_before > 3)
        return moved and (lost or (large and self.was_hidden(_MOST_LEFT)))

    @property
    def is_open(self) -> bool:
        changes = self.shrinks_to(_MOST_LEFT_UNSURE) or self.was_hidden(_MOST_LEFT_UNSURE)
        return changes and self.size >= _MATERIAL / 2

    @property
    def reverses(self) -> bool:
        return self.t_before > 1 and self.t_after > 2 and self.after / self.before < -0.25


class _Slopes:
    """One figure for each input, as a contrast on the line's basis, so that allowing for a column needs no refit."""

    def __init__(self, line: Line) -> None:
        self.line, fit = line, line.fit
        self.variance = fit.ss_residual / max(fit.df_residual, 1)
        self.places, rows, scales = [], [], []
        for part, span in zip(line.design.parts, line.design.input_slices, strict=False):
            block, weights = line.matrix[:, span], fit.weights[span]
            if isinstance(part, Amount):  # the straight-line trend through its curve, which for a line is its slope
                centred = block[:, 0] - block[:, 0].mean()
                place, mix, scale = 0, centred @ block / (centred @ centred or 1), centred.std()
            elif part.width:  # the widest clear gap, or else the clearest
                t = np.abs(weights) / (fit.standard_errors[span] + 1e-300)
                place = int(np.argmax(np.abs(weights) * (t > 3) if t.max() > 3 else t))
                mix, scale = np.eye(part.width)[place], min(2 * block[:, place].std(), 0.5)
            else:
                continue
            self.places.append((part, place))
            rows.append(np.append(np.zeros(int(fit.has_intercept)), mix @ fit.whitener[span]))
            scales.append(scale / (line.target.std() or 1))
        self.contrasts, self.scales = np.array(rows).reshape(len(rows), line.basis.shape[1]), np.array(scales)
        self.before = self.contrasts @ (line.basis.T @ line.target)
        self.unit_variances = (self.contrasts**2).sum(axis=1)

    @cached_property
    def design_effects(self) -> Floats:
        if self.line.cases.clients is None:
            return np.ones(len(self.before))
        return np.array([self.line.design_effect(each) for each in self.contrasts @ self.line.basis.T])

    def allowing_for(self, other: Column) -> Iterator[_Shift]:
        """Those that change by enough to be worth a look (Frisch–Waugh–Lovell)."""
        line, extra = self.line, part_for(other).encode(other.values)
        shared = line.basis.T @ extra
        squares = extra.T @ extra
        values, vectors = np.linalg.eigh(squares - shared.T @ shared)
        new = values > 1e-10 * np.trace(squares)
        whitener = vectors[:, new] / np.sqrt(values[new])
        effects, overlaps = line.residuals @ extra @ whitener, self.contrasts @ shared
        leaks, df_residual = overlaps @ whitener, line.fit.df_residual - int(new.sum())
        after = self.before - leaks @ effects
        sizes = np.abs(after - self.before) * self.scales
        # A column that only divides an input further, as offices divide regions, leaves its weights arbitrary.
        estimable = ((overlaps @ vectors[:, ~new]) ** 2).sum(axis=1) <= 1e-10 * self.unit_variances * np.trace(squares)
        moved = np.abs(after - self.before) > 0.3 * np.maximum(np.abs(after), np.abs(self.before))
        sways = np.abs(self.before) * self.scales
        partial_r2 = min(float(effects @ effects) / (line.fit.ss_residual or np.inf), 1 - 1e-12)
        for at in np.flatnonzero(estimable & moved & (sizes > _DUST)).tolist():
            inflation = line.design_effect(extra @ (whitener @ effects))
            before_variance = self.variance * self.unit_variances[at]
            after_variance = (self.unit_variances[at] + leaks[at] @ leaks[at]) * line.fit.ss_residual * (1 - partial_r2)
            t_before, t_after = np.abs([self.before[at], after[at]]) / np.sqrt(
                self.design_effects[at] * np.array([before_variance, after_variance / df_residual]) + 1e-300
            )
            p_value = evidence.f_test_p(partial_r2 / inflation, len(effects), df_residual)
            figures = self.before[at], after[at], t_before, t_after, sizes[at]
            yield _Shift(other, partial_r2, p_value, *self.places[at], *figures, bool(sways[at] >= sways.max() / 2))


def _is_rival(line: Line, shift: _Shift) -> bool:
    """Neither the outcome nor the input over again."""
    other, own, outcome = line.cases.column(shift.column.name), shift.part.column.name, line.cases.outcome
    if other.name in line.cases.restatements or restates(other, line.cases.column(own), np.arange(len(line))):
        return False
    known = other.known
    link = evidence.link(other.values[known], other.kind == "category", outcome.values[known], False)
    twin = line.cases.column(own)
    if (
        other.kind != "category"
        and max(link, evidence.link(other.values[known], False, twin.values[known], twin.kind == "category")) >= _COPY
    ):
        return False
    return not (link > 0.5 and namesakes(other.name, outcome.name))


def confounded(line: Line) -> Finding | None:
    if len(line.request.x) + 1 >= len(line.cases.table.columns):
        raise CannotRun("no other columns")
    line = line.at_most(max(1_000, _MOST_NUMBERS // len(line.cases.table.columns) // line.design.width))
    others = [each for each in line.cases.others() if each.varies]
    if not others:
        raise CannotRun("no other columns")
    by_gaps: dict[bytes, list[Column]] = {}
    for other in others:
        if other.known.sum() >= max(len(line) / 2, 3 * (part_for(other).width + line.design.width) + 5):
            by_gaps.setdefault(other.known.tobytes(), []).append(other)
    if not by_gaps:
        raise CannotTell("too few rows")
    shifts = []
    for columns in by_gaps.values():
        known = columns[0].known
        slopes = _Slopes(line if known.all() else line.only(known))
        shifts += [shift for each in columns for shift in slopes.allowing_for(each.take(np.flatnonzero(known)))]
    shifts.sort(key=lambda each: (each.partial_r2, each.size), reverse=True)
    clear = [each for each in shifts if each.p_value * len(others) < ALPHA and each.is_clear]
    if shift := next((each for each in clear if _is_rival(line, each)), None):
        return _finding(line, shift)
    if shift := next((each for each in shifts if each.is_open and _is_rival(line, each)), None):
        raise CannotTell(f"allowing for {quoted(shift.column.name)} may change it")
    return None


def _finding(line: Line, shift: _Shift) -> Finding:
    other, part = quoted(shift.column.name), shift.part
    own, was, now = quoted(part.column.name), shift.before, shift.after
    if isinstance(part, Amount):
        size, name = step(part)
        was, now = (slope * size / part.powers.scale for slope in (was, now))
        what, opening, advice = "slope", f"Each {name}", f"Do not use the slope to argue for changing {own}."
    else:
        # The other column may be the very way in which a group is held back, so this clears nobody.
        what, opening = "gap", contrast(part, shift.place)
        advice = f"Before blaming or clearing {own}, find out why its groups differ in {other}."
    if shift.reverses or shift.shrinks_to(_MOST_LEFT):
        fate = "reverses" if shift.reverses else "mostly vanishes"
        matters = f"The {what} {fate}, so the model may be showing {other} rather than {own}."
    else:
        matters = f"Leaving out {other} hides most of the {what}, so the model understates what goes with {own}."
    return Finding(
        "confounded",
        f"{opening} goes with {pictures.outcome_name(line)} being {change(line, was)}. Among rows alike in "
        f"{other}, it is {change(line, now)}.",
        matters,
        advice,
        pictures.changes(line, what.capitalize(), {"As fitted": was, "Allowing for it": now}, "Allowing for it"),
        Remedy.allowing_for(line.request, shift.column.name),
        grave=bool(shift.reverses and shift.leading and shift.size >= _MATERIAL),
    )
