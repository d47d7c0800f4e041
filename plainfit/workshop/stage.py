"""The middle of a step: its lesson, run from the lesson's own script, or its activity."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit import catalogue
from plainfit.kit import page, text
from plainfit.kit.lesson import Settings
from plainfit.room.state import Person
from plainfit.workshop import assets, contest, slides, survey
from plainfit.workshop.order import CONTEST, SURVEY, WELCOME
from plainfit.workshop.show import Moment, Show

_HIDE_TAKEAWAY = '<style>[data-testid="stElementContainer"]:has(.pf-takeaway) { display: none; }</style>'
# On the projector, the poll's options also give up their space to the takeaway.
_MARK_ANSWER = """<style>.pf-answer::before { content: "Before the controls moved: "; font-weight: 600; }
.st-key-deck .pf-poll:has(.pf-answer) ul.pf-options { display: none; }</style>"""


@dataclass
class _Scene:
    moment: Moment
    settings: Settings


def headline(moment: Moment) -> None:
    st.title(text.literal(moment.step.words("headline")), anchor=False)


def sheet(moment: Moment) -> DeltaGenerator:
    """A scrolling box that is replaced at each step and reveal, so that a phone starts again from the top."""
    assets.styles("step", "following")
    return st.container(key=f"sheet-{moment.index}-{moment.revealed}")


def settings(moment: Moment, from_link: Settings | None = None) -> Settings:
    """This screen's live controls. A reveal changes only those it names, so the room's guess stays in view."""
    scene: _Scene | None = st.session_state.get("scene")
    preset = moment.preset
    if from_link or scene is None or scene.moment.cue is not moment.cue:
        scene = st.session_state["scene"] = _Scene(moment, from_link or preset)
    elif scene.moment.revealed != moment.revealed:
        for control in moment.step.reveal:
            scene.settings[control] = preset[control]
        scene.moment = moment
    return scene.settings


def draw(show: Show, moment: Moment, live: Settings, person: Person | None = None) -> None:
    """`person` is the participant whose phone this is, or None on the projector."""
    step = moment.step
    # The step's answer stands in for the lesson's takeaway until a control moves, when only the takeaway keeps up.
    if moment.awaits_reveal or (step.lesson and step.texts["answer"] and live == moment.preset):
        st.html(_HIDE_TAKEAWAY)
    elif step.lesson:
        st.html(_MARK_ANSWER)
    with st.container(key="stage"), text.refusals():
        if step.lesson:
            # Phones hide the sidebar, and drawing it for a hundred of them would be a third of the work.
            with page.staged(live, sidebar=person is None, revealed=moment.revealed):
                exec(_compiled(catalogue.PAGES[step.page].script), {"__name__": "__main__"})
        elif step.page == CONTEST:
            contest.draw(show, moment, person)
        elif step.page == SURVEY:
            survey.draw(show, moment, person)
        elif step.page == WELCOME:
            slides.welcome(moment.order, person)
        else:
            slides.checklist()


@cache
def _compiled(script: Path) -> CodeType:
    return compile(script.read_bytes(), script, "exec")
