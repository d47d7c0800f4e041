"""The middle of a step: a part of a lesson, or an activity."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from plainfit.kit import text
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
    with st.container(key="stage"), text.refusals():
        if step.lesson:
            scene.page(step.lesson, on_phone=person is not None).show()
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
