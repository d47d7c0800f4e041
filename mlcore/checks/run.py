"""The checks for any model, or for predictions from outside. `ReportCard.of` runs them."""

from mlcore.arrays import Ints
from mlcore.checks import drift, evenness, fairness, records, strength
from mlcore.checks.design import leakage
from mlcore.checks.findings import Check, ReportCard
from mlcore.models.cases import Cases
from mlcore.models.model import Scored

SAMPLE_ROWS = 5_000  # a pattern that matters shows in this many


def case_checks(cases: Cases, terms: int) -> dict[str, Check]:
    """The checks that need no predictions. `terms` is how many numbers the model learns."""
    return {
        "few_rows": lambda: strength.few_rows(cases, terms),
        "missing_pattern": lambda: records.missing_pattern(cases),
        "thin_group": lambda: fairness.thin_group(cases),
    }


def prediction_checks(scored: Scored, terms: int = 1) -> dict[str, Check]:
    """For amounts or chances predicted without seeing the outcome."""
    sample = scored.without_copies().at_most(SAMPLE_ROWS)
    checks = case_checks(scored.cases, terms) | {
        "no_pattern": lambda: strength.no_pattern(scored),
        "few_rows": lambda: strength.few_rows(scored.cases, terms) or strength.few_clients(sample),
    }
    if sample.exact:
        return checks
    checks |= {
        "group_bias": lambda: fairness.asked_first(scored, lambda: fairness.group_bias(sample)),
        "drift": lambda: drift.drift(sample, straight=True),
    }
    if scored.cases.outcome.kind == "category":
        return checks
    return checks | {
        "capped": lambda: records.capped(scored, sample),
        "uneven_spread": lambda: evenness.uneven_spread(sample, sample),
    }


def check_votes(cases: Cases, guesses: Ints) -> ReportCard:
    wrong = (guesses != cases.outcome.values).astype(float)
    checks: dict[str, Check] = case_checks(cases, len(cases.inputs) + 1) | {
        "no_pattern": lambda: strength.no_pattern_in_votes(cases, guesses),
        "leakage": lambda: leakage.leakage_in_labels(cases),
        "group_bias": lambda: fairness.group_bias_in_votes(cases, wrong),
    }
    return ReportCard.of(checks, "only for a line", uses=("predict", "groups"), cases=cases)
