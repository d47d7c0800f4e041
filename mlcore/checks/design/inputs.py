"""Do the inputs repeat each other, or give away the answer?"""

import numpy as np
from scipy import special

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.choosing import rank_inputs
from mlcore.models.line import Line
from mlcore.reading.roles import words_in
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.words import PER_CENT, listing, number, percent, quoted

_OVERLAP = 0.875  # a variance inflation factor of 8
_TOO_GOOD = 0.9995
_KNOWN_IN_TIME = "If it is worked out from the outcome, or not known until afterwards, remove it."


def _without(cases: Cases, name: str) -> Remedy | None:
    rest = tuple(each for each in cases.request.x if each != name)
    if rest:
        return Remedy(f"Remove {quoted(name)}", {"x": rest})
    ranked = rank_inputs(cases.table, cases.table.by_name[cases.request.y])
    other = next((column.name for column in ranked if column.name != name and column.informative), None)
    return Remedy(f"Use {quoted(other)} instead", {"x": (other,)}) if other else None


def _overlaps(line: Line) -> list[float]:
    """For each input, the largest share of it that the other inputs can account for."""
    centred = line.matrix - line.matrix.mean(axis=0)
    bases = []
    for span in line.design.input_slices:
        directions, sizes, _ = np.linalg.svd(centred[:, span], full_matrices=False)
        bases.append(directions[:, sizes > 1e-10 * sizes[0]] if sizes[0] else directions[:, :1] * 0)
    joined = np.hstack(bases)
    inverse = np.linalg.inv(joined.T @ joined + 1e-10 * np.eye(joined.shape[1]))
    ends = np.cumsum([basis.shape[1] for basis in bases])
    blocks = (
        inverse[end - basis.shape[1] : end, end - basis.shape[1] : end] for basis, end in zip(bases, ends, strict=True)
    )
    return [
        float(1 - 1 / np.linalg.eigvalsh(block)[-1]) if block.any() and basis.any() else 0.0
        for block, basis in zip(blocks, bases, strict=True)
    ]


def collinear(line: Line) -> Finding | None:
    names = line.request.x
    if len(names) < 2:
        raise CannotRun("only one input")
    overlaps = dict(zip(names, _overlaps(line), strict=True))
    marked = [name for name, share in overlaps.items() if share >= _OVERLAP]
    # With few rows for the inputs, some overlap is luck.
    if not marked or evidence.f_test_p(max(overlaps.values()), line.design.width - 1, line.fit.df_residual) > 1e-4:
        return None
    worst = marked[-1]
    share, others = overlaps[worst], listing(map(quoted, marked[:-1]), most=3)
    blur = (
        "cannot be told from theirs at all"
        if share > 1 - 1e-8
        else f"is about {number((1 - share) ** -0.5, 2)} times less certain than it would be"
    )
    return Finding(
        "collinear",
        f"{percent(round(share, 8))} of the variation in {quoted(worst)} is already in the other inputs.",
        f"Predictions are unharmed, but its weight {blur}." + f" Much the same goes for {others}." * bool(others),
        "Do not read such weights one at a time, or keep only one of the inputs that overlap.",
        Bars("Shared with other inputs", {name: 100 * each for name, each in overlaps.items()}, marked, PER_CENT),
        _without(line.cases, worst),
    )


def leakage(line: Line) -> Finding | None:
    if len(line) < max(8, 3 * line.design.width):
        raise CannotRun("too few rows")
    names, outcome = line.request.x, quoted(line.request.y)
    alone = [fit_linear(line.matrix[:, span], line.target).r2 for span in line.design.input_slices]
    best = int(np.argmax(alone))
    name, share = names[best], alone[best]
    namesake = f" {words_in(line.request.y)} " in f" {words_in(name)} " and share > 0.98
    # Far closer to the outcome than to the other inputs, which do go with the outcome and yet add nothing to it.
    eclipses = (
        len(names) > 1 and share > 0.98 and sorted(alone)[-2] > 0.1 and 1 - share < 0.1 * (1 - _overlaps(line)[best])
    )
    eclipses = eclipses and 1 - line.fit.r2 > 0.7 * (1 - share)
    # A small file's residuals can be small by luck, so take the most that they could really be.
    unexplained = (1 - share) * len(line) / special.chdtri(len(line), 1 - ALPHA)
    if (unexplained <= 1 - _TOO_GOOD and line.request.degree == 1) or namesake or eclipses:
        seen = f"{quoted(name)} alone accounts for {percent(round(share, 12), 1)} of the variation in {outcome}."
    elif len(names) > 1 and line.fit.has_intercept and line.fit.r2 > 1 - 1e-7:
        seen = f"Together, {listing(map(quoted, names), most=4)} give {outcome} almost exactly."
    else:
        return None
    return Finding(
        "leakage",
        seen,
        "Real predictions are rarely that good, so the score may say nothing about new cases.",
        f"Ask whether {quoted(name)} is known before {outcome} is. {_KNOWN_IN_TIME}",
        Bars("Accounts for, alone", {each: 100 * r2 for each, r2 in zip(names, alone, strict=True)}, [name], PER_CENT)
        if len(names) > 1
        else pictures.around(line),
        _without(line.cases, name),
        grave=True,
    )


def leakage_in_votes(cases: Cases) -> Finding | None:
    if len(cases) < 30:
        raise CannotRun("too few rows")
    truth, agreements = cases.outcome.values.astype(np.intp), {}
    for column in cases.inputs:
        # Each row is compared with the next in order of this input. A giveaway changes answer only at its own steps.
        order = np.lexsort((np.random.default_rng(0).random(len(truth)), column.values))
        steps = max(len(np.unique(truth)), len(np.unique(column.values)) if column.kind == "category" else 0) - 1
        changes = np.count_nonzero(np.diff(truth[order]))
        expected = len(truth) * (1 - np.sum((np.bincount(truth) / len(truth)) ** 2))
        agreements[column.name] = (
            float(np.clip(1 - (changes - steps) / expected, 0, 1)) if expected > 4 * steps + 10 else 0.0
        )
    name = max(agreements, key=agreements.__getitem__)
    if agreements[name] < 0.98:
        return None
    return Finding(
        "leakage",
        f"{quoted(name)} alone all but settles {quoted(cases.request.y)}.",
        "Real predictions are rarely that good, so the score may say nothing about new cases.",
        f"Ask whether {quoted(name)} is known before {quoted(cases.request.y)} is. {_KNOWN_IN_TIME}",
        Bars("Settles it, alone", {each: 100 * share for each, share in agreements.items()}, [name], PER_CENT),
        _without(cases, name),
        grave=True,
    )
