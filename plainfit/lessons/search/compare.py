"""The two searches side by side."""

import streamlit as st

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import QUERY, QUESTION, RELATED, TRUST, WITHOUT_THE_TERM


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    text.small(results.SOURCE)
    with st.container(gap="xsmall"):
        _both(page)
    with page.detail():
        _explain()


def _both(page: Page) -> None:
    library = results.library()
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        matched = pictures.boolean(library, page.ask(QUERY))
    with right, st.container(gap="xsmall"):
        found = pictures.learned(library, page.ask(QUESTION), page.settings)

    suggested = page.settings[QUESTION] in (QUESTION.default, WITHOUT_THE_TERM[QUESTION])
    if suggested and matched is not None and found is not None:
        exact, loose = (results.position(results.definition(), each) for each in (matched, found))
        page.takeaway(
            f"Boolean search {_verdict(exact, 'the passage that defines adequate protection')}.",
            f"The other {_verdict(loose, 'it')}.",
        )
    else:
        page.takeaway("Boolean search finds exactly what you typed.", "The other ranks anything that comes close.")
    page.try_this(
        {
            "Ask without the legal term": WITHOUT_THE_TERM,
            "Repair the Boolean query": {
                QUERY: '(definition OR means) /s "adequate protection"',
                QUESTION: QUESTION.default,
            },
        }
    )


def _explain() -> None:
    text.small(pictures.KEY)
    text.say(
        "[[Boolean search]] is a rule that you write. It finds every passage that meets the rule and no other, so "
        "you must guess the author's words. The passage that defines adequate protection never says “definition”.",
        "The other search has read the passages and learned two things: which words are rare enough to matter, and "
        "which go together. It needs no exact match, so it nearly always returns something, right or not.",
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


def _verdict(place: int | None, passage: str) -> str:
    return f"puts {passage} at number {place}" if place else f"misses {passage}"
