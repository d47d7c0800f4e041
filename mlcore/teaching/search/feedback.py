"""Learning from results marked helpful or not, in the manner of Rocchio's relevance feedback."""

from collections.abc import Mapping

from mlcore.arrays import Floats
from mlcore.teaching.search.learned import LearnedSearch
from mlcore.teaching.search.meaning import MeaningSearch

Marks = Mapping[tuple[str, int], bool]  # (question, passage) → whether it was helpful

# Against the best unmarked result's score of 1. "Not this one" says less than "this one".
_PULL = {True: 1.5, False: -0.75}


def retrain(search: LearnedSearch | MeaningSearch, question: str, scores: Floats, marks: Marks) -> Floats:
    """Each mark moves the passages like the marked one, as far as its question is like this one."""
    moved = scores / (scores.max() or 1)
    for (marked_question, passage), helpful in marks.items():
        if shared := search.overlap(question, marked_question):
            moved = moved + _PULL[helpful] * shared * search.likeness(passage)
    return moved
