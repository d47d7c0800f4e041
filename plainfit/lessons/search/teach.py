"""Marking results helpful or not. The marks live in one visitor's session, and never in a link or a cache."""

import streamlit as st

from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import LESSON_QUESTION, NEW_WORDING, RELATED, TRUST
from plainfit.lessons.search.pictures import Marks


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    text.small(results.SOURCE)
    library = results.library()
    marks: Marks = st.session_state.setdefault("search_marks", {})
    left, right = st.columns([3, 1], gap="medium")
    with left, st.container(gap="xsmall"):
        moved = pictures.markable(library, page.ask(LESSON_QUESTION), page.settings, marks)
    with right:
        pictures.lessons(library, marks)
        page.try_this(
            {"Then ask it another way": NEW_WORDING}
            if page.settings[LESSON_QUESTION] == LESSON_QUESTION.default
            else {"Back to the first question": {LESSON_QUESTION: LESSON_QUESTION.default}}
        )
    if moved:
        page.takeaway(f"Your {count(len(marks), 'mark')} changed the results.", "They changed for you and nobody else.")
    elif marks:
        page.takeaway(f"Your {count(len(marks), 'mark')} left these results as they were.", "Try marking another.")
    else:
        page.takeaway("Mark the result that answers the question.", "Then watch the order change.")
    with page.detail():
        text.small(pictures.KEY)
        text.say(
            "Each mark is a [[label]], so this is [[supervised learning]]. A helpful mark lifts that passage and "
            "others like it, for this question and for any that shares its words. That is how it can learn a word, "
            "such as “sack”, that no passage contains.",
            "It believes a wrong mark as readily as a right one. And people mark only what they are shown, so a "
            "passage that starts low may never get its chance.",
        )
