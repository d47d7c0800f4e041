"""Every page, with the lessons in the order a newcomer should take them."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from plainfit import ROOT

if TYPE_CHECKING:
    from plainfit.kit.lesson import Lesson


@dataclass(frozen=True)
class Entry:
    address: str
    title: str
    question: str

    @property
    def name(self) -> str:
        return self.address.replace("-", "_")

    @property
    def script(self) -> Path:
        return ROOT / "pages" / f"{self.name}.py"


START = Entry("start", "Start", "What is machine learning?")
LESSONS = (
    Entry("ball", "The bouncing ball", "What is a model?"),
    Entry("fees", "Legal fees", "How does a machine learn to quote a fee?"),
    Entry("income", "Height and income", "Do taller people earn more?"),
    Entry("land", "Land from space", "Is this plot vegetated?"),
    Entry("bias", "Bias", "Can a model be unfair without being told to be?"),
    Entry("chance", "Chance", "Why can no model be exact?"),
    Entry("rules", "Rules or examples", "Write the rule, or learn it from examples?"),
    Entry("handwriting", "Handwriting", "What is inside a neural network?"),
    Entry("search", "Search", "How can search find what you meant?"),
)
YOUR_DATA = Entry("your-data", "Your data", "What does your spreadsheet say?")
WORKSHOP = Entry("workshop", "Workshop", "Run a workshop")

PATH = (START, *LESSONS, YOUR_DATA)
PAGES = {entry.address: entry for entry in (*PATH, WORKSHOP)}


def following(address: str) -> Entry | None:
    """The next page on the newcomer's path."""
    return dict(zip((entry.address for entry in PATH), PATH[1:], strict=False)).get(address)


def lesson(address: str) -> "Lesson":
    """A page's controls and facts, imported on first use so that one page never waits for another's libraries."""
    home = "plainfit" if address == YOUR_DATA.address else "plainfit.lessons"
    return importlib.import_module(f"{home}.{PAGES[address].name}").LESSON
