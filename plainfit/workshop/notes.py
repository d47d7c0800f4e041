"""Speaker notes, for a second window or the trainer's phone. They follow the show, and can drive it."""

from html import escape

import streamlit as st

from plainfit.kit import text
from plainfit.workshop import assets, poll, remote, stage
from plainfit.workshop.order import NOTES
from plainfit.workshop.show import Show

_WIDTH = 820


def draw(show: Show) -> None:
    show.presenters.listen()
    if not (moment := show.moment):
        st.title("Speaker notes", anchor=False)
        text.plain("Start presenting in the other window. The notes for each step will appear here.")
        return
    step, steps = moment.step, moment.order.steps
    assets.clicker()
    with st.container(width=_WIDTH):
        with st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            remote.buttons(show, moment)
        remote.progress(show)
    with stage.sheet(moment), st.container(width=_WIDTH):
        stage.headline(moment)
        notes = (
            f'<dt class="pf-eyebrow">{label}</dt><dd>{escape(words)}</dd>'
            for name, label in NOTES.items()
            if (words := step.words(name))
        )
        st.html(f'<dl class="pf-notes">{"".join(notes)}</dl>')
        with st.container():
            if step.words("question"):
                text.eyebrow("On the screen")
                poll.board(show, moment)
        coming = f"Next: {steps[step.number].words('headline')}" if step.number < len(steps) else "It is the last."
        text.small(f"This step has {step.minutes:g} min. {coming}")
        with st.container(horizontal=True):
            remote.menus(show, moment)
