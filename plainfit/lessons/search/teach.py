"""Marking results helpful or not. The marks live in one visitor's session, and never in a link or a cache."""

import streamlit as st

from mlcore.teaching.search.feedback import retrain
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.library import Library
from mlcore.teaching.search.meaning import MeaningSearch, question_texts
from mlcore.words import count, listing
from plainfit import language_model
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.language_model import NoModel
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import LESSON_QUESTION, NEW_WORDING, RELATED, TAUGHT, TRUST

Marks = dict[tuple[str, int], bool]

_SHOWN, _MOST_MARKS = 5, 50
_BUTTONS = {True: "Helpful", False: "Unhelpful"}


def show(page: Page) -> None:
    by_meaning = page.choose(TAUGHT) == "meaning"
    missing = _missing_model(page.settings[LESSON_QUESTION]) if by_meaning else None
    meaning = results.meaning() if by_meaning and not missing else None
    if not meaning:
        page.sidebar(TRUST, RELATED)
    text.small(results.SOURCE)
    library = results.library()
    marks: Marks = st.session_state.setdefault("search_marks", {})
    left, right = st.columns([3, 1], gap="medium")
    with left, st.container(gap="xsmall"):
        question = page.ask(LESSON_QUESTION)
        if missing:
            text.small(f"Ranked by words, because your own questions need the language model. {missing}")
        moved = markable(page, library, meaning, question, marks)
    with right:
        lessons(library, marks)
        page.try_this(
            {"Then ask it another way": {LESSON_QUESTION: NEW_WORDING}}
            if question == LESSON_QUESTION.default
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
            "others like it. Ranking by words applies it to any question that shares this one's words. Ranking by "
            "meaning applies it to any question near this one, even with no word in common. The language model "
            "itself does not change.",
            "It believes a wrong mark as readily as a right one. And people mark only what they are shown, so a "
            "passage that starts low may never get its chance.",
        )


def markable(page: Page, library: Library, meaning: MeaningSearch | None, question: str, marks: Marks) -> bool:
    """Show the top results, by `meaning` or else by words, with buttons to mark each. Returns whether any moved."""
    with text.refusals():
        answer = results.answer(library, question, page.settings)
        if meaning:
            usable = {subject: helpful for subject, helpful in marks.items() if not _missing_model(subject[0])}
            scores = meaning.ask(question).scores
            taught = retrain(meaning, question, scores, usable)
        else:
            scores, taught = answer.scores, retrain(library.learned, question, answer.scores, marks)
        before, after = ranked(scores), ranked(taught)
        if len(before) and not len(after):
            text.notice("info", "Your marks have ruled out every result.", "Forget them to bring the results back.")
        elif not len(after):
            pictures.nothing_known()
        for place, passage in enumerate(after[:_SHOWN].tolist(), 1):
            note = _movement(results.position(passage, before), place)
            emphasis = (
                pictures.link_emphasis(meaning.links(question, passage)) if meaning else pictures.emphasis(answer)
            )
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                st.html(pictures.result(place, library.passages[passage], emphasis, note=note, lines=1))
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


def _missing_model(question: str) -> NoModel | None:
    try:
        if not results.shipped_vectors().keys() >= set(question_texts(question)):
            language_model.load()
    except NoModel as missing:
        return missing
    return None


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
