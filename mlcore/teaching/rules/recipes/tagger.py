"""A tagger that learns which clues about a word and its neighbours point to quantity, unit or name."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.teaching.rules.recipes import chain
from mlcore.teaching.rules.recipes.reading import NAME, OTHER, TAGS, UNIT, Reading, is_number, singular, split

# "Other" is two states, before the name and after it, so that the tagger can learn that a name does not restart.
_STATES = (*TAGS, OTHER)
_NUMBER, _START, _END = "<number>", "<start>", "<end>"
# Hiding some words in training teaches it what to do with words that it has never met.
_HIDDEN_SHARE = {NAME: 0.25, OTHER: 0.08, UNIT: 0.01}


@dataclass(frozen=True, eq=False)
class Tagger:
    known: frozenset[str]
    clues: Mapping[str, int]
    model: chain.Chain

    def read(self, line: str) -> Reading:
        words = split(line)
        forms = [_form(word) if _form(word) in self.known else _disguise(word) for word in words]
        scores = np.zeros((len(words), len(_STATES)))
        for place, clues in enumerate(_clues(forms)):
            scores[place] = self.model.weights[[self.clues[clue] for clue in clues if clue in self.clues]].sum(axis=0)
        return Reading(words, tuple(_STATES[state] for state in self.model.best(scores)))

    def new_words(self, line: str) -> list[str]:
        """The words that were in none of its examples."""
        return [word for word in dict.fromkeys(split(line)) if word.isalpha() and _form(word) not in self.known]


def train(examples: Sequence[Reading], *, seed: int = 0) -> Tagger:
    from scipy import sparse  # slow to import, and only training needs it

    chance = random.Random(seed)
    index: dict[str, int] = {}
    columns, starts, states, places = [], [0], [], []
    for example in examples:
        forms = []
        for place, (word, tag) in enumerate(zip(example.words, example.tags, strict=True)):
            hidden = len(word) > 3 and word[0].isalpha() and chance.random() < _HIDDEN_SHARE.get(tag, 0)
            forms.append(_disguise(word) if hidden else _form(word))
            states.append(len(TAGS) if tag == OTHER and NAME in example.tags[:place] else TAGS.index(tag))
            places.append(place)
        for clues in _clues(forms):
            columns += [index.setdefault(clue, len(index)) for clue in clues]
            starts.append(len(columns))
    present = sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(states), len(index)))
    known = frozenset(_form(word) for example in examples for word in example.words)
    return Tagger(known, index, chain.fit(chain.Cost(present, np.array(states), np.array(places), len(_STATES))))


def _form(word: str) -> str:
    if is_number(word):
        return _NUMBER
    return "<number>-word" if word[0].isdigit() else singular(word.lower())


def _disguise(word: str) -> str:
    """All that can be told of an unfamiliar word."""
    return f"<new {word[-2:] if word.endswith(('ed', 'ly')) and '-' not in word else ''}>"


def _clues(forms: Sequence[str]) -> Iterator[list[str]]:
    """For each word: itself, its neighbours, and where it stands. No list of units or foods is consulted."""
    padded = [_START, _START, *forms, _END, _END]
    bracketed, past_comma = False, False
    for place, form in enumerate(forms):
        far, before, _, after, beyond = padded[place : place + 5]
        bracketed |= form == "("
        past_comma |= form == "," and not bracketed
        zone = "brackets" if bracketed else "past a comma" if past_comma else "the main part"
        yield [
            f"in {zone}",
            f"is {form}",
            f"is {form} in {zone}",
            f"follows {before}",
            f"precedes {after}",
            f"two after {far}",
            f"two before {beyond}",
            f"ends pair {before} {form}",
            f"starts pair {form} {after}",
        ]
        bracketed &= form != ")"
