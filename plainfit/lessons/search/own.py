"""Both searches over a visitor's own spreadsheet. The file and what is asked of it stay out of links and caches."""

from dataclasses import dataclass, field

import streamlit as st

from mlcore.teaching.search.library import Library
from mlcore.teaching.search.passages import Layout, collect, guess_layout
from mlcore.teaching.search.query import LONGEST
from mlcore.teaching.search.sheet import Sheet, first_with_words, read_sheet
from mlcore.teaching.search.wording import telling
from mlcore.words import count, quoted
from plainfit.kit import text, upload
from plainfit.kit.page import Page
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import QUERY, QUESTION, RELATED, TRUST

_MOST_MEGABYTES = 20
_FILE = "search_file"
_Opening = tuple[str, str]  # what the two search boxes hold at first
_TEACHING: _Opening = QUERY.default, QUESTION.default


@dataclass
class _Index:
    """What was learned from one sheet's columns."""

    layout: Layout
    library: Library
    opening: _Opening
    marks: pictures.Marks = field(default_factory=dict)


@dataclass
class _File:
    name: str
    raw: bytes  # kept only if there are other sheets to read
    sheet: Sheet
    index: _Index | None = None


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    if _FILE not in st.session_state:
        _invite()
    if file := st.session_state.get(_FILE):
        _search_file(page, file)
    else:
        text.small(results.SOURCE)
        _both(page, results.library(), _TEACHING)
    with page.detail():
        text.small(pictures.KEY)
        text.say(
            "The search learns its related words afresh from your passages. It expects English. Your file, your "
            "questions and your marks are held in memory for this visit, and are never put in a link."
        )


def _invite() -> None:
    label = "Search your own CSV or Excel file. It needs column names, then one passage in each row."
    zone = st.empty()
    with zone:
        arrived = upload.take(label, "search_upload", max_upload_size=_MOST_MEGABYTES)
    if arrived:
        name, raw = arrived
        with text.refusals():
            sheet = first_with_words(raw)
            st.session_state[_FILE] = _File(name, raw if len(sheet.names) > 1 else b"", sheet)
            zone.empty()


def _search_file(page: Page, file: _File) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = file.sheet.name
        if len(file.sheet.names) > 1:
            name = st.selectbox("Sheet", file.sheet.names, file.sheet.names.index(name), key="search_sheet", width=240)
        st.button("Forget this file", icon=":material/close:", on_click=lambda: st.session_state.pop(_FILE, None))
    with text.refusals():
        if name != file.sheet.name:
            file.sheet, file.index = read_sheet(file.raw, name), None
        index = _index(file)
        text.small(_source(file, index.library))
        question = _both(page, index.library, index.opening)
        with page.detail():
            text.eyebrow("Mark results to retrain the ranking")
            pictures.markable(index.library, question, page.settings, index.marks)
            pictures.lessons(index.library, index.marks)


def _source(file: _File, library: Library) -> str:
    sheet = f", sheet {quoted(file.sheet.name)}" * (len(file.sheet.names) > 1)
    names = f" Row {file.sheet.header_row} was read as the column names." if file.sheet.header_row else ""
    return f"Searching {count(len(library.passages), 'passage')} from {file.name}{sheet}.{names}"


def _index(file: _File) -> _Index:
    """Ask which column is which, and learn afresh if that has changed."""
    before, names = file.index, list(file.sheet.columns)
    usual = before.layout if before else guess_layout(file.sheet.columns)

    def optional(label: str, chosen: str | None) -> str | None:
        options, key = [None, *names], f"search_{label}_{file.sheet.name}"
        return st.selectbox(label, options, options.index(chosen), lambda name: name or "No column", key)

    with st.sidebar:
        layout = Layout(
            st.selectbox("Column with the text", names, names.index(usual.text), key=f"search_text_{file.sheet.name}"),
            optional("Column with headings", usual.heading),
            optional("Column with references", usual.reference),
        )
    if before and layout == before.layout:
        return before
    library = Library(collect(file.sheet.columns, layout))
    file.index = _Index(layout, library, before.opening if before else _opening(library))
    return file.index


def _opening(library: Library) -> _Opening:
    """The lesson's question where the passages have its words, or else a word that they do have."""
    if all(map(library.learned.passages_with, telling(QUESTION.default))):
        return _TEACHING
    word = library.learned.vocabulary[0][:LONGEST]
    return word, word


def _both(page: Page, library: Library, opening: _Opening) -> str:
    """Returns the question that was asked. The boxes have no key, so that a new opening replaces what they hold."""
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        pictures.boolean(library, st.text_input(QUERY.label, opening[0], LONGEST, help=QUERY.tooltip()))
    with right, st.container(gap="xsmall"):
        question = st.text_input(QUESTION.label, opening[1], LONGEST)
        pictures.learned(library, question, page.settings)
    return question
