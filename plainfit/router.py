"""Navigation: what runs on every visit, around the page itself."""

import streamlit as st

from plainfit import catalogue
from plainfit.kit import style, text


def _page(entry: catalogue.Entry, title: str | None = None) -> st.Page:
    return st.Page(entry.script, title=title or entry.title, url_path=entry.address, default=entry is catalogue.START)


def main() -> None:
    st.set_page_config(page_icon="📈", layout="wide")
    page = st.navigation(
        {
            "": [_page(catalogue.START), _page(catalogue.YOUR_DATA), _page(catalogue.WORKSHOP)],
            "Lessons": [_page(entry, f"{place}. {entry.title}") for place, entry in enumerate(catalogue.LESSONS, 1)],
        },
        position="top",
    )
    style.apply()
    with text.refusals():
        page.run()
