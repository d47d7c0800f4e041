"""Running every check. Each needs both evidence and a size that matters."""

from collections.abc import Callable, Mapping

from mlcore.arrays import Ints
from mlcore.checks import fairness, records, strength
from mlcore.checks.design import inputs
from mlcore.checks.findings import CHECKS, CannotRun, Finding, ReportCard
from mlcore.models.cases import Cases

Check = Callable[[], Finding | None]
SAMPLE_ROWS = 5_000  # a pattern that matters shows in this many


def case_checks(cases: Cases, terms: int) -> dict[str, Check]:
    """The checks that need no predictions. `terms` is how many numbers the model learns."""
    return {
        "few_rows": lambda: strength.few_rows(cases, terms),
        "missing_pattern": lambda: records.missing_pattern(cases),
        "thin_group": lambda: fairness.thin_group(cases),
    }


def check_votes(cases: Cases, guesses: Ints) -> ReportCard:
    wrong = (guesses != cases.outcome.values).astype(float)
    checks: dict[str, Check] = case_checks(cases, len(cases.inputs) + 1) | {
        "no_pattern": lambda: strength.no_pattern_in_votes(cases, guesses),
        "leakage": lambda: inputs.leakage_in_votes(cases),
        "group_bias": lambda: fairness.group_bias_in_votes(cases, wrong),
    }
    return report(checks, "only for a line")


def report(checks: Mapping[str, Check], why_not_the_rest: str, caveat: str = "") -> ReportCard:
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
