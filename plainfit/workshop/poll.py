"""A step's question, the room's votes, and the answer."""

from html import escape
from string import ascii_uppercase

import streamlit as st

from mlcore.words import count, percent
from plainfit.kit import text
from plainfit.workshop.room.state import Person
from plainfit.workshop.scene import Scene
from plainfit.workshop.show import Moment, Show


def board(show: Show, moment: Moment, person: Person | None = None, live: Scene | None = None) -> None:
    """The question and its options with their votes so far. After the reveal, the answer too."""
    step, answers = moment.step, show.answers(moment.step)
    tally, mine = answers.tally(len(step.options)), answers.votes.get(person.seat) if person else None

    def option(place: int, words: str) -> str:
        share = tally[place] / max(sum(tally), 1)
        is_true = moment.revealed and place == step.correct
        marks = ["✓ The answer"] * is_true + ["Your vote"] * (place == mine)
        votes = [f"{count(tally[place], 'vote')}, {percent(share)}"] * any(tally)
        return (
            f'<li class="{"pf-true" * is_true}" style="--share:{share:.1%}"><b>{ascii_uppercase[place]}</b>'
            f"<span>{escape(words)}<small>{' · '.join(marks + votes)}</small></span></li>"
        )

    options = "".join(option(place, words) for place, words in enumerate(step.choices))
    if live and live.wandered and not person:
        options = ""  # the projector needs their space for the lesson's takeaway
    since = "<b>Before the controls moved:</b> " if live and live.outdated else ""
    answer = escape(step.words("answer")) if moment.revealed else ""
    parts = [
        ("p", "pf-question", escape(step.words("question"))),
        ("ul", "pf-options", options),
        ("p", "pf-answer", answer and since + answer),
    ]
    if inside := "".join(f'<{tag} class="{kind}">{words}</{tag}>' for tag, kind, words in parts if words):
        st.html(f'<div class="pf-poll" aria-live="polite">{inside}</div>')


def ballot(show: Show, moment: Moment, person: Person, live: Scene) -> None:
    """A button for each option. The others' votes stay off the phone until the reveal."""
    step = moment.step
    if not (step.options and show.is_open(step)):
        board(show, moment, person, live)
        if step.options and not moment.revealed:
            text.small("Voting has closed.")
        return
    mine = show.answers(step).votes.get(person.seat)
    with st.container(key="ballot", gap="xsmall"):
        st.html(f'<p class="pf-question">{escape(step.words("question"))}</p>')
        for place, words in enumerate(step.choices):
            tapped = st.button(
                f"**{ascii_uppercase[place]}**\u2003{text.literal(words)}",
                key=f"vote-{step.number}-{place}",
                icon=":material/check:" if place == mine else None,
                width="stretch",
                on_click=show.vote,
                args=(step, person.seat, place),
            )
            if tapped and place != mine:  # just after a restart, before the button had its callback again
                show.vote(step, person.seat, place)
                st.rerun()
        if mine is None:
            text.small("Tap one.")
        else:
            text.small(f"Your vote is in: {ascii_uppercase[mine]}. You can change it until the reveal.")
