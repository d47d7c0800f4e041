"""The glossary as a list that can be searched."""

from html import escape

import streamlit as st

from plainfit import glossary


def matching(word: str) -> list[str]:
    """The terms that mention `word`, those with it in their name first."""
    wanted = word.strip().casefold().replace("r2", "r²")
    found = [term for term, meaning in glossary.TERMS.items() if wanted in f"{term} {meaning}".casefold()]
    return sorted(found, key=lambda term: (wanted not in term.casefold(), term.casefold()))


def definitions(terms: list[str]) -> None:
    entries = (f"<div><dt>{escape(term)}</dt><dd>{escape(glossary.TERMS[term])}</dd></div>" for term in terms)
    st.html(
        f'<div class="pf-glossary" tabindex="0" role="region" aria-label="Glossary"><dl>{"".join(entries)}</dl></div>'
    )
