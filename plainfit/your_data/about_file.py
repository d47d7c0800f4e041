"""Beside the result: questions about the file, and what was left out or assumed in reading it."""

from collections.abc import Callable

import streamlit as st

from mlcore import Ambiguous
from mlcore.analysis.result import Result
from mlcore.reading.encodings import ENCODINGS, looks
from mlcore.reading.read import ABOUT_THE_FILE
from mlcore.table import Table
from mlcore.words import quoted
from plainfit.kit import text
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound


def ask(doubt: Ambiguous, answer: Callable[[str, str], None], file: str = "") -> None:
    about = quoted(file) if file else "the file" if doubt.column in ABOUT_THE_FILE else quoted(doubt.column)
    text.notice("info", f"One question about {about}.", f"{doubt.doubt}.")
    with st.container(horizontal=True):
        for way, meaning in doubt.readings.items():
            st.button(text.literal(f"Read {meaning} ({way})"), on_click=answer, args=(doubt.column, way), wrap=True)


def alphabets(table: Table | None) -> dict[str, str]:
    """Each encoding under how the file's own words look in it, if any differ."""
    if table is None or not table.source.telling_words:
        return ENCODINGS
    return {name: f"{words} ({ENCODINGS[name]})" for name, words in looks(table.source.telling_words).items()}


def show(bench: Bench, result: Result) -> None:
    if not result.about_the_file:
        return
    source = result.table.source
    with st.container(key="about_file", gap="xsmall"):
        text.notice("info", "About the file.", " ".join(result.about_the_file))
        if len(source.sheets) > 1:
            change = bound("pick sheet", source.sheet, lambda name: bench.choose(sheet=name))
            st.selectbox("Read another sheet", source.sheets, **change)
        if source.telling_words:
            names = {source.encoding: source.encoding} | alphabets(result.table)
            change = bound("pick alphabet", source.encoding, lambda name: bench.choose(encoding=name))
            st.selectbox("Pick the spelling that looks right", list(names), format_func=names.__getitem__, **change)
