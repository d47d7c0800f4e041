"""Both searches over a visitor's own spreadsheet. The file and what is asked of it stay out of links and caches."""

from dataclasses import dataclass, field

import streamlit as st

import mlcore
from mlcore.search.library import Library
from mlcore.search.passages import Columns, Layout, collect, guess_layout
from mlcore.search.query import LONGEST
from mlcore.table import Table
from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.search import listing, marking, teaching
from plainfit.lessons.search.controls import QUERY, QUESTION

_MOST_MEGABYTES = 20
_UPLOAD, _FILE, _PROBLEM = "search_upload", "search_file", "search_problem"


@dataclass
class _File:
    name: str
    header_row: int
    columns: Columns
    layout: Layout
    library: Library | None = None
    marks: marking.Marks = field(default_factory=dict)


def show(page: Page) -> None:
    file: _File | None = st.session_state.get(_FILE)
    if file is None:
        label = (
            "A CSV or Excel file with column names, then one passage a row. Until then, this is teaching text, not law."
        )
        st.file_uploader(label, key=_UPLOAD, on_change=_load, max_upload_size=_MOST_MEGABYTES)
        if problem := st.session_state.pop(_PROBLEM, None):
            text.notice("bad", problem)
        _both(page, teaching.library())
    else:
        _search_file(page, file)
    with page.detail():
        text.small(listing.KEY)
        text.say(
            "The search learns its related words afresh from your passages. It expects English. Your file, your "
            "questions and your marks are held in memory for this visit, and are never put in a link."
        )


def _search_file(page: Page, file: _File) -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    with text.refusals():
        library = _library(file)
        with heading:
            names = f" Row {file.header_row} was read as the column names." if file.header_row else ""
            text.plain(f"Searching {count(len(library.passages), 'passage')} from {file.name}.{names}")
        question = _both(page, library)
        with page.detail():
            text.eyebrow("Mark results to retrain the ranking")
            marking.markable(library, question, page.settings, file.marks)
            marking.lessons(library, file.marks)
    heading.button("Forget this file", icon=":material/close:", on_click=lambda: st.session_state.pop(_FILE, None))


def _load() -> None:
    if upload := st.session_state[_UPLOAD]:
        try:
            table = _every_row(upload.getvalue())
            columns = {name: table.column(name).texts() for name in table.columns}
            st.session_state[_FILE] = _File(upload.name, table.header_row, columns, guess_layout(columns))
        except mlcore.InputError as refusal:
            st.session_state[_PROBLEM] = str(refusal)


def _every_row(raw: bytes) -> Table:
    """The reader sets aside rows that look like notes or totals. Here they are passages like any other."""
    table = mlcore.read_table(raw)
    set_aside = {int(row) for each in table.left_out for row in each.rows if row > table.header_row}
    return mlcore.read_table(raw, keep_rows=set_aside) if set_aside else table


def _library(file: _File) -> Library:
    names = list(file.columns)

    def optional(label: str, chosen: str | None) -> str | None:
        options = [None, *names]
        return st.selectbox(label, options, options.index(chosen), lambda name: name or "No column", f"search_{label}")

    with st.sidebar:
        layout = Layout(
            st.selectbox("Column with the text", names, names.index(file.layout.text), key="search_text_column"),
            optional("Column with headings", file.layout.heading),
            optional("Column with references", file.layout.reference),
        )
    if file.library is None or layout != file.layout:
        file.layout, file.library = layout, None
        file.marks.clear()
        file.library = Library(collect(file.columns, layout))
    return file.library


def _both(page: Page, library: Library) -> str:
    """Returns the question that was asked."""
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        typed = st.text_input(QUERY.label, QUERY.default, LONGEST, "search_own_query", help=QUERY.tooltip())
        listing.boolean(library, typed)
    with right, st.container(gap="xsmall"):
        question = st.text_input(QUESTION.label, QUESTION.default, LONGEST, "search_own_question")
        listing.learned(library, question, page.settings)
    return question
