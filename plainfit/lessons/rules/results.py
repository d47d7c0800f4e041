"""The lesson's results at a visitor's settings. The taggers and their marks are shared by every visitor."""

from functools import cache

from mlcore.stats.rates import Rate
from mlcore.teaching.rules import landlord
from mlcore.teaching.rules.recipes import examples, rule, tagger
from mlcore.teaching.rules.recipes.marking import Labelled, all_right, mark
from plainfit import datasets
from plainfit.kit.cache import shared
from plainfit.kit.lesson import Settings
from plainfit.lessons.rules.controls import CASES_SEEN, OWED, OWN_CASE, RENT

_FAMILIAR_LINES = 200


def cases(settings: Settings) -> list[landlord.Case]:
    own = [landlord.decide(settings[OWED], settings[RENT])] if settings[OWN_CASE] else []
    return [*landlord.CASES[: settings[CASES_SEEN]], *own]


@shared
def trained(how_many: int) -> tagger.Tagger:
    return tagger.train(examples.make(how_many))


@cache
def fresh_lines() -> list[Labelled]:
    """Written one by one, and not by the program that makes the examples."""
    return [Labelled(**row) for row in datasets.rows("written/recipe_lines")]


@cache
def _familiar_lines() -> list[Labelled]:
    return [Labelled.of(example) for example in examples.make(_FAMILIAR_LINES, seed=1)]


@shared
def tagger_score(how_many: int) -> Rate:
    return all_right(mark(trained(how_many).read, fresh_lines()))


@shared
def familiar_score(how_many: int) -> Rate:
    """On new lines from the program that made its examples."""
    return all_right(mark(trained(how_many).read, _familiar_lines()))


@cache
def rule_scores() -> tuple[Rate, Rate]:
    """The first rule's, and the patched rule's."""
    return all_right(mark(rule.first_try, fresh_lines())), all_right(mark(rule.patched, fresh_lines()))
