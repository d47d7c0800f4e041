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
    found = glossary.search(page.ask(WORD, width=360, live=True, placeholder="Such as overfitting"))
    if found:
        _definitions(found)
    else:
        text.notice("info", "No entry mentions that.", "Try a shorter word, or clear the box to see them all.")
    page.explain("On every page, point at or tap a word with a dotted line, such as [[model]], to see its entry.")


def _definitions(terms: list[str]) -> None:
    def entry(term: str) -> str:
        others = ", ".join(glossary.OTHER_NAMES.get(term, ()))
        also = f"<br><small>Related: {escape(others)}</small>" * bool(others)
        return f"<div><dt>{escape(term)}</dt><dd>{escape(glossary.TERMS[term])}{also}</dd></div>"

    entries = map(entry, terms)
    st.html(
        f'<div class="pf-glossary" tabindex="0" role="region" aria-label="Glossary"><dl>{"".join(entries)}</dl></div>'
    )
