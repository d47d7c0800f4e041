"""The teaching passages and their labelled questions, shared by every visitor, and the searches over them."""

from functools import cache

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.teaching.search.learned import Answer
from mlcore.teaching.search.library import Exam, Hits, Library, Question
from mlcore.teaching.search.meaning import MeaningSearch
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.wording import telling
from plainfit import ROOT, datasets, language_model
from plainfit.kit.cache import shared
from plainfit.kit.lesson import Settings
from plainfit.lessons.search.controls import RELATED, TRUST

SOURCE = "Teaching text, not law: a language model wrote these simplified passages on United States bankruptcy."
VECTORS = ROOT / "data" / "written" / "vectors.npz"


@cache
def shipped_vectors() -> dict[str, Floats]:
    with np.load(VECTORS) as file:
        texts, vectors = str(file["texts"]).split("\n"), file["vectors"].astype(np.float32)
    return dict(zip(texts, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))


def embed(text: str) -> Floats:
    """A shipped vector comes first, so that the examples give the same results with the model and without it."""
    shipped = shipped_vectors().get(text)
    return language_model.load()(text) if shipped is None else shipped


def passages() -> list[Passage]:
    return [Passage(row["heading"], row["text"]) for row in datasets.rows("written/passages")]


@shared
def library() -> Library:
    return Library(passages())


@shared
def meaning() -> MeaningSearch:
    return library().by_meaning(embed)


@cache
def places() -> dict[str, int]:
    return {row["name"]: place for place, row in enumerate(datasets.rows("written/passages"))}


def definition() -> int:
    """The passage that defines adequate protection."""
    return places()["protection"]


@cache
def questions(kind: str) -> list[Question]:
    """`kind` is "development" or "held_out"."""
    return [
        Question(row["question"], row["boolean"], frozenset(places()[name] for name in row["answers"].split()))
        for row in datasets.rows(f"written/questions_{kind}")
    ]


@cache
def examples() -> dict[str, Question]:
    """The questions on offer, by their wording. The held-out ones are kept for scoring."""
    return {each.words: each for each in questions("development")}


@shared
def exam() -> Exam:
    return Exam(library(), meaning(), questions("held_out"))


@shared
def hits(trust: int, related: int) -> Hits:
    return exam().hits(trust=trust / 100, associates=related)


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
