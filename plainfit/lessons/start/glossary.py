"""The glossary as a list that can be searched."""

from html import escape

import streamlit as st

from plainfit import glossary
from plainfit.kit import text
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.lessons.start.controls import WORD

ENDING = Ending(
    "These are everyday meanings. Specialists use some of the words more narrowly.",
    "Can you say that again without the technical words?",
)


def show(page: Page) -> None:
    found = matching(page.ask(WORD, width=360, live=True, placeholder="Such as overfitting"))
    if found:
        _definitions(found)
    else:
        text.notice("info", "No entry mentions that.", "Try a shorter word, or clear the box to see them all.")
    page.explain("On every page, point at or tap a word with a dotted line, such as [[model]], to see its entry.")


def matching(word: str) -> list[str]:
    """The terms that mention `word`, those with it in their name first."""
    wanted = word.strip().casefold().replace("r2", "r²")
    found = [term for term, meaning in glossary.TERMS.items() if wanted in f"{term} {meaning}".casefold()]
    return sorted(found, key=lambda term: (wanted not in term.casefold(), term.casefold()))


def _definitions(terms: list[str]) -> None:
    entries = (f"<div><dt>{escape(term)}</dt><dd>{escape(glossary.TERMS[term])}</dd></div>" for term in terms)
    st.html(
        f'<div class="pf-glossary" tabindex="0" role="region" aria-label="Glossary"><dl>{"".join(entries)}</dl></div>'
    )
