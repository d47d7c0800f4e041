"""Learning from results marked helpful or not, in the manner of Rocchio's relevance feedback."""

import math
from collections.abc import Mapping

from mlcore.arrays import Floats
from mlcore.teaching.search.learned import LearnedSearch
from mlcore.teaching.search.wording import root, telling

Marks = Mapping[tuple[str, int], bool]  # (question, passage) → whether it was helpful

# Against the best unmarked result's score of 1. "Not this one" says less than "this one".
_PULL = {True: 1.5, False: -0.75}


def retrain(search: LearnedSearch, question: str, scores: Floats, marks: Marks) -> Floats:
    """Each mark moves the passages like the marked one, as far as its question is like this one."""
    moved = scores / (scores.max() or 1)
    for (marked_question, passage), helpful in marks.items():
        if shared := overlap(search, question, marked_question):
            moved = moved + _PULL[helpful] * shared * search.likeness(passage)
    return moved


def overlap(search: LearnedSearch, first: str, second: str) -> float:
    """From 0 to 1. Rare words count most, including those in no passage: that is how it learns new ones."""
    one, other = ({root(word): search.rarity(word) ** 2 for word in telling(each)} for each in (first, second))
    shared = sum(weight for key, weight in one.items() if key in other)
    return shared / math.sqrt(sum(one.values()) * sum(other.values())) if shared else 0.0
