"""What a result has to say, as plain data. The page, the terminal and the memo each know how to show these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mlcore.checks.findings import Remedy


@dataclass(frozen=True)
class Text:
    """A paragraph, opening on `lead` in bold. It is left out if it is empty."""

    words: str
    style: str = "plain"  # or small, heading, equation, takeaway or item; or a tone: good, info, care or bad
    lead: str = ""

    def __str__(self) -> str:
        return f"{self.lead} {self.words}".strip()


@dataclass(frozen=True)
class Card:
    label: str
    value: str
    note: str = ""
    term: str | None = None  # in the glossary


@dataclass(frozen=True)
class Cards:
    """Figures at a glance. Only the page shows them, so a sentence must give them too."""

    cards: Sequence[Card]


@dataclass(frozen=True)
class Grid:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    numeric: Sequence[int] = ()  # the columns that line up on the right

    def __str__(self) -> str:
        cells = [[" ".join(str(cell).split()) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = (
            "  ".join(
                cell.rjust(width) if place in self.numeric else cell.ljust(width)
                for place, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            for row in cells
        )
        return "\n".join([f"{self.caption}:"] * bool(self.caption) + [f"  {line}".rstrip() for line in lines])


@dataclass(frozen=True)
class Picture:
    """`make` returns anything that the report's charts can draw. The terminal never calls it."""

    make: Callable[[], Any]


@dataclass(frozen=True)
class Gallery:
    """Small pictures side by side, each with a name and a sentence."""

    items: Sequence[tuple[str, str, Picture]]

    def __str__(self) -> str:
        return "\n".join(f"{' '.join(name.split())}: {words}" for name, words, _ in self.items)


@dataclass(frozen=True)
class Offer:
    """A change of model: a button on the page, and options to type in the terminal."""

    remedy: Remedy


Block = Text | Cards | Grid | Picture | Gallery | Offer


@dataclass(frozen=True)
class Section:
    """On the page, `lead` stands beside `picture` and `detail` goes below. Documents give them in order."""

    title: str
    lead: Sequence[Block]
    picture: Picture | None = None
    detail: Sequence[Block] = ()
    choice: str = ""  # one that the page offers just above it

    @property
    def blocks(self) -> list[Block]:
        every = (*self.lead, *filter(None, [self.picture]), *self.detail)
        return [each for each in every if not isinstance(each, Text) or str(each)]

    @property
    def titled(self) -> str:
        return f"{self.title}\n{'-' * len(self.title)}\n{self}".strip()

    def __str__(self) -> str:
        return "\n".join(str(each) for each in self.blocks if isinstance(each, Text | Grid | Gallery))
