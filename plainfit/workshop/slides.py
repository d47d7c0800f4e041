"""The steps that only show words: the welcome, a break, and the questions to take home."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from mlcore.words import count
from plainfit import catalogue
from plainfit.kit import share, text
from plainfit.workshop.order import Order, Step
from plainfit.workshop.room import state
from plainfit.workshop.room.state import Person, Room
from plainfit.workshop.show import Moment

QUESTIONS = {
    "What did it learn from?": "Who is in the examples, who is missing, and who decided the right answers?",
    "How does it do on cases it never saw?": "A score on its own examples proves little.",
    "Does it beat a simple guess?": "Compare it with the average, or with always giving the commonest answer.",
    "How far off is it, typically?": "Ask for a range in your own units, not a single number.",
    "Is my case like its examples?": "Beyond them it still answers, and just as confidently.",
    "Who pays for its mistakes?": "Ask for each kind of mistake, group by group.",
    "Is it a cause, or only a pattern?": "Things that go together need not change together.",
    "Who checks it next year?": "The world moves on, and the model does not notice.",
}


def welcome(order: Order, person: Person | None) -> None:
    if person:
        text.notice("good", "You are in.", "This screen follows the presenter. Keep it open.")
        text.plain(order.about)
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.html(f'<p class="pf-about">{escape(order.about)}</p>')
        if state.current is not None:
            _join_details(state.current)
    with right:
        if state.current is not None:
            join_picture()
        else:
            _agenda("What is coming", order.steps)


def pause(moment: Moment, person: Person | None) -> None:
    """How long the break has left, and what follows it. The square is for anyone who came late."""
    left, right = st.columns([3, 2], gap="large")
    with left:
        if person is None:  # a timer on every phone would keep the server busy
            _countdown(moment)
        _agenda("Still to come", moment.order.steps[moment.step.number :])
    if person is None and state.current is not None:
        with right:
            join_picture()


@st.fragment(run_every=20)
def _countdown(moment: Moment) -> None:
    words = f"Back in {count(left, 'minute')}" if (left := moment.minutes_left) else "Time to start again"
    st.html(f'<p class="pf-countdown">{words}</p>')


def _agenda(label: str, steps: Sequence[Step]) -> None:
    """By title, because a lesson's own question can give a poll away."""
    pages = (catalogue.PAGES[step.page] for step in steps if step.lesson)
    if topics := dict.fromkeys(entry.title for entry in pages if entry is not catalogue.START):
        text.eyebrow(label)
        st.html(f'<ul class="pf-agenda">{"".join(f"<li>{escape(each)}</li>" for each in topics)}</ul>')


def _join_details(room: Room) -> None:
    joined = count(len(room.people.keys() - room.presenters), "person", "people")
    st.html(
        f'<div class="pf-join"><p>Scan the square, or open</p><b>{escape(room.url.removeprefix("http://"))}</b>'
        f"<p>and enter the code</p><b>{room.code}</b><p>{joined} joined</p></div>"
    )


def join_picture() -> None:
    st.html(share.qr_code(share.invitation(catalogue.WORKSHOP.address, {})))


def checklist() -> None:
    items = (f"<li><b>{escape(question)}</b>{escape(why)}</li>" for question, why in QUESTIONS.items())
    st.html(f'<ol class="pf-checklist">{"".join(items)}</ol>')
