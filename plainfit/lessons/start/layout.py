"""The start page's own furniture: its styles, and the links to the other pages."""

from pathlib import Path

import streamlit as st

from plainfit import catalogue
from plainfit.kit import style, text

_SHEET = Path(__file__).with_suffix(".css")
_WAYS = (
    (catalogue.LESSONS[0], "Learn", "school", f"{len(catalogue.LESSONS)} short lessons to play with. No maths needed."),
    (catalogue.YOUR_DATA, "Use your own data", "table_chart", "Fit a line to a spreadsheet, and see if it holds."),
    (catalogue.WORKSHOP, "Run a workshop", "co_present", "Timed steps, speaker notes and polls for a room."),
)


def apply_styles() -> None:
    style.add(_SHEET)


def ways_in() -> None:
    for column, (entry, name, icon, promise) in zip(st.columns(len(_WAYS)), _WAYS, strict=True):
        with column.container(key=f"way-{entry.name}", gap=None):
            st.page_link(entry.script, label=name, icon=f":material/{icon}:")
            text.small(promise)


def lesson_list() -> None:
    text.eyebrow("The lessons, in order")
    with st.container(key="lessons", gap=None):
        for place, entry in enumerate(catalogue.LESSONS, 1):
            st.page_link(entry.script, label=text.literal(f"{place}. {entry.question}"))
