"""One screen's live controls, and what they allow it to show."""

import re
from dataclasses import dataclass, field

import streamlit as st

from plainfit.kit.lesson import Settings
from plainfit.workshop.show import Moment

_KEY = "scene"
_TAKEAWAY = '[data-testid="stElementContainer"]:has(.pf-takeaway)'
_VERDICT = ":has(> .st-key-verdict)"
_SUGGESTIONS = ":has(> .st-key-try)"
_PROJECTED_OPTIONS = ".st-key-deck .pf-poll:has(.pf-answer) ul.pf-options"
_MARK_ANSWER = '.pf-answer::before { content: "Before the controls moved: "; font-weight: 600; }'


@dataclass
class Scene:
    moment: Moment
    settings: Settings
    _at_reveal: Settings | None = field(default=None, init=False)

    def follow_reveal(self, moment: Moment) -> None:
        """Change only the controls that the reveal names, so that the room's guess stays in view."""
        for control in moment.step.reveal:
            self.settings[control] = moment.preset[control]
        self.moment, self._at_reveal = moment, Settings(dict(self.settings.changed))

    @property
    def moved(self) -> bool:
        return self.settings != self.moment.preset

    def css(self, *, on_phone: bool) -> str:
        """Rules that keep the answer back until the reveal, and afterwards never let two answers disagree."""
        step = self.moment.step
        if self.moment.awaits_reveal:
            # Someone who is still to vote gets no button that does what the reveal will do.
            shortcuts = [_SUGGESTIONS, *(_widget(f"{step.page}.{control.key}") for control in step.reveal)]
            return _hide(_TAKEAWAY, _VERDICT, *(shortcuts if on_phone else []))
        if not (step.lesson and step.texts["answer"]):
            return ""
        if self.moved and self.settings != self._at_reveal:
            # Only the lesson's takeaway keeps up with the controls. The options give up their space to it.
            return _hide(_PROJECTED_OPTIONS) + _MARK_ANSWER
        return _hide(_TAKEAWAY) + _MARK_ANSWER * (self.moved and not step.answer_holds(self.settings))


def begun() -> bool:
    """Whether this screen has shown a step yet."""
    return _KEY in st.session_state


def at(moment: Moment, from_link: Settings | None = None) -> Scene:
    """This screen's scene, brought up to `moment`."""
    scene: Scene | None = st.session_state.get(_KEY)
    if from_link or scene is None or scene.moment.cue is not moment.cue:
        scene = st.session_state[_KEY] = Scene(moment, from_link or moment.preset)
    elif scene.moment.revealed != moment.revealed:
        scene.follow_reveal(moment)
    return scene


def _hide(*selectors: str) -> str:
    return f"{', '.join(selectors)} {{ display: none; }}"


def _widget(key: str) -> str:
    """The class that Streamlit gives the widget with this key."""
    return f".st-key-{re.sub(r'[^a-zA-Z0-9_-]', '-', key)}"
