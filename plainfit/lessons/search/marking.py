"""Marking results helpful or not. The marks live in one visitor's session, and never in a link or a cache."""

import streamlit as st

from mlcore.teaching.search.feedback import retrain
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.library import Library
from mlcore.words import count, listing
from plainfit.kit import text
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.lessons.search import listing as shown
from plainfit.lessons.search import results, teaching
from plainfit.lessons.search.controls import LESSON_QUESTION, NEW_WORDING

Marks = dict[tuple[str, int], bool]

_SHOWN, _MOST_MARKS = 5, 50
_BUTTONS = {True: "Helpful", False: "Unhelpful"}


def show(page: Page) -> None:
    library = teaching.library()
    marks: Marks = st.session_state.setdefault("search_marks", {})
    left, right = st.columns([3, 1], gap="medium")
    with left, st.container(gap="xsmall"):
        moved = markable(library, page.ask(LESSON_QUESTION), page.settings, marks)
    with right:
        lessons(library, marks)
        page.try_this(
            {"Then ask it another way": NEW_WORDING}
            if page.settings[LESSON_QUESTION] == LESSON_QUESTION.default
            else {"Back to the first question": {LESSON_QUESTION: LESSON_QUESTION.default}}
        )
    if moved:
        text.takeaway(f"Your {count(len(marks), 'mark')} changed the results.", "They changed for you and nobody else.")
    elif marks:
        text.takeaway(f"Your {count(len(marks), 'mark')} left these results as they were.", "Try marking another.")
    else:
        text.takeaway("Mark the result that answers the question.", "Then watch the order change.")
    with page.detail():
        text.small(shown.KEY)
        text.say(
            "Each mark is a [[label]], so this is [[supervised learning]]. A helpful mark lifts that passage and "
            "others like it, for this question and for any that shares its words. That is how it can learn a word, "
            "such as “sack”, that no passage contains.",
            "It believes a wrong mark as readily as a right one. And people mark only what they are shown, so a "
            "passage that starts low may never get its chance.",
        )


def markable(library: Library, question: str, settings: Settings, marks: Marks) -> bool:
    """Show the top results after the visitor's marks, with buttons to mark each. Returns whether any moved."""
    with text.refusals():
        answer = results.answer(library, question, settings)
        before, after = ranked(answer.scores), ranked(retrain(library.learned, question, answer.scores, marks))
        if len(before) and not len(after):
            text.notice("info", "Your marks have ruled out every result.", "Forget them to bring the results back.")
        elif not len(after):
            shown.nothing_known()
        for place, passage in enumerate(after[:_SHOWN].tolist(), 1):
            note = _movement(results.position(passage, before), place)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                st.html(shown.result(place, library.passages[passage], shown.emphasis(answer), note=note, lines=1))
                for helpful, label in _BUTTONS.items():
                    st.button(
                        label,
                        key=f"search_mark_{passage}_{helpful}",
                        type="primary" if marks.get((question, passage)) is helpful else "secondary",
                        on_click=_mark,
                        args=(marks, (question, passage), helpful),
                    )
        return before[:_SHOWN].tolist() != after[:_SHOWN].tolist()
    return False


def lessons(library: Library, marks: Marks) -> None:
    """What the latest marks taught it."""
    text.figures(text.Figure("Your marks", f"{len(marks)}"))
    for (question, passage), helpful in list(marks.items())[-2:]:
        keywords = listing(library.learned.keywords(passage, 3))
        text.small(f"Questions like “{question}” now lead {'towards' if helpful else 'away from'} {keywords}.")
    if marks:
        st.button("Forget my marks", icon=":material/undo:", on_click=marks.clear)


def _mark(marks: Marks, subject: tuple[str, int], helpful: bool) -> None:
    """Pressing the same button again takes the mark back."""
    if marks.pop(subject, None) is not helpful:
        marks[subject] = helpful
    if len(marks) > _MOST_MARKS:
        del marks[next(iter(marks))]


def _movement(was: int | None, now: int) -> str:
    if was is None:
        return "▲ found through your marks"
    return "" if was == now else f"▲ up from {was}" if now < was else f"▼ down from {was}"
