"""The three searches side by side."""

from collections.abc import Callable

import streamlit as st

from mlcore.arrays import Ints
from mlcore.teaching.search.library import Library, Question
from mlcore.teaching.search.meaning import MeaningSearch
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import QUERY, QUESTION, RELATED, TRUST

_MENU = "search_example"
_EVERYDAY = "can my boss sack me for going bankrupt"


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    text.small(results.SOURCE)
    with st.container(gap="xsmall"):
        matched, by_words, by_meaning = side_by_side(page, results.library(), results.meaning)
        example = results.examples().get(page.settings[QUESTION])
        if example and matched is not None and by_words is not None and by_meaning is not None:
            page.takeaway(
                f"In the Boolean search, the answer is {_place(example, matched)}.",
                f"By words it is {_place(example, by_words)}, and by meaning {_place(example, by_meaning)}.",
            )
        else:
            page.takeaway("Boolean search finds exactly what you typed.", "The others rank anything that comes close.")
        _suggest(page)
    with page.detail():
        _explain()


def side_by_side(page: Page, library: Library, prepare: Callable[[], MeaningSearch | None]) -> list[Ints | None]:
    """What each search found. `prepare` runs in the third column, where it can say why that search is not ready."""
    left, right = st.columns([1, 2], gap="medium")
    with left, st.container(gap="xsmall"):
        query = page.ask(QUERY)
        text.eyebrow("Exact matches")
        matched = pictures.boolean(library, query)
    with right, st.container(gap="xsmall"):
        question = page.ask(QUESTION)
        second, third = st.columns(2, gap="medium")
    with second, st.container(gap="xsmall"):
        text.eyebrow("Ranked by words")
        by_words = pictures.learned(library, question, page.settings)
    with third, st.container(gap="xsmall"):
        text.eyebrow("Ranked by meaning")
        meaning = prepare()
        return [matched, by_words, pictures.meant(library, meaning, question) if meaning else None]


def _suggest(page: Page) -> None:
    def use_example() -> None:
        if example := results.examples().get(st.session_state[_MENU]):
            page.set({QUERY: example.boolean, QUESTION: example.words})
        st.session_state[_MENU] = None

    repaired = '(definition OR means) /s "adequate protection"'
    with st.container(horizontal=True):
        page.try_this(
            {
                "Ask in everyday words": {QUERY: "boss AND sack AND bankrupt", QUESTION: _EVERYDAY},
                "Repair the Boolean query": {QUERY: repaired, QUESTION: QUESTION.default},
            }
        )
        if page.suggests:
            label = "More example questions"
            st.selectbox(
                label,
                list(results.examples()),
                None,
                key=_MENU,
                on_change=use_example,
                placeholder=label,
                label_visibility="collapsed",
                width=360,
            )


def _explain() -> None:
    text.small(pictures.KEY)
    text.say(
        "[[Boolean search]] is a rule that you write. It finds every passage that meets the rule and no other, so "
        "you must guess the author's words. The passage that defines adequate protection never says “definition”.",
        "Ranking by words has read the passages and learned two things: which words are rare enough to matter, and "
        "which go together. A word that is in no passage, such as “jail”, means nothing to it.",
        "Ranking by meaning uses a small language model, trained beforehand on a vast amount of other text. It turns "
        "the question and each passage into an [[embedding]], and lists the nearest. It always returns something, "
        "right or not.",
    )
    text.table(
        ["Type", "To find passages with"],
        [
            ["lease AND rent", "both words; so does lease rent"],
            ["car OR vehicle", "either word"],
            ["lien NOT mortgage", "the first word but not the second"],
            ['"automatic stay"', "these words together, in this order"],
            ["landlord /s rent", "both words in the same sentence"],
            ["reorganis!", "any word that starts this way; regular plurals are found without it"],
            ["(car OR vehicle) /s loan", "the bracket worked out first; otherwise NOT, then /s, AND and OR"],
        ],
    )


def _place(example: Question, found: Ints) -> str:
    places = [place for each in example.answers if (place := results.position(each, found))]
    return f"number {min(places)}" if places else "missing"
