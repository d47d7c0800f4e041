"""Does an input give away the answer? An honest rate, such as so much an hour, does not."""

import numpy as np
from scipy import special

from mlcore.checks import pictures
from mlcore.checks.design.collinearity import overlaps_of, without
from mlcore.checks.findings import ALPHA, CannotRun, CannotTell, Finding
from mlcore.checks.pictures import Bars, Scatter
from mlcore.models.cases import Cases
from mlcore.models.line import Line
from mlcore.models.restatements import is_money, is_priced, is_tidy, namesakes
from mlcore.stats.least_squares import fit_linear
from mlcore.words import PER_CENT, listing, percent, plus, quoted

_TOO_GOOD = 0.9995
_NEARLY_TOO_GOOD = 0.995


def exact_rate(line: Line) -> str:
    """In words, the rates by which quantities fix the outcome, to the cent. Empty if they do not."""
    outcome, inputs = line.cases.outcome, line.cases.inputs
    if line.design.width > len(inputs) or line.request.log_x or line.request.log_y or line.fit.r2 < _TOO_GOOD:
        return ""
    if any(each.kind != "number" or is_money(each) or namesakes(each.name, outcome.name) for each in inputs):
        return ""
    step = 1 if (line.actual == line.actual.round()).all() else 0.01
    if np.abs(line.residuals).max() > step or len(line) < 2 * len(inputs) + 3:
        return ""
    rates = [float(f"{term.weight:.5g}") for term in line.terms]
    # Without a name such as “Hours” to go by, it takes tidy numbers at a tidy rate: a share of the outcome is neither.
    for column, rate in zip(inputs, rates, strict=True):
        tidy = is_tidy(column.values) and is_tidy(np.array([rate])) and rate not in (1, -1) and is_money(outcome)
        if not (is_priced(column, outcome) or tidy):
            return ""
    each = listing(
        f"{outcome.unit(rate, 5)} for each 1 of {quoted(column.name)}"
        for column, rate in zip(inputs, rates, strict=True)
    )
    fixed = f", {plus(outcome.unit(round(line.intercept, 2), 6))}" if abs(line.intercept) > step else ""
    return f"This is an exact rate, not an estimate: {quoted(outcome.name)} is {each}{fixed}, in every row."


def leakage(line: Line, *, straight: bool = True) -> Finding | None:
    """A line that visibly bends is not the answer in disguise, however close it comes, unless the names say so."""
    if exact_rate(line):
        return None
    if len(line) < max(8, 3 * line.design.width):
        raise CannotRun("too few rows")
    names, outcome = line.request.x, quoted(line.request.y)
    alone = [fit_linear(line.matrix[:, span], line.target).r2 for span in line.design.input_slices]
    best = int(np.argmax(alone))
    name, share = names[best], alone[best]
    picture = _shares("Accounts for, alone", names, alone, name) if len(names) > 1 else pictures.around(line)
    # Far closer to the outcome than to the other inputs, which do go with the outcome and yet add nothing to it.
    eclipses = len(names) > 1 and share > 0.98 and sorted(alone)[-2] > 0.1 and 1 - line.fit.r2 > 0.7 * (1 - share)
    eclipses = eclipses and 1 - share < 0.1 * (1 - overlaps_of(line)[best])
    # A small file's residuals can be small by luck, so take the most that they could really be.
    too_good = (1 - share) * len(line) / special.chdtri(len(line), 1 - ALPHA) <= 1 - _TOO_GOOD
    namesake = share > 0.98 and namesakes(name, line.request.y)
    honest = [each.name for each in line.cases.inputs if is_priced(each, line.cases.outcome)]
    straight = straight and name not in honest  # hours come before the fee, however closely they fix it
    if namesake or (straight and (eclipses or (too_good and line.request.degree == 1))):
        seen = f"{quoted(name)} alone accounts for {percent(round(share, 12), 1)} of the variation in {outcome}."
        return _giveaway(line.cases, name, seen, picture)
    if straight and len(names) > 1 and line.fit.has_intercept and line.fit.r2 > 1 - 1e-7:
        seen = f"Together, {listing(map(quoted, names), most=4)} give {outcome} almost exactly."
        return _giveaway(line.cases, name, seen, picture)
    for restated in (each for each in names if each in line.cases.restatements):
        if namesakes(restated, line.request.y) or alone[names.index(restated)] < 0.9:
            how = line.cases.restatements[restated]
            return _giveaway(
                line.cases, restated, f"{quoted(restated)} is {how}.", picture, grave=how.startswith(outcome)
            )
    if (share >= _NEARLY_TOO_GOOD and name not in honest) or any(each in line.cases.restatements for each in names):
        raise CannotTell(f"{quoted(name)} comes very close to giving {outcome}")
    return None


def _shares(title: str, names: tuple[str, ...], shares: list[float], marked: str) -> Bars:
    return Bars(title, {name: 100 * share for name, share in zip(names, shares, strict=True)}, [marked], PER_CENT)


def _giveaway(cases: Cases, name: str, seen: str, picture: Scatter | Bars, *, grave: bool = True) -> Finding:
    return Finding(
        "leakage",
        seen,
        "Real predictions rarely have such help, so the score may say nothing about new cases.",
        f"Ask whether {quoted(name)} is known before {quoted(cases.request.y)} is. "
        "If it is worked out from the outcome, or not known until afterwards, remove it.",
        picture,
        without(cases, name),
        grave=grave,
    )


def leakage_in_labels(cases: Cases) -> Finding | None:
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
    if agreements[name] < 0.9:
        return None
    if agreements[name] < 0.98:
        raise CannotTell(f"{quoted(name)} comes very close to settling {quoted(cases.request.y)}")
    picture = _shares("Settles it, alone", cases.request.x, list(agreements.values()), name)
    return _giveaway(cases, name, f"{quoted(name)} alone all but settles {quoted(cases.request.y)}.", picture)
