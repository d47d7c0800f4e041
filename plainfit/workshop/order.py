"""A running order: timed steps, each a lesson or an activity with words around it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mlcore import InputError
from mlcore.words import listing
from plainfit import catalogue
from plainfit.kit.controls import Control
from plainfit.kit.lesson import Lesson, Settings
from plainfit.workshop import penguins

WELCOME, BREAK, CONTEST, SURVEY, CHECKLIST = "welcome", "break", "beat-the-machine", "room-data", "questions"
ACTIVITIES = {
    WELCOME: "Welcome",
    BREAK: "Break",
    CONTEST: "Game",
    SURVEY: "The room's own data",
    CHECKLIST: "Checklist",
}
NOTES = {"say": "Say", "click": "Click", "misconception": "The usual misconception", "answer": "The answer"}
WORDS = ("headline", "question", *NOTES)
_FACT = re.compile(r"\{(after\.)?([^{}]*)\}")


@dataclass(frozen=True, eq=False)
class Step:
    """`page` is a lesson's address or one of ACTIVITIES. In `texts` and `options`, {name} stands for a fact."""

    number: int
    page: str
    minutes: float
    texts: Mapping[str, str]
    options: tuple[str, ...] = ()
    correct: int | None = None  # a position in `options`
    preset: Mapping[Control[Any], Any] = field(default_factory=dict)
    reveal: Mapping[Control[Any], Any] = field(default_factory=dict)
    columns: tuple[str, str] = ("", "")  # what the room is asked for, as x and y
    zoom: float = 1  # the size of its picture on the projector
    negatives: tuple[bool, ...] = (True, True)  # whether each of `columns` may be below zero

    @property
    def lesson(self) -> Lesson | None:
        return None if self.page in ACTIVITIES else catalogue.lesson(self.page)

    @property
    def source(self) -> str:
        """Where its picture's data comes from."""
        if self.page == catalogue.YOUR_DATA.address:
            return "The picture shows one of Plainfit's samples, not your own data."
        lesson = self.lesson
        return lesson.parts[self.settings(revealed=False)[lesson.part]].ending.source if lesson else ""

    @property
    def kind(self) -> str:
        """What is on the screen, in a few words."""
        return (ACTIVITIES.get(self.page) or catalogue.PAGES[self.page].title) + ", with a poll" * bool(self.options)

    @property
    def has_reveal(self) -> bool:
        return bool(self.texts.get("answer") or self.options or self.reveal) or self.page in (CONTEST, SURVEY)

    @property
    def choices(self) -> list[str]:
        return [self._fill(option) for option in self.options]

    def words(self, name: str) -> str:
        """One of WORDS, with its facts filled in."""
        return self._fill(self.texts.get(name, ""))

    def settings(self, *, revealed: bool) -> Settings:
        settings = Settings()
        for control, value in {**self.preset, **(self.reveal if revealed else {})}.items():
            settings[control] = value
        return settings

    def answer_holds(self, settings: Settings) -> bool:
        """Whether the facts in the answer are the same at `settings` as at the step's own."""
        quoted = [name for _, name in _FACT.findall(self.texts["answer"])]
        now = self.lesson.facts(settings) if self.lesson and quoted else self._facts_after
        return all(now[name] == self._facts_after[name] for name in quoted)

    def rehearse(self) -> None:
        """Work out its facts now, which loads the lesson's data and trains its models."""
        _ = self._facts_before, self._facts_after

    @cached_property
    def _facts_before(self) -> Mapping[str, str]:
        if self.lesson:
            return self.lesson.facts(self.settings(revealed=False))
        return penguins.facts() if self.page == CONTEST else {}

    @cached_property
    def _facts_after(self) -> Mapping[str, str]:
        return self.lesson.facts(self.settings(revealed=True)) if self.lesson and self.reveal else self._facts_before

    def _fill(self, template: str) -> str:
        def fact(found: re.Match[str]) -> str:
            facts = self._facts_after if found[1] else self._facts_before
            if found[2] not in facts:
                known = f"It has {listing(facts)}." if facts else "It has none."
                raise InputError(f"“{self.page}” has no fact called “{found[2][:40]}”. {known}")
            return facts[found[2]]

        return _FACT.sub(fact, template)


@dataclass(frozen=True, eq=False)
class Order:
    """`name` stands for it in links."""

    name: str
    title: str
    about: str
    steps: tuple[Step, ...]
    source: str

    @property
    def minutes(self) -> float:
        return self.minutes_before(len(self.steps))

    def minutes_before(self, index: int) -> float:
        return sum(step.minutes for step in self.steps[:index])

    def starts(self, step: Step) -> str:
        """The planned time since the start, as 1:05."""
        return "{}:{:02}".format(*divmod(int(self.minutes_before(step.number - 1)), 60))
