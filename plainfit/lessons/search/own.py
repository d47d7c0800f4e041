"""The searches over a visitor's own spreadsheet. The file and what is asked of it stay out of links and caches."""

from dataclasses import dataclass, field, replace

import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.search.library import Library
from mlcore.teaching.search.meaning import MeaningSearch, passage_texts
from mlcore.teaching.search.passages import Layout, collect, guess_layout
from mlcore.teaching.search.query import LONGEST
from mlcore.teaching.search.sheet import Sheet, first_with_words, read_sheet
from mlcore.teaching.search.wording import telling
from mlcore.words import count, quoted
from plainfit import language_model
from plainfit.kit import text, upload
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.lessons.search import compare, pictures, results, teach
from plainfit.lessons.search.controls import QUERY, QUESTION, RELATED, TAUGHT, TRUST

_MOST_MEGABYTES = 20
_FILE = "search_file"
_READ_UNASKED = 2_000  # texts: a few seconds' work


@dataclass
class _Index:
    """What was learned from one sheet's columns."""

    layout: Layout
    library: Library
    typed: Settings
    marks: teach.Marks = field(default_factory=dict)
    meaning: MeaningSearch | None = None
    unread: list[str] | None = None
    vectors: dict[str, Floats] = field(default_factory=dict)  # so far: any other control interrupts the reading


@dataclass
class _File:
    name: str
    raw: bytes  # kept only if there are other sheets to read
    sheet: Sheet
    index: _Index | None = None


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    with st.container():  # always there, or a long reading would leave the last screen showing under this one
        if _FILE not in st.session_state:
            _invite()
    if file := st.session_state.get(_FILE):
        _search_file(page, file)
    else:
        text.small(results.SOURCE)
        typed = st.session_state.setdefault("search_typed", Settings())
        compare.side_by_side(_private(page, typed), results.library(), results.meaning)
    with page.detail():
        text.small(pictures.KEY)
        text.say(
            "Ranking by words learns its related words afresh from your passages. The searches expect English, and "
            "run on the computer that runs Plainfit. Your file, your questions and your marks are held in memory "
            "for this visit, and are never put in a link."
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
        private = _private(page, index.typed)
        compare.side_by_side(private, index.library, lambda: _meaning(index))
        with page.detail():
            text.eyebrow("Mark results to retrain the ranking")
            by_meaning = index.meaning and private.ask(TAUGHT, horizontal=True) == "meaning"
            meaning = index.meaning if by_meaning else None
            teach.markable(private, index.library, meaning, index.typed[QUESTION], index.marks)
            teach.lessons(index.library, index.marks)


def _private(page: Page, typed: Settings) -> Page:
    """A page whose boxes keep their text in `typed`, which outlasts a look at another part and is in no link."""
    for control in (TRUST, RELATED):
        typed[control] = page.settings[control]
    return replace(page, settings=typed)


def _meaning(index: _Index) -> MeaningSearch | None:
    if index.meaning is None:
        with text.refusals():
            try:
                _read(index)
            except language_model.NoModel as missing:
                pictures.needs_model(missing)
    return index.meaning


def _read(index: _Index) -> None:
    """Embed the passages. A long file waits to be asked, because it keeps a core busy."""
    embed, vectors, zone = language_model.load(), index.vectors, st.empty()
    if index.unread is None:
        index.unread = passage_texts(index.library.passages)
    if len(index.unread) > _READ_UNASKED and not vectors:
        label = "Read these passages for meaning"
        if not zone.button(label, type="primary", help="This can take a minute. It is done once."):
            return
    while index.unread:
        if len(vectors) % 100 == 0:
            zone.progress(len(vectors) / (len(vectors) + len(index.unread)), "Reading the passages")
        each = index.unread.pop()
        vectors[each] = embed(each)
    index.meaning = index.library.by_meaning(lambda each: vectors[each] if each in vectors else embed(each))
    vectors.clear()
    zone.empty()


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
    file.index = _Index(layout, library, before.typed if before else _opening(library))
    return file.index


def _opening(library: Library) -> Settings:
    """The lesson's question where the passages have its words, or else a word that they do have."""
    if all(map(library.learned.passages_with, telling(QUESTION.default))):
        return Settings()
    word = library.learned.vocabulary[0][:LONGEST]
    return Settings({QUERY: word, QUESTION: word})
