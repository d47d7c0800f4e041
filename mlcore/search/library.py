"""One set of passages with both searches over it, and how well each answers labelled questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlcore.arrays import Ints
from mlcore.mistakes import Rate
from mlcore.search.boolean import BooleanSearch
from mlcore.search.learned import ASSOCIATES, TRUST, LearnedSearch, ranked
from mlcore.search.passages import Passage
from mlcore.search.query import parse, wanted
from mlcore.search.wording import telling

TOP = 3


@dataclass(frozen=True)
class Question:
    """`boolean` is a searcher's query for the same need. `answers` are the passages that meet it."""

    words: str
    boolean: str
    answers: frozenset[int]

    def met_by(self, found: Ints) -> bool:
        return not self.answers.isdisjoint(found[:TOP].tolist())


@dataclass(frozen=True)
class Hits:
    """How often an answer was in the top three: given the plain question, and given the searcher's chosen words."""

    boolean_plain: Rate
    ranked_plain: Rate  # the learned search without its associates
    learned_plain: Rate
    boolean_chosen: Rate
    learned_chosen: Rate


class Library:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.learned = LearnedSearch(passages)
        self.boolean = BooleanSearch(passages)

    def examine(self, questions: Sequence[Question], *, trust: float = TRUST, associates: int = ASSOCIATES) -> Hits:
        def rate(search: Callable[[Question], Ints]) -> Rate:
            return Rate(sum(question.met_by(search(question)) for question in questions), len(questions))

        def learned(words: str, trust: float) -> Ints:
            return ranked(self.learned.ask(words, trust=trust, associates=associates).scores)

        return Hits(
            boolean_plain=rate(lambda each: self.boolean.find(parse(" AND ".join(telling(each.words))))),
            ranked_plain=rate(lambda each: learned(each.words, 0)),
            learned_plain=rate(lambda each: learned(each.words, trust)),
            boolean_chosen=rate(lambda each: self.boolean.find(parse(each.boolean))),
            learned_chosen=rate(lambda each: learned(self._spelled_out(each.boolean), trust)),
        )

    def _spelled_out(self, query: str) -> str:
        """A query's words without its connectors, and with each open ending filled in from the passages."""
        terms = wanted(parse(query))
        stems = tuple(term.words[-1] for term in terms if term.open_ended)
        completed = [word for word in self.learned.vocabulary if word.startswith(stems)] if stems else []
        return " ".join([*(word for term in terms for word in term.words), *completed])
