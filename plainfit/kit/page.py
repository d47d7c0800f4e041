"""One visitor's view of a lesson: its heading, live controls and ending, kept in step with the address bar."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit import catalogue
from plainfit.kit import share, text
from plainfit.kit.controls import Control
from plainfit.kit.lesson import Lesson, Settings

T = TypeVar("T")


@dataclass
class _Visit:
    """What lasts from one run of a page to the next."""

    address: str
    settings: Settings
    link: dict[str, str] = field(default_factory=dict)  # as last written to the address bar
    touched: bool = False  # a control caused this run, so the address bar may lag behind


@dataclass(frozen=True)
class _Step:
    settings: Settings
    sidebar: bool
    revealed: bool


_staged: ContextVar[_Step | None] = ContextVar("staged", default=None)


@contextmanager
def staged(settings: Settings, *, sidebar: bool, revealed: bool) -> Iterator[None]:
    """A Page made inside is a workshop step: it uses and changes `settings`, with no heading, link or ending."""
    before = _staged.set(_Step(settings, sidebar, revealed))
    try:
        yield
    finally:
        _staged.reset(before)


def is_revealed() -> bool:
    """Whether this is a workshop step whose answer is on the screen."""
    step = _staged.get()
    return step is not None and step.revealed


class Page:
    """Make one at the top of a lesson's script. It draws the question and the row of parts."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._sidebar_started = False
        self._detail: DeltaGenerator | None = None
        self._step = _staged.get()
        self._visit, problems = (_Visit(lesson.address, self._step.settings), []) if self._step else self._resume()
        self.settings = self._visit.settings
        if not self._step:
            self._write_link()
            self._draw_heading(problems)
        self.part = self.settings[lesson.part]

    def choose(self, control: Control[T], **options: Any) -> T:
        """A hyperparameter: draw the control in the sidebar, and return its value."""
        if self._step and not self._step.sidebar:
            return self.settings[control]
        with st.sidebar:
            if not self._sidebar_started:
                self._sidebar_started = True
                text.eyebrow("What you choose")
            return self.ask(control, **options)

    def ask(self, control: Control[T], **options: Any) -> T:
        """Draw the control here, and return its value."""
        key, value = f"{self.lesson.address}.{control.key}", self.settings[control]
        if st.session_state.get(key, control.default) != value:
            st.session_state[key] = value
        control.widget(
            key=key,
            help=control.tooltip(),
            on_change=lambda: self.set({control: st.session_state[key]}),
            **options,
        )
        return value

    def set(self, values: Mapping[Control[Any], Any]) -> None:
        """Change settings from a callback, such as a button's or a chart's."""
        self._visit.touched = True
        for control, value in values.items():
            self.settings[control] = value

    def try_this(self, suggestions: Mapping[str, Mapping[Control[Any], Any]]) -> None:
        """Buttons that set the controls to where the surprise is."""
        with st.container(horizontal=True, key="try"):
            for label, values in suggestions.items():
                st.button(text.literal(label), icon=":material/lightbulb:", on_click=self.set, args=(values,))

    def detail(self) -> DeltaGenerator:
        """The space under the picture for prose and extras. The projector view puts it away."""
        if self._detail is None:
            self._detail = st.container(key="detail")
        return self._detail

    def end(self, *, limits: str, ask: str) -> None:
        """Close on the limits of what was shown, the question for a seller, and the way onward."""
        if self._step:
            return
        with self.detail():
            text.ending(limits, ask)
            names = list(self.lesson.parts)
            if self.part != names[-1]:
                name = names[names.index(self.part) + 1]
                label = f"Next: {self.lesson.parts[name]}"
                st.button(label, on_click=self.set, args=({self.lesson.part: name},), **_ONWARD)
            elif entry := catalogue.following(self.lesson.address):
                st.page_link(entry.script, label=f"Next: {entry.question}", **_ONWARD)

    def _draw_heading(self, problems: list[str]) -> None:
        with st.container(key="heading"):
            st.title(catalogue.PAGES[self.lesson.address].question, anchor=False)
            share.button(self.lesson.address, self.settings)
            if len(self.lesson.parts) > 1:
                self.ask(self.lesson.part, label_visibility="collapsed")
            warn_of_bad_link(problems)

    def _own_query(self) -> dict[str, str]:
        return {key: value for key, value in st.query_params.to_dict().items() if key in self.lesson.by_key}

    def _resume(self) -> tuple[_Visit, list[str]]:
        visit: _Visit | None = st.session_state.get("visit")
        query = self._own_query()
        if visit and visit.address == self.lesson.address and (visit.touched or query == visit.link):
            visit.touched = False
            return visit, []
        settings, problems = self.lesson.read(query)
        visit = st.session_state["visit"] = _Visit(self.lesson.address, settings)
        return visit, problems

    def _write_link(self) -> None:
        self._visit.link = self.settings.to_query()
        if self._visit.link != self._own_query():
            others = {key: value for key, value in st.query_params.to_dict().items() if key not in self.lesson.by_key}
            st.query_params.from_dict(others | self._visit.link)


def warn_of_bad_link(problems: list[str]) -> None:
    if problems:
        text.warning("Part of this link could not be used, so its default is shown.", " ".join(problems))


_ONWARD: dict[str, Any] = {"icon": ":material/arrow_forward:", "icon_position": "right"}
