"""The middle of a step: its lesson, run from the lesson's own script, or its activity."""

from functools import cache
from pathlib import Path
from types import CodeType

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit import catalogue
from plainfit.kit import page, text
from plainfit.workshop import assets, contest, slides, survey
from plainfit.workshop.order import BREAK, CONTEST, SURVEY, WELCOME
from plainfit.workshop.room.state import Person
from plainfit.workshop.scene import Scene
from plainfit.workshop.show import Moment, Show


def headline(moment: Moment) -> None:
    st.title(text.literal(moment.step.words("headline")), anchor=False)


def sheet(moment: Moment) -> DeltaGenerator:
    """A scrolling box that is replaced at each step and reveal, so that a phone starts again from the top."""
    assets.styles("step", "following")
    return st.container(key=f"sheet-{moment.index}-{moment.revealed}")


def draw(show: Show, scene: Scene, person: Person | None = None) -> None:
    """`person` is the participant whose phone this is, or None on the projector."""
    moment, step = scene.moment, scene.moment.step
    st.html(f"<style>{scene.css(on_phone=person is not None)}</style>")
    with st.container(key="stage"), text.refusals():
        if step.lesson:
            # Phones hide the sidebar, and drawing it for a hundred of them would be a third of the work.
            with page.staged(scene.settings, sidebar=person is None, revealed=moment.revealed):
                exec(_compiled(catalogue.PAGES[step.page].script), {"__name__": "__main__"})
        elif step.page == CONTEST:
            contest.draw(show, moment, person)
        elif step.page == SURVEY:
            survey.draw(show, moment, person)
        elif step.page == WELCOME:
            slides.welcome(moment.order, person)
        elif step.page == BREAK:
            slides.pause(moment, person)
        else:
            slides.checklist()


@cache
def _compiled(script: Path) -> CodeType:
    return compile(script.read_bytes(), script, "exec")
