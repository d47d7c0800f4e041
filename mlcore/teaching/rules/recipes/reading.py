"""A line as words with a tag each, and when two readings of a line count as the same."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from mlcore.errors import InputError
from mlcore.reading.typed import read_number

TAGS = QUANTITY, UNIT, NAME, OTHER = "quantity", "unit", "name", "other"
_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBER_WORDS = {"half": 0.5, "dozen": 12} | {
    word: step * place
    for step, first, words in ((1, 1, _COUNTING), (10, 2, _TENS))
    for place, word in enumerate(words.split(), first)
}

# A comma or point between digits is part of the number, and so is a point that starts a word: ".5".
_FIGURE = r"(?:\d+/\d+|(?:\d+|(?<![\w.])(?=\.\d))(?:[.,]\d+)*)"
# "8-ounce" stays whole, while "2-3" and "200g" come apart.
_WORD = re.compile(rf"(?:{_FIGURE}-)?[^\W\d_]+(?:[-'’]\w+)*|{_FIGURE}|\S")


@dataclass(frozen=True)
class Reading:
    words: tuple[str, ...]
    tags: tuple[str, ...]

    def field(self, tag: str) -> str:
        return " ".join(word for word, given in zip(self.words, self.tags, strict=True) if given == tag)

    def agrees(self, quantity: str, unit: str, name: str) -> tuple[bool, bool, bool]:
        """Field by field, ignoring capitals, punctuation, plural units and how a number is written."""
        return (
            _amounts(self.field(QUANTITY)) == _amounts(quantity),
            [singular(word) for word in _bare(self.field(UNIT))] == [singular(word) for word in _bare(unit)],
            _bare(self.field(NAME)) == _bare(name),
        )


def split(line: str) -> tuple[str, ...]:
    spelled = re.sub("[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), line)
    return tuple(_WORD.findall(spelled.replace("⁄", "/")))


def written_out(words: Sequence[str]) -> str:
    """The words joined up again, with no space inside a bracket or before a comma."""
    return re.sub(r" (?=[,.;)](?!\d))|(?<=\() ", "", " ".join(words))


def is_number(word: str) -> bool:
    return bool(word and re.fullmatch(_FIGURE, word)) or all(each in _NUMBER_WORDS for each in word.lower().split("-"))


def singular(word: str) -> str:
    return re.sub(r"(?<=[cs]h)es$|(?<=x)es$|(?<!s)s$", "", word.replace("loaves", "loaf").replace("leaves", "leaf"))


def _bare(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _amounts(text: str) -> list[float]:
    """ "1 1/2 to 2" is [1.5, 2]."""
    amounts = []
    for end in re.split(r"-|–|\bto\b|\bor\b", text.lower()):
        if values := [_value(word) for word in split(end) if is_number(word)]:
            amounts.append(round(sum(values), 3))
    return amounts


def _value(word: str) -> float:
    if word[0].isalpha():
        return sum(_NUMBER_WORDS[each] for each in word.split("-"))
    try:
        return read_number(word)
    except InputError:
        return math.nan
