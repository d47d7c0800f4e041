"""Passages to search, and how they are taken from a spreadsheet's columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlcore.errors import InputError

MOST_PASSAGES, MOST_CHARACTERS = 20_000, 5_000_000

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Passage:
    """The heading and the text are searched. The `reference`, such as a citation, is only shown."""

    heading: str
    text: str
    reference: str = ""


@dataclass(frozen=True)
class Layout:
    """Which column holds each part of a passage."""

    text: str
    heading: str | None = None
    reference: str | None = None


def guess_layout(columns: Columns) -> Layout:
    """The column with most letters is the text. The others go by their names."""
    letters = {name: sum(map(str.isalpha, "".join(cells[:1000]))) for name, cells in columns.items()}
    if not any(letters.values()):
        raise InputError(
            "There are no words to search here. The search needs a column of text, with one passage in each row."
        )
    text = max(letters, key=letters.__getitem__)

    def named(pattern: str, *taken: str | None) -> str | None:
        return next((name for name in columns if name not in taken and re.search(pattern, name.lower())), None)

    heading = named("head", text) or named("title|subject|topic|question|name", text)
    return Layout(text, heading, named(r"cit|\bref|source|\bid\b|section|clause|number", text, heading))


def collect(columns: Columns, layout: Layout) -> list[Passage]:
    """One passage for each row that has any text."""
    blank = [""] * len(columns[layout.text])
    headings, references = (columns[name] if name else blank for name in (layout.heading, layout.reference))
    rows = zip(headings, columns[layout.text], references, strict=True)
    passages = [Passage(*(" ".join(cell.split()) for cell in row)) for row in rows if row[1].strip()]
    if not passages:
        raise InputError(f"The column “{layout.text}” is empty. Choose the one that holds the passages.")
    size = sum(len(passage.heading) + len(passage.text) for passage in passages)
    if len(passages) > MOST_PASSAGES or size > MOST_CHARACTERS:
        raise InputError(
            f"This file has {len(passages):,} passages and {size:,} characters. "
            f"The search takes up to {MOST_PASSAGES:,} passages and {MOST_CHARACTERS:,} characters."
        )
    return passages
