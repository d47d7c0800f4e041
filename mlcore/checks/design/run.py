"""Running every check on a line."""

from dataclasses import replace

import numpy as np

from mlcore.checks import drift, evenness, fairness, records, strength
from mlcore.checks.design import bends, collinearity, confounding, influence, leakage, pattern, shape, slopes
from mlcore.checks.findings import ALPHA, BOTH, Check, Finding, ReportCard
from mlcore.checks.run import SAMPLE_ROWS, case_checks
from mlcore.models.cases import Cases
from mlcore.models.line import Line
from mlcore.models.ranges import Ranges
from mlcore.words import percent

_FEWEST_DF_RESIDUAL = 8
_WEAK = 0.3
_OF_SHAPE = ("capped", "curved", "uneven_spread")
_LEAST_HELD = 0.75


def input_checks(cases: Cases) -> dict[str, Check]:
    """For any model of an amount or a chance. They ask about its inputs, so a straight line through them serves."""
    plain = replace(cases, request=replace(cases.request, degree=1, intercept=True))
    line = Line(plain.at_most(SAMPLE_ROWS)).without_copies()
    amount = cases.outcome.kind != "category"
    return {
        "leakage": lambda: leakage.leakage(line) if amount else leakage.leakage_in_labels(line.cases),
        "collinear": lambda: collinearity.collinear(line),
        "confounded": lambda: confounding.confounded(line),
    }


def check_line(line: Line) -> ReportCard:
    distinct = line.without_copies()
    sample = distinct.at_most(SAMPLE_ROWS)
    checks: dict[str, Check] = case_checks(line.cases, line.design.width) | {
        "no_pattern": lambda: pattern.no_pattern(line, distinct, sample),
        "few_rows": lambda: strength.few_rows(line.cases, line.design.width) or strength.few_clients(sample),
        "leakage": lambda: leakage.leakage(sample),
        "collinear": lambda: collinearity.collinear(sample),
        "capped": lambda: records.capped(line, sample),
    }
    rate = leakage.exact_rate(sample)
    if rate or line.exact or sample.exact:
        return ReportCard.of(checks, "there are no misses to examine", caveat=f" {rate}".rstrip(), cases=line.cases)
    if distinct.fit.df_residual < _FEWEST_DF_RESIDUAL:
        return ReportCard.of(checks, "too few rows", cases=line.cases)
    overall = bends.bend_in_line(sample)
    strays, bend, slight, tidied = _untangle(line, sample, overall)
    checks |= {
        "leakage": lambda: leakage.leakage(sample, straight=not bend),
        "curved": lambda: bend or shape.slight_or_stubborn(tidied, slight, overall),
        "influential_rows": lambda: influence.influential_rows(line, strays, bend),
        "uneven_spread": lambda: evenness.uneven_spread(sample, tidied, lambda: shape.rescaled(sample)),
        "confounded": lambda: confounding.confounded(sample),
        "group_bias": lambda: fairness.asked_first(line, lambda: slopes.group_bias(sample, straight=not bend)),
        "drift": lambda: drift.drift(sample, straight=not bend, tidied=tidied),
    }
    weak = f" It accounts for only {percent(line.fit.r2)} of the variation, so it says little about any one case."
    card = ReportCard.of(checks, caveat=weak if line.fit.r2 < _WEAK else "", cases=line.cases)
    return _against_ranges(_cause_first(card, tidied) if bend or strays else card, sample)


def _against_ranges(card: ReportCard, line: Line) -> ReportCard:
    """A flaw in the line's shape counts against predicting if it makes the ranges fail for some of the cases."""
    flaws = [each for each in card.warnings if each.code in _OF_SHAPE and "predict" not in card.harms(each)]
    if not flaws:
        return card
    low, high = Ranges(line).around(line.matrix, 0.9)
    held = ((low <= line.actual) & (line.actual <= high))[np.argsort(line.fitted, kind="stable")]
    worst = min(np.array_split(held, 5), key=np.mean)
    if worst.mean() >= min(_LEAST_HELD, 0.9 - 3 * (0.09 / len(worst)) ** 0.5):
        return card
    failing = f"For one fifth of the predictions, its 90% ranges hold only {percent(worst.mean())} of the time."
    harmful = replace(flaws[0], matters=f"{flaws[0].matters} {failing}", harms=BOTH)
    return replace(card, warnings=[harmful if each is flaws[0] else each for each in card.warnings])


def _cause_first(card: ReportCard, tidied: Line) -> ReportCard:
    """A bend or a few wild rows can hide a real pattern from the line. Giving up on the input is then bad advice."""
    found = {each.code: each for each in card.warnings}
    waves = "curved" in found and not found["curved"].remedy  # a pattern, though no line on offer has it
    if "no_pattern" not in found or not (waves or pattern.has_pattern(tidied, tidied)):
        return card
    cause = replace(found.pop("curved" if "curved" in found else "influential_rows"), grave=True, harms=BOTH)
    advice = f"There is a pattern that this line misses, so deal first with “{cause.title}”."
    found["no_pattern"] = replace(found["no_pattern"], advice=advice, remedy=None)
    return replace(card, warnings=[cause, *found.values()])


def _untangle(
    line: Line, sample: Line, bend: bends.Bend | None
) -> tuple[influence.Strays | None, Finding | None, bends.Bend | None, Line]:
    """A bend makes its far rows look like strays, and strays look like a bend. The rest of the rows decide.

    Gives the strays, any warning of a bend, the clearest bend in the rest, and the line with both dealt with.
    """
    strays = influence.find_strays(line)
    rest = strays.without.without_copies().at_most(SAMPLE_ROWS) if strays else sample
    waves = shape.find_waves(rest)
    better = shape.better_shape(sample, bend, waves)
    if strays:
        bend = None if rest.exact else bends.bend_in_line(rest)
        if not bend or bend.p_value > 0.1:
            better = None
        elif better and bend.p_value < ALPHA and not influence.find_strays(better.line):
            strays = None
    if better:
        return strays, shape.curved(sample, better), bend, better.line
    return strays, shape.wavy(rest, waves) if waves else None, bend, rest
