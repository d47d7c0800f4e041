"""One screen's live controls, and what they allow it to show."""

from dataclasses import dataclass, field

import streamlit as st

from plainfit.kit.lesson import Lesson, Settings
from plainfit.kit.page import Page
from plainfit.workshop.show import Moment

_KEY = "scene"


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

    @property
    def wandered(self) -> bool:
        """Whether the controls have moved since the answer was given. Only the lesson's takeaway keeps up with them."""
        step = self.moment.step
        answered = bool(self.moment.revealed and step.lesson and step.texts["answer"])
        return answered and self.moved and self.settings != self._at_reveal

    @property
    def outdated(self) -> bool:
        """Whether the step's own answer no longer describes the picture."""
        return self.wandered or (
            self.moment.revealed and self.moved and not self.moment.step.answer_holds(self.settings)
        )

    def page(self, lesson: Lesson, *, on_phone: bool) -> Page:
        """Keeps the answer back until the reveal, and afterwards never lets two answers disagree."""
        step, waiting = self.moment.step, self.moment.awaits_reveal
        guessing = waiting and on_phone  # so nothing may do what the reveal will do
        voting = guessing and bool(step.options)
        return Page(
            lesson,
            self.settings,
            staged=True,
            on_phone=on_phone,
            answer_shows=not waiting and (self.wandered or not step.texts["answer"]),
            revealed=self.moment.revealed,
            withheld=lesson.controls if voting else step.reveal if guessing else (),
            suggests=not guessing,
            frozen=voting,
        )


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
