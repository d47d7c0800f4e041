"""The numbers a trainer can quote."""

from contextlib import suppress

from mlcore import InputError
from mlcore.teaching.rules import landlord, series
from mlcore.words import count, percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.rules import results
from plainfit.lessons.rules.controls import EXAMPLES, SERIES


def facts(settings: Settings) -> dict[str, str]:
    best = None
    with suppress(InputError):
        best = series.induce(series.parse(settings[SERIES])).best
    cases = results.cases(settings)
    first, patched = results.rule_scores()
    return {
        "series_rule": best.words if best else "no rule",
        "next_number": series.write(best.upcoming[0]) if best else "unknown",
        "cases": count(len(cases), "case"),
        "rules_left": count(sum(trial.standing for trial in landlord.eliminate(cases)), "rule"),
        "examples": count(settings[EXAMPLES], "example"),
        "tagger_score": percent(results.tagger_score(settings[EXAMPLES]).share),
        "first_rule_score": percent(first.share),
        "patched_rule_score": percent(patched.share),
    }
