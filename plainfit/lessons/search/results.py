"""Both searches at a visitor's settings."""

from mlcore.arrays import Ints
from mlcore.teaching.search.learned import Answer
from mlcore.teaching.search.library import Library
from mlcore.teaching.search.wording import telling
from plainfit.kit.lesson import Settings
from plainfit.lessons.search.controls import RELATED, TRUST


def answer(library: Library, question: str, settings: Settings) -> Answer:
    return library.learned.ask(question, trust=settings[TRUST] / 100, associates=settings[RELATED])


def position(passage: int, found: Ints) -> int | None:
    """Where a passage comes in the results, counting from 1."""
    order = found.tolist()
    return order.index(passage) + 1 if passage in order else None


def standing(passage: int, found: Ints) -> str:
    place = position(passage, found)
    return f"result {place}" if place else "not found"


def first_word(typed: str) -> str:
    return next(iter(telling(typed)), "")
