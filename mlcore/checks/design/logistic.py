"""Is a logistic curve the right shape, and do a few rows drive it?"""

from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import pictures
from mlcore.checks.design import bends, influence, shape
from mlcore.checks.findings import (
    ALPHA,
    BOTH,
    CannotRun,
    CannotTell,
    Check,
    Finding,
    Remedy,
    material_gap,
    require_small,
)
from mlcore.checks.run import SAMPLE_ROWS
from mlcore.models.chance import Chance
from mlcore.models.line import Line
from mlcore.models.model import WIDE, Scored
from mlcore.models.request import HIGHEST_DEGREE
from mlcore.models.sentences import gap
from mlcore.stats import evidence
from mlcore.stats.spread import weighted_leverage


def logistic_checks(model: Chance) -> dict[str, Check]:
    if model.splits_perfectly:
        return {}
    sample = model.fitted.without_copies().at_most(SAMPLE_ROWS)
    return {"curved": lambda: _curved(sample), "influential_rows": lambda: _influential_rows(model)}


def _curved(scored: Scored) -> Finding | None:
    line = Line(scored.cases)
    bend = bends.bend_in_chances(line, scored)
    if not bend:
        raise CannotRun("no amount to bend along")
    size, threshold = float(np.abs(bend.moves).mean()), material_gap(scored) / 2
    if bend.p_value < ALPHA and size >= threshold:
        matters = f"Following the bend would move the chances by about {gap(scored, size)} a case."
        finding = shape.bends_along(scored, bend, matters, _better_shape(line, bend))
        return replace(finding, harms=("explain",) if _is_calibrated(scored) else BOTH)
    standard_error = size * bend.standard_error / (bend.correlation or 1)
    require_small(size, standard_error, threshold, "there may be a bend" if bend.p_value < 0.05 else "too few rows")
    return None


def _is_calibrated(scored: Scored) -> bool:
    """Whether, fifth by fifth, its chances come true to within five points on average."""
    fifths = np.array_split(scored.residuals[np.argsort(scored.predicted, kind="stable")], min(5, len(scored)))
    return bool(np.mean([abs(each.mean()) for each in fifths]) < 0.05 and scored.predicted.std() > 0.05)


def _better_shape(line: Line, bend: bends.Bend) -> Remedy | None:
    """The simplest that lowers the deviance by half as much as the bend would, after paying for its weights."""

    def aic(each: Line) -> float:
        return Chance(each.cases).fit.deviance + 2 * each.design.width

    if line.design.width > WIDE:
        return None
    enough = aic(line) - len(line) * bend.correlation**2 / 2
    options = shape.refits(line, more_degrees=(1, 2) * (line.request.degree < HIGHEST_DEGREE))
    return next((each.remedy for each in options if aic(each.line) <= enough), None)


def _cooks_distances(model: Chance) -> tuple[Ints, Floats]:
    """Pregibon's, for a sample of the rows and for those at the ends of each input."""
    cases = model.cases
    ends = [end(each.values) for each in cases.inputs if each.holds_figures for end in (np.argmin, np.argmax)]
    rows = np.union1d(evidence.spaced(len(cases), SAMPLE_ROWS), ends).astype(np.intp)
    stands_for = np.where(np.isin(rows, ends), 1, len(cases) / len(rows))
    chances = np.clip(model.fitted.predicted[rows], 1e-9, 1 - 1e-9)
    variances, basis = chances * (1 - chances), model.fit.basis(model.matrix[rows])
    leverage = weighted_leverage(basis, (variances * stands_for) ** -0.5) / stands_for
    spare = np.where(leverage > 1 - 1e-6, np.inf, 1 - leverage)
    return rows, (model.happened[rows] - chances) ** 2 / variances * leverage / spare**2 / basis.shape[1]


def _influential_rows(model: Chance) -> Finding | None:
    cases, scored = model.cases, model.fitted
    rows, distances = _cooks_distances(model)
    if distances.max() < influence.COOK_UNSURE:
        return None
    marked = np.zeros(len(cases), dtype=bool)
    marked[rows[distances >= 1]] = True
    if marked.any() and cases.only(~marked).all_vary:
        shift = float(np.abs(Chance(cases.only(~marked)).fitted.predicted - scored.predicted[~marked]).mean())
        if shift >= material_gap(scored) / 2:
            numbers = cases.row_numbers[marked]
            return Finding(
                "influential_rows",
                f"{influence.named(numbers)} far from the pattern of the rest, and pulling the curve.",
                f"Without {'it' if len(numbers) == 1 else 'them'}, the other rows' chances move by about "
                f"{gap(scored, shift)}.",
                influence.ADVICE,
                pictures.scatter(pictures.along(scored), pictures.residuals(scored), marked, "Far off"),
                Remedy.leaving_out(cases.request, numbers),
                numbers,
                grave=bool(shift > scored.predicted.std()),
            )
    raise CannotTell(f"row {cases.row_numbers[rows[distances.argmax()]]} has a large say")
