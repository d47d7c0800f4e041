"""One set of passages with the three searches over it, and how well each answers labelled questions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mlcore.arrays import Ints
from mlcore.stats.rates import Rate
from mlcore.teaching.search.boolean import BooleanSearch
from mlcore.teaching.search.learned import ASSOCIATES, TRUST, LearnedSearch, ranked
from mlcore.teaching.search.meaning import Embed, MeaningSearch
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.query import parse, wanted
from mlcore.teaching.search.wording import telling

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
    meaning_plain: Rate
    boolean_chosen: Rate
    learned_chosen: Rate
    meaning_chosen: Rate


class Library:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.learned = LearnedSearch(passages)
        self.boolean = BooleanSearch(passages)

    def by_meaning(self, embed: Embed) -> MeaningSearch:
        """The third search, which needs a language model and takes far longer to set up."""
        return MeaningSearch(self.passages, self.learned.rarity, embed)

    def spelled_out(self, query: str) -> str:
        """A query's words without its connectors, and with each open ending filled in from the passages."""
        terms = wanted(parse(query))
        stems = tuple(term.words[-1] for term in terms if term.open_ended)
        completed = [word for word in self.learned.vocabulary if word.startswith(stems)] if stems else []
        return " ".join([*(word for term in terms for word in term.words), *completed])


class Exam:
    """Labelled questions put to a library. What no setting changes is worked out once."""

    def __init__(self, library: Library, meaning: MeaningSearch, questions: Sequence[Question]) -> None:
        self._search, self._questions = library.learned, questions
        self._plain = [each.words for each in questions]
        self._chosen = [library.spelled_out(each.boolean) for each in questions]
        self._boolean_plain = self._rate(
            library.boolean.find(parse(" AND ".join(telling(each)))) for each in self._plain
        )
        self._boolean_chosen = self._rate(library.boolean.find(parse(each.boolean)) for each in questions)
        self._ranked_plain = self._learned(self._plain, 0, 0)
        self._meaning_plain, self._meaning_chosen = (
            self._rate(ranked(meaning.ask(each).scores) for each in wordings)
            for wordings in (self._plain, self._chosen)
        )

    def hits(self, *, trust: float = TRUST, associates: int = ASSOCIATES) -> Hits:
        return Hits(
            boolean_plain=self._boolean_plain,
            ranked_plain=self._ranked_plain,
            learned_plain=self._learned(self._plain, trust, associates),
            meaning_plain=self._meaning_plain,
            boolean_chosen=self._boolean_chosen,
            learned_chosen=self._learned(self._chosen, trust, associates),
            meaning_chosen=self._meaning_chosen,
        )

    def _learned(self, wordings: Sequence[str], trust: float, associates: int) -> Rate:
        return self._rate(
            ranked(self._search.ask(each, trust=trust, associates=associates).scores) for each in wordings
        )

    def _rate(self, results: Iterable[Ints]) -> Rate:
        return Rate(sum(map(Question.met_by, self._questions, results)), len(self._questions))
