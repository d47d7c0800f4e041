"""One visitor's view of a lesson: on its own page, kept in step with the address bar, or as a step of a workshop."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore import InputError
from plainfit import catalogue
from plainfit.kit import share, style, text
from plainfit.kit.controls import Control
from plainfit.kit.lesson import Lesson, Settings

T = TypeVar("T")
_ONWARD: dict[str, Any] = {"icon": ":material/arrow_forward:", "icon_position": "right"}


@dataclass(eq=False)
class Page:
    """What a part draws through. Whatever it may not show is never sent to the browser."""

    lesson: Lesson
    settings: Settings
    staged: bool = False  # a workshop step, which has no prose under its picture
    on_phone: bool = False  # a participant's, which has no sidebar
    answer_shows: bool = True
    revealed: bool = False  # a workshop has just given the answer
    withheld: Collection[Control[Any]] = ()  # controls that would give the answer away
    suggests: bool = True
    frozen: bool = False  # the visitor is voting on this picture, so no control or playback may move it
    _sidebar_started: bool = field(default=False, init=False)
    _detail: DeltaGenerator | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.parts = dict(self.lesson.parts)  # `prepare` may reword them
        self.lesson.prepare(self)

    def hide_parts(self, *names: str) -> None:
        """While preparing, take away parts that make no sense at these settings."""
        self.parts = {name: part for name, part in self.parts.items() if name not in names}
        if self.part in names:
            self.settings[self.lesson.part] = next(iter(self.parts))

    @property
    def part(self) -> str:
        return self.settings[self.lesson.part]

    def show(self) -> None:
        style.add_lesson(self.lesson.address)
        with text.refusals():
            self.lesson.parts[self.part].show(self)

    def choose(self, control: Control[T], **options: Any) -> T:
        """A hyperparameter: draw the control in the sidebar, and return its value."""
        if self.on_phone:  # drawing it for a hundred of them would be a third of the work
            return self.settings[control]
        with st.sidebar:
            if not self._sidebar_started:
                self._sidebar_started = True
                text.eyebrow("What you choose")
            return self.ask(control, **options)

    def sidebar(self, *controls: Control[Any]) -> None:
        """Several hyperparameters, the most telling first. One named twice keeps its first place."""
        for control in dict.fromkeys(controls):
            self.choose(control)

    def ask(self, control: Control[T], **options: Any) -> T:
        """Draw the control here, and return its value."""
        self.ask_each([control], **options)
        return self.settings[control]

    def ask_each(self, controls: Iterable[Control[Any]], **options: Any) -> None:
        """Draw them all. If one holds a refused entry, raise its refusal, so that no stale result is shown."""
        drawn = [control for control in controls if control not in self.withheld]
        for control in drawn:
            key = f"{self.lesson.address}.{control.key}"
            entry = self.settings.refused.get(control, control.entry(self.settings[control]))
            if st.session_state.get(key, control.entry(control.default)) != entry:
                st.session_state[key] = entry
            common = {"key": key, "help": control.tooltip(), "disabled": self.frozen}
            control.widget(on_change=partial(self._enter, control, key), **common | options)
        for control in drawn:
            if control in self.settings.refused:
                control.enter(self.settings.refused[control])

    def _enter(self, control: Control[Any], key: str) -> None:
        try:
            self.set({control: control.enter(st.session_state[key])})
        except InputError:
            self.settings.touched, self.settings.refused[control] = True, st.session_state[key]

    def set(self, values: Mapping[Control[Any], Any]) -> None:
        """Change settings from a callback, such as a button's or a chart's."""
        self.settings.touched = True
        if values.get(self.lesson.part, self.part) != self.part:
            values = self.settings.before_trying | dict(values)
        for control, value in values.items():
            self.settings[control] = value

    def try_this(self, suggestions: Mapping[str, Mapping[Control[Any], Any]], *, here_only: bool = False) -> None:
        """Buttons that set the controls to where the surprise is. `here_only` undoes that on leaving this part."""
        if self.suggests:
            press = self._set_here if here_only else self.set
            with st.container(horizontal=True, key="try"):
                for label, values in suggestions.items():
                    st.button(text.literal(label), icon=":material/lightbulb:", on_click=press, args=(values,))

    def _set_here(self, values: Mapping[Control[Any], Any]) -> None:
        before = {control: self.settings[control] for control in values} | self.settings.before_trying
        self.set(values)
        self.settings.before_trying = before

    def takeaway(self, lead: str, rest: str = "") -> None:
        """The sentence to remember, if the answer may show."""
        if self.answer_shows:
            text.takeaway(lead, rest)

    def explain(self, *paragraphs: str) -> None:
        """Prose under the picture, marked up as for `text.say`."""
        with self.detail():
            text.say(*paragraphs)

    def detail(self) -> DeltaGenerator:
        """The space under the picture for prose and extras. In a workshop, what is written there goes nowhere."""
        if self._detail is None:
            self._detail = DeltaGenerator(root_container=None) if self.staged else st.container(key="detail")
        return self._detail


def visit(lesson: Lesson) -> None:
    """A lesson's own page: its question, the row of parts, the chosen part, its ending and the way onward."""
    settings, problems = _resume(lesson)
    page = Page(lesson, settings)
    link = settings.to_query()
    st.session_state["visit"] = lesson, settings, link
    if link != _own_query(lesson):
        others = {key: value for key, value in st.query_params.to_dict().items() if key not in lesson.by_key}
        others.pop(share.FRAME, None)  # it was a place in some other playback
        st.query_params.from_dict(others | link)
    with st.container(key="heading"):
        st.title(catalogue.PAGES[lesson.address].question, anchor=False)
        share.button(lesson.address, settings)
        if len(lesson.parts) > 1:
            page.ask(
                lesson.part, label_visibility="collapsed", among={name: part.label for name, part in page.parts.items()}
            )
        warn_of_bad_link(problems)
    page.show()
    with page.detail():
        _end(page)


def _end(page: Page) -> None:
    lesson, names = page.lesson, list(page.parts)
    ending = page.parts[page.part].ending
    if ending.source:
        text.small(ending.source)
    text.ending(ending.limits, ending.ask)
    if page.part != names[-1]:
        name = names[names.index(page.part) + 1]
        st.button(f"Next: {page.parts[name].label}", on_click=page.set, args=({lesson.part: name},), **_ONWARD)
    elif entry := catalogue.following(lesson.address):
        st.page_link(entry.script, label=f"Next: {entry.question}", **_ONWARD)


def _own_query(lesson: Lesson) -> dict[str, str]:
    return {key: value for key, value in st.query_params.to_dict().items() if key in lesson.by_key}


def _resume(lesson: Lesson) -> tuple[Settings, list[str]]:
    """The last run's settings, unless the address has been changed. After a control moves, the address lags behind."""
    last, settings, link = st.session_state.get("visit", (None, None, None))
    query = _own_query(lesson)
    if last is lesson and (settings.touched or query == link):
        settings.touched = False
        return settings, []
    return lesson.read(query)


def warn_of_bad_link(problems: list[str]) -> None:
    if problems:
        text.warning("Part of this link could not be used, so its default is shown.", " ".join(problems))
