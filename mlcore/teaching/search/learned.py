"""Ranked search that learns, from the passages alone, which words matter and which go together."""

import math
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from mlcore.arrays import Floats, Ints
from mlcore.errors import InputError
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.wording import asked_about, root, telling

# Chosen on the development questions.
ASSOCIATES, TRUST = 4, 0.2
# BM25's usual constants, and how many mentions a word in the heading is worth.
_SATURATION, _LENGTH_SHARE, _HEADING = 1.2, 0.75, 2.0


@dataclass(frozen=True)
class Associate:
    """`closeness` is the cosine between two words' lists of passages: 1 if they always appear together."""

    word: str
    closeness: float
    together: int


@dataclass(frozen=True, eq=False)
class Answer:
    """A score for each passage. `known` and `unknown` are the question's words; `added` are their associates."""

    scores: Floats
    known: tuple[str, ...]
    unknown: tuple[str, ...]
    added: tuple[str, ...]


class LearnedSearch:
    def __init__(self, passages: Sequence[Passage]) -> None:
        # Interned, so that a word takes memory once and not at every mention.
        texts = [list(map(sys.intern, telling(each.text))) for each in passages]
        headings = [telling(each.heading) for each in passages]
        self.vocabulary: list[str] = []  # the commonest spelling of each root
        self._places: dict[str, int] = {}
        columns = {}
        for word, _ in Counter(word for each in (*texts, *headings) for word in each).most_common():
            columns[word] = self._places.setdefault(root(word), len(self._places))
            if columns[word] == len(self.vocabulary):
                self.vocabulary.append(word)
        if not columns:
            raise InputError("These passages have no words to learn from. Choose the column that holds the text.")

        lengths = np.array([len(each) for each in texts])
        stretch = 1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / (lengths.mean() or 1)
        weights = sparse.csc_array(
            sparse.diags_array(1 / stretch) @ self._counts(texts, columns) + _HEADING * self._counts(headings, columns)
        )
        self._spread = np.diff(weights.indptr)
        weights.data = (
            weights.data
            / (weights.data + _SATURATION)
            * np.repeat(self._rarity(self._spread, len(texts)), self._spread)
        )
        self._by_word, self._by_passage = weights, weights.tocsr()
        self._sizes = np.sqrt((weights * weights).sum(axis=1))
        self._closest = lru_cache(maxsize=4096)(self._find_closest)

    def ask(self, question: str, *, trust: float = TRUST, associates: int = ASSOCIATES) -> Answer:
        """Each of the question's words counts 1, and each associate `trust` times its closeness."""
        asked = {root(word): word for word in asked_about(question)}
        known = {self._places[key]: word for key, word in asked.items() if key in self._places}
        pull = np.zeros(len(self.vocabulary))
        for place in known if trust else ():
            others, closeness, _ = self._closest(place, associates)
            pull[others] += trust * closeness
        pull[list(known)] = 1
        added = tuple(self.vocabulary[place] for place in ranked(pull).tolist() if place not in known)
        unknown = tuple(word for key, word in asked.items() if key not in self._places)
        return Answer(self._by_word @ pull, tuple(known.values()), unknown, added)

    def associates(self, word: str, most: int) -> list[Associate]:
        """The words that most often share a passage with `word`. One seen in a single passage is too rare to offer."""
        if (place := self._places.get(root(word))) is None:
            return []
        return [
            Associate(self.vocabulary[other], float(closeness), int(together))
            for other, closeness, together in zip(*self._closest(place, most), strict=True)
        ]

    def _find_closest(self, place: int, most: int) -> tuple[Ints, Floats, Ints]:
        """The associates' places, their closeness, and how many passages each shares with the word."""
        rows = self._by_word.indices[self._by_word.indptr[place] : self._by_word.indptr[place + 1]]
        words, starts = self._by_passage.indices, self._by_passage.indptr
        beside = np.concatenate([words[starts[row] : starts[row + 1]] for row in rows])
        together = np.bincount(beside, minlength=len(self.vocabulary))
        closeness = together / np.sqrt(self._spread * float(len(rows))) * (self._spread > 1)
        closeness[place] = 0
        others = ranked(closeness)[:most].copy()
        return others, closeness[others], together[others]

    def spelling(self, word: str) -> str:
        """The word that it takes `word` for: the commonest with the same root. Empty if it knows none."""
        place = self._places.get(root(word))
        return "" if place is None else self.vocabulary[place]

    def passages_with(self, word: str) -> int:
        place = self._places.get(root(word))
        return 0 if place is None else int(self._spread[place])

    def rarity(self, word: str) -> float:
        return float(self._rarity(np.array(self.passages_with(word)), len(self._sizes)))

    def overlap(self, first: str, second: str) -> float:
        """How alike two questions are, from 0 to 1. Rare words count most, including those in no passage."""
        one, other = ({root(word): self.rarity(word) ** 2 for word in telling(each)} for each in (first, second))
        shared = sum(weight for key, weight in one.items() if key in other)
        return shared / math.sqrt(sum(one.values()) * sum(other.values())) if shared else 0.0

    def likeness(self, passage: int) -> Floats:
        """The cosine between one passage's word weights and every passage's."""
        sizes = self._sizes * self._sizes[passage]
        return self._by_word @ self._weights(passage) / np.where(sizes > 0, sizes, 1)

    def keywords(self, passage: int, most: int) -> list[str]:
        return [self.vocabulary[place] for place in ranked(self._weights(passage))[:most]]

    def _weights(self, passage: int) -> Floats:
        return self._by_passage[[passage]].toarray()[0]

    def _counts(self, texts: Sequence[Sequence[str]], columns: dict[str, int]) -> sparse.csr_array:
        rows = np.repeat(np.arange(len(texts)), [len(each) for each in texts])
        places = np.array([columns[word] for each in texts for word in each], dtype=int)
        return sparse.csr_array((np.ones(len(rows)), (rows, places)), shape=(len(texts), len(self.vocabulary)))

    @staticmethod
    def _rarity(spread: Ints, passages: int) -> Floats:
        return np.log(1 + (passages - spread + 0.5) / (spread + 0.5))


def ranked(scores: Floats) -> Ints:
    """The places whose score is above zero, best first. Ties keep their order."""
    scoring = np.flatnonzero(scores > 0)
    return scoring[np.argsort(-scores[scoring], kind="stable")]
