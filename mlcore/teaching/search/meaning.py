"""Search by meaning: a language model turns each text into a vector, and texts with like vectors are near."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import InputError
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.wording import asked_about, sentences, telling

Embed = Callable[[str], Floats]  # a text → its vector, of length 1

MOST_TEXTS = 20_000
# Chosen on the development questions: each has a passage nearer than FAR, and few pairs of them, or of passages, have
# a cosine above _UNRELATED.
FAR, _UNRELATED = 0.4, 0.45
_LONGEST_SENTENCE = 500  # characters: about as much as the model reads


@dataclass(frozen=True)
class Link:
    """A word of the question, and the word of a passage that is nearest to it."""

    asked: str
    found: str
    cosine: float


@dataclass(frozen=True, eq=False)
class Nearness:
    """Three cosines for each passage: with all of it, with its nearest sentence, and word by word."""

    whole: Floats
    sentence: Floats
    words: Floats

    @property
    def scores(self) -> Floats:
        return (self.whole + self.sentence + self.words) / 3


class MeaningSearch:
    """`rarity` weighs the question's words against each other."""

    def __init__(self, passages: Sequence[Passage], rarity: Callable[[str], float], embed: Embed) -> None:
        self._rarity, self._embed = rarity, embed
        self._wholes = np.array([embed(_whole(each)) for each in passages])
        self._sentences = _Pieces(map(_sentences, passages), embed)
        self._words = _Pieces(map(_words, passages), embed)

    def ask(self, question: str) -> Nearness:
        asked, vector = asked_about(question), self._embed(_plain(question))
        by_word = [self._words.best(self._embed(word)) for word in asked]
        weights = [self._rarity(word) for word in asked]
        return Nearness(self._wholes @ vector, self._sentences.best(vector), np.average(by_word, 0, weights))

    def links(self, question: str, passage: int) -> list[Link]:
        return [Link(word, *self._words.nearest(self._embed(word), passage)) for word in asked_about(question)]

    def overlap(self, first: str, second: str) -> float:
        """How alike two questions are, from 0 to 1. They need share no word."""
        return float(_related(self._embed(_plain(first)) @ self._embed(_plain(second))))

    def likeness(self, passage: int) -> Floats:
        """How like one passage each passage is, from 0 to 1."""
        return _related(self._wholes @ self._wholes[passage]) ** 2


def passage_texts(passages: Sequence[Passage]) -> list[str]:
    """Every text that must be embedded before these passages can be searched."""
    texts = dict.fromkeys(text for each in passages for text in (_whole(each), *_sentences(each), *_words(each)))
    if len(texts) > MOST_TEXTS:
        raise InputError(
            f"This file has {len(texts):,} different passages, sentences and words. "
            f"Search by meaning takes up to {MOST_TEXTS:,}."
        )
    return list(texts)


def question_texts(question: str) -> list[str]:
    """Every text that must be embedded to ask this question."""
    return [_plain(question), *telling(question)]


class _Pieces:
    """Each passage's sentences, or its words. One that recurs is embedded once."""

    def __init__(self, by_passage: Iterable[Sequence[str]], embed: Embed) -> None:
        places: dict[str, int] = {}
        members = [[places.setdefault(text, len(places)) for text in each] for each in by_passage]
        self._texts, self._vectors = list(places), np.array([embed(text) for text in places])
        self._members, self._starts = np.concatenate(members), np.cumsum([0, *map(len, members)])

    def best(self, vector: Floats) -> Floats:
        """The highest cosine within each passage."""
        return np.maximum.reduceat((self._vectors @ vector)[self._members], self._starts[:-1])

    def nearest(self, vector: Floats, passage: int) -> tuple[str, float]:
        members = self._members[self._starts[passage] : self._starts[passage + 1]]
        cosines = self._vectors[members] @ vector
        return self._texts[members[cosines.argmax()]], float(cosines.max())


def _plain(text: str) -> str:
    """The model ignores capitals and spacing, so texts that differ only in those share a vector."""
    return " ".join(text.lower().split()).rstrip("? ")


def _whole(passage: Passage) -> str:
    return _plain(f"{passage.heading}. {passage.text}" if passage.heading else passage.text)


def _sentences(passage: Passage) -> list[str]:
    return [_plain(piece) for each in sentences(passage.text) for piece in textwrap.wrap(each, _LONGEST_SENTENCE)]


def _words(passage: Passage) -> list[str]:
    return list(dict.fromkeys(telling(f"{passage.heading} {passage.text}"))) or [_whole(passage)]


def _related(cosine: Floats) -> Floats:
    return np.clip((cosine - _UNRELATED) / (1 - _UNRELATED), 0, 1)
