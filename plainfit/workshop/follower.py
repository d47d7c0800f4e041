"""A participant's screen: the presenter's step, and the way to answer it."""

import streamlit as st

from plainfit import catalogue
from plainfit.kit import text
from plainfit.server import identity
from plainfit.workshop import poll, scene, stage
from plainfit.workshop.room import gate
from plainfit.workshop.room.state import Person, Room
from plainfit.workshop.show import Moment, Show

_NOT_STARTED = "The workshop has not started. Keep this page open, and it will follow the presenter."
_ENDED = "Thank you for coming. The room's answers have been deleted, and the lessons are in the menu."


def draw(show: Show, room: Room) -> None:
    show.followers.listen()
    person, moment = room.people[identity.visitor()], show.moment
    if "counted" not in st.session_state:
        st.session_state["counted"] = True
        show.tell_presenters()
    if moment is None:
        st.title("The workshop has ended" if show.has_ended else "You are in", anchor=False)
        text.plain(_ENDED if show.has_ended else _NOT_STARTED)
        _offer_to_present(room)
        return
    with stage.sheet(moment):
        _step(show, moment, person)
        _offer_to_present(room)


def _step(show: Show, moment: Moment, person: Person) -> None:
    step, live = moment.step, scene.at(moment)
    text.eyebrow(f"Step {step.number} of {len(moment.order.steps)}")
    stage.headline(moment)
    with st.container():
        poll.ballot(show, moment, person, live)
    if step.page == catalogue.YOUR_DATA.address and show.projecting_uploads:
        text.notice("info", "Look at the presenter's screen.", "Their spreadsheet stays off phones.")
        return
    stage.draw(show, live, person)
    if step.lesson and not moment.awaits_reveal:
        script, query = catalogue.PAGES[step.page].script, live.settings.to_query()
        st.page_link(script, label="Explore on my own", icon=":material/explore:", query_params=query)


def _offer_to_present(room: Room) -> None:
    panel = st.popover("I am the presenter", type="tertiary", key="claim", on_change="rerun")
    if panel.open:
        with panel:
            if gate.ask_for_key(room):
                st.rerun()
