"""Running every check on a line."""

from dataclasses import replace

from mlcore.checks import drift, evenness, records
from mlcore.checks.design import confounding, influence, inputs, pattern, shape, slopes
from mlcore.checks.findings import ALPHA, Check, Finding, ReportCard
from mlcore.checks.run import SAMPLE_ROWS, case_checks
from mlcore.models.cases import Cases
from mlcore.models.line import Line
from mlcore.words import percent

_FEWEST_DF_RESIDUAL = 8
_WEAK = 0.3


def input_checks(cases: Cases) -> dict[str, Check]:
    """For any model of an amount or a chance. They ask about its inputs, so a straight line through them serves."""
    plain = replace(cases, request=replace(cases.request, degree=1, intercept=True))
    line = Line(plain.at_most(SAMPLE_ROWS)).without_copies()
    amount = cases.outcome.kind != "category"
    return {
        "leakage": lambda: inputs.leakage(line) if amount else inputs.leakage_in_votes(line.cases),
        "collinear": lambda: inputs.collinear(line),
        "confounded": lambda: confounding.confounded(line),
    }


def check_line(line: Line) -> ReportCard:
    distinct = line.without_copies()
    sample = distinct.at_most(SAMPLE_ROWS)
    checks: dict[str, Check] = case_checks(line.cases, line.design.width) | {
        "no_pattern": lambda: pattern.no_pattern(line, distinct, sample),
        "leakage": lambda: inputs.leakage(sample),
        "collinear": lambda: inputs.collinear(sample),
        "capped": lambda: records.capped(line, sample),
    }
    if line.exact or sample.exact:
        return ReportCard.of(checks, "there are no misses to examine")
    if distinct.fit.df_residual < _FEWEST_DF_RESIDUAL:
        return ReportCard.of(checks, "too few rows")
    strays, bend, tidied = _untangle(line, sample)
    if bend:  # a line that visibly bends is not the answer in disguise
        checks["leakage"] = lambda: None
    checks |= {
        "curved": lambda: bend,
        "influential_rows": lambda: influence.influential_rows(line, strays),
        "uneven_spread": lambda: evenness.uneven_spread(sample, tidied, lambda: shape.rescaled(sample)),
        "confounded": lambda: confounding.confounded(sample),
        "group_bias": lambda: slopes.group_bias(sample, straight=not bend),
        "drift": lambda: drift.drift(sample, straight=not bend),
    }
    weak = f" It accounts for only {percent(line.fit.r2)} of the variation, so it says little about any one case."
    card = ReportCard.of(checks, caveat=weak if line.fit.r2 < _WEAK else "")
    return _cause_first(card, tidied) if bend or strays else card


def _cause_first(card: ReportCard, tidied: Line) -> ReportCard:
    """A bend or a few wild rows can hide a real pattern from the line. Giving up on the input is then bad advice."""
    found = {each.code: each for each in card.warnings}
    waves = "curved" in found and not found["curved"].remedy  # a pattern, though no line on offer has it
    if "no_pattern" not in found or not (waves or pattern.has_pattern(tidied, tidied)):
        return card
    cause = replace(found.pop("curved" if "curved" in found else "influential_rows"), grave=True)
    advice = f"There is a pattern that this line misses, so deal first with “{cause.title}”."
    found["no_pattern"] = replace(found["no_pattern"], advice=advice, remedy=None)
    return replace(card, warnings=[cause, *found.values()])


def _untangle(line: Line, sample: Line) -> tuple[influence.Strays | None, Finding | None, Line]:
    """A bend makes its far rows look like strays, and strays look like a bend. The rest of the rows decide."""
    strays = influence.find_strays(line)
    rest = strays.without.without_copies().at_most(SAMPLE_ROWS) if strays else sample
    waves = shape.find_waves(rest)
    better = shape.better_shape(sample, waves)
    if strays and better:
        p_value = 1.0 if rest.exact else shape.bend_p_value(rest)
        if p_value > 0.1:
            better = None
        elif p_value < ALPHA and not influence.find_strays(better.line):
            strays = None
    if better:
        return strays, shape.curved(sample, better), better.line
    return strays, shape.wavy(rest, waves) if waves else None, rest
