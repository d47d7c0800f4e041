"""Write the rule, or learn it from examples?"""

from contextlib import suppress

from mlcore import InputError
from mlcore.teaching.rules.landlord import eliminate
from mlcore.teaching.rules.series import induce, parse, write
from mlcore.words import count, percent
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.rules import examples, landlord, recipe, results, series
from plainfit.lessons.rules.controls import CONTROLS, EXAMPLES, SERIES

_ENDING = Ending(
    "Examples never prove a rule: they only fail to contradict it. A learned rule can break on the first case "
    "unlike those it saw. Where the rule is already known and short, as in a statute, write it down.",
    "How well would a simple written rule do on the same test, and who labelled your examples?",
)
PARTS = {
    "series": Part("What comes next?", series.show, _ENDING),
    "landlord": Part("The landlord's claim", landlord.show, _ENDING),
    "recipe": Part("Read a recipe", recipe.show, _ENDING),
    "examples": Part("How many examples?", examples.show, _ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    best = None
    with suppress(InputError):
        best = induce(parse(settings[SERIES])).best
    cases = results.cases(settings)
    first, patched = results.rule_scores()
    return {
        "series_rule": best.words if best else "no rule",
        "next_number": write(best.upcoming[0]) if best else "unknown",
        "cases": count(len(cases), "case"),
        "rules_left": count(sum(trial.standing for trial in eliminate(cases)), "rule"),
        "examples": count(settings[EXAMPLES], "example"),
        "tagger_score": percent(results.tagger_score(settings[EXAMPLES]).share),
        "first_rule_score": percent(first.share),
        "patched_rule_score": percent(patched.share),
    }


LESSON = Lesson("rules", PARTS, CONTROLS, facts)
