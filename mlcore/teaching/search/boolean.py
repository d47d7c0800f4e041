"""Boolean search: a passage matches the query or it does not."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.query import AND, NOT, OR, Query, Term, wanted
from mlcore.teaching.search.wording import FILLER, one_or_many, sentences, words


class BooleanSearch:
    """Capitals, punctuation and regular plurals make no difference. A heading counts as a sentence."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        cut = [(passage.heading, *sentences(passage.text)) for passage in passages]
        self._passages = len(passages)
        self._owners = np.repeat(np.arange(len(cut)), [len(each) for each in cut])
        self._exact = [_spaced(words(sentence)) for each in cut for sentence in each]
        form = cache(one_or_many)
        self._loose = [_spaced([form(word) for word in sentence.split()]) for sentence in self._exact]

    def find(self, query: Query) -> Ints:
        """Every matching passage: most mentions of the query's terms first, then in the order given."""
        counted = cache(self._mentions)
        matching = np.flatnonzero(self._matches(query, counted, by_sentence=False))
        mentions = np.zeros(self._passages)
        for term in set(wanted(query)):
            mentions += self._by_passage(counted(term))
        return matching[np.argsort(-mentions[matching], kind="stable")]

    def _matches(self, query: Query, counted: Callable[[Term], Ints], *, by_sentence: bool) -> Mask:
        if isinstance(query, Term):
            found = counted(query) > 0
        elif query.connector == NOT:
            return ~self._matches(query.parts[0], counted, by_sentence=by_sentence)
        elif query.connector in (AND, OR):
            parts = [self._matches(part, counted, by_sentence=by_sentence) for part in query.parts]
            return np.all(parts, axis=0) if query.connector == AND else np.any(parts, axis=0)
        else:
            found = np.all([self._matches(part, counted, by_sentence=True) for part in query.parts], axis=0)
        return found if by_sentence else self._by_passage(found) > 0

    def _mentions(self, term: Term) -> Ints:
        if term.open_ended:
            needle, haystack = _spaced(term.words).rstrip(), self._exact
        else:
            needle, haystack = _spaced([one_or_many(word) for word in term.words]), self._loose
        return np.array([sentence.count(needle) for sentence in haystack])

    def _by_passage(self, by_sentence: Ints | Mask) -> Floats:
        return np.bincount(self._owners, by_sentence, self._passages).astype(float)


def looks_for(query: Query, word: str) -> bool:
    """Whether `word` is one to highlight in a result."""
    return any(
        (term.open_ended and word.startswith(term.words[-1]))
        or (one_or_many(word) in map(one_or_many, term.words) and (len(term.words) == 1 or word not in FILLER))
        for term in wanted(query)
    )


def _spaced(sentence: Sequence[str]) -> str:
    """Each word has its own space on both sides, so that a plain text search finds whole words, even repeated ones."""
    return "".join(f" {word} " for word in sentence)
