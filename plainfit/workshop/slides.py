"""The two steps with no lesson behind them: the welcome, and the questions to take home."""

from html import escape

import streamlit as st

from mlcore.words import count
from plainfit import catalogue
from plainfit.kit import share, text
from plainfit.room import state
from plainfit.room.state import Person, Room
from plainfit.workshop.order import Order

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
            visited = dict.fromkeys(catalogue.PAGES[step.page].question for step in order.steps if step.lesson)
            st.html(f'<ul class="pf-agenda">{"".join(f"<li>{escape(each)}</li>" for each in visited)}</ul>')


def _join_details(room: Room) -> None:
    here = count(len(room.people.keys() - room.presenters), "person", "people")
    st.html(
        f'<div class="pf-join"><p>Scan the square, or open</p><b>{escape(room.url.removeprefix("http://"))}</b>'
        f"<p>and enter the code</p><b>{room.code}</b><p>{here} here</p></div>"
    )


def join_picture() -> None:
    st.html(share.qr_code(share.invitation(catalogue.WORKSHOP.address, {})))


def checklist() -> None:
    items = (f"<li><b>{escape(question)}</b>{escape(why)}</li>" for question, why in QUESTIONS.items())
    st.html(f'<ol class="pf-checklist">{"".join(items)}</ol>')
