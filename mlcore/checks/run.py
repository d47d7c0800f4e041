"""Running every check. Each needs both evidence and a size that matters."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from mlcore.arrays import Ints
from mlcore.checks import confounding, drift, evenness, fairness, influence, inputs, records, shape, strength
from mlcore.checks.findings import ALPHA, CHECKS, CannotRun, Finding, ReportCard
from mlcore.models.cases import Cases
from mlcore.models.line import Line
from mlcore.words import percent

Check = Callable[[], Finding | None]
SAMPLE_ROWS = 5_000  # a pattern that matters shows in this many
_FEWEST_DF_RESIDUAL = 8
_WEAK = 0.3


def check_line(line: Line) -> ReportCard:
    distinct = line.without_copies()
    sample = distinct.at_most(SAMPLE_ROWS)
    checks: dict[str, Check] = {
        "no_pattern": lambda: strength.no_pattern(line, distinct, sample),
        "few_rows": lambda: strength.few_rows(line.cases, line.design.width),
        "leakage": lambda: inputs.leakage(sample),
        "collinear": lambda: inputs.collinear(sample),
        "capped": lambda: records.capped(line, sample),
        "missing_pattern": lambda: records.missing_pattern(line.cases),
        "thin_group": lambda: fairness.thin_group(line.cases),
    }
    if line.exact or sample.exact:
        return _report(checks, "there are no misses to examine")
    if distinct.fit.df_residual < _FEWEST_DF_RESIDUAL:
        return _report(checks, "too few rows")
    strays, bend, tidied = _untangle(line, sample)
    if bend:  # a line that visibly bends is not the answer in disguise
        checks["leakage"] = lambda: None
    checks |= {
        "curved": lambda: bend,
        "influential_rows": lambda: influence.influential_rows(line, strays),
        "uneven_spread": lambda: evenness.uneven_spread(sample, tidied),
        "confounded": lambda: confounding.confounded(sample),
        "group_bias": lambda: fairness.group_bias(sample, straight=not bend),
        "drift": lambda: drift.drift(sample, straight=not bend),
    }
    weak = f" It accounts for only {percent(line.fit.r2)} of the variation, so it says little about any one case."
    card = _report(checks, "", weak if line.fit.r2 < _WEAK else "")
    return _cause_first(card, tidied) if bend or strays else card


def _cause_first(card: ReportCard, tidied: Line) -> ReportCard:
    """A bend or a few wild rows can hide a real pattern from the line. Giving up on the input is then bad advice."""
    found = {each.code: each for each in card.warnings}
    waves = "curved" in found and not found["curved"].remedy  # a pattern, though no line on offer has it
    if "no_pattern" not in found or not (waves or strength.has_pattern(tidied, tidied)):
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
        luck = 1.0 if rest.exact else shape.luck_of_bend(rest)
        if luck > 0.1:
            better = None
        elif luck < ALPHA and not influence.find_strays(better.line):
            strays = None
    if better:
        return strays, shape.curved(sample, better), better.line
    return strays, shape.wavy(rest, waves) if waves else None, rest


def check_votes(cases: Cases, guesses: Ints) -> ReportCard:
    wrong = (guesses != cases.outcome.values).astype(float)
    checks: dict[str, Check] = {
        "no_pattern": lambda: strength.no_pattern_in_votes(cases, guesses),
        "few_rows": lambda: strength.few_rows(cases, len(cases.inputs) + 1),
        "leakage": lambda: inputs.leakage_in_votes(cases),
        "group_bias": lambda: fairness.group_bias_in_votes(cases, wrong),
        "missing_pattern": lambda: records.missing_pattern(cases),
        "thin_group": lambda: fairness.thin_group(cases),
    }
    return _report(checks, "only for a line")


def _report(checks: Mapping[str, Check], why_not_the_rest: str, caveat: str = "") -> ReportCard:
    warnings, passed, not_run = [], [], {}
    for code in CHECKS:
        try:
            if code not in checks:
                raise CannotRun(why_not_the_rest)
            if finding := checks[code]():
                warnings.append(finding)
            else:
                passed.append(code)
        except CannotRun as reason:
            not_run[code] = str(reason)
    return ReportCard(sorted(warnings, key=lambda each: not each.grave), passed, not_run, caveat)
