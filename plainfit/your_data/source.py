"""Getting a file onto the bench: upload, paste or sample. A refused file leaves the bench as it was."""

from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from mlcore import Ambiguous, InputError
from mlcore.words import quoted
from plainfit.kit import text, upload
from plainfit.kit.page import Page
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import LINKED, SAMPLE, as_choices
from plainfit.your_data.samples import TO_EXPLORE, WITH_A_PROBLEM

_PLAIN_SHAPE = {control: control.default for control in LINKED.values()}
_MENU = {"To explore": TO_EXPLORE, "One for each warning": WITH_A_PROBLEM}


@dataclass
class _Desk:
    bench: Bench
    sample: str | None  # None once the visitor's own file is on the bench
    arriving: Bench | None = None
    refused: tuple[Bench, str] | None = None


def current_bench(page: Page) -> Bench:
    """Draw the ways in, read whatever has arrived, and return the work in hand."""
    desk: _Desk | None = st.session_state.get("desk")
    sample = page.settings[SAMPLE]
    if desk is None or desk.sample not in (None, sample):
        desk = st.session_state["desk"] = _Desk(Bench.of_sample(sample), sample)
    with st.container(key="source"):
        _ways_in(page, desk)
    with st.container():
        if desk.arriving:
            _admit(page, desk, desk.arriving)
        if desk.bench.sheet is None and not desk.bench.refusal:
            _read(desk.bench)
            with suppress(InputError):  # said when the analysis is asked for
                desk.bench.choose_columns()
        if desk.refused:
            _refusal(page, desk, *desk.refused)
    desk.bench.choose(**as_choices(page.settings))
    return desk.bench


def _refusal(page: Page, desk: _Desk, bench: Bench, reason: str) -> None:
    text.notice("bad", f"{quoted(bench.source)} was not used.", reason)
    with st.container(horizontal=True, vertical_alignment="center"):
        if bench.refusal is None or bench.refusal.option:
            st.button("Change how it is read", on_click=_put_on_bench, args=(page, desk, bench, "receipt"))
        st.button("Dismiss", on_click=setattr, args=(desk, "refused", None))
        text.small(f"What follows is still about {quoted(desk.bench.source)}.")


def _ways_in(page: Page, desk: _Desk) -> None:
    def use_sample(name: str) -> None:
        st.session_state["desk"] = _Desk(Bench.of_sample(name), name)
        st.session_state["samples open"] = False
        page.set({SAMPLE: name, **_PLAIN_SHAPE})

    def use_pasted() -> None:
        desk.arriving = Bench("Pasted cells", st.session_state["pasted"].encode())
        st.session_state["paste open"] = False

    with st.container(horizontal=True, vertical_alignment="center"):
        if file := upload.take("Your spreadsheet", "spreadsheet", label_visibility="collapsed"):
            desk.arriving = Bench(*file)
        with st.popover("Paste cells", key="paste open", on_change="rerun") as paste:
            if paste.open:
                with st.form("paste", clear_on_submit=True, border=False):
                    st.text_area(
                        "Copy cells in your spreadsheet, with their headings, and paste them here",
                        key="pasted",
                        height=180,
                    )
                    st.form_submit_button("Use these cells", on_click=use_pasted)
        with st.popover("Try a sample", key="samples open", on_change="rerun") as samples:
            for heading, group in _MENU.items() if samples.open else ():
                text.eyebrow(heading)
                with st.container(horizontal=True, gap="xsmall"):
                    for name, sample in group.items():
                        st.button(sample.title, on_click=use_sample, args=(name,))


def _read(bench: Bench) -> None:
    if not bench.is_large:
        bench.read(lambda share: None)
        return
    label = f"Reading {text.literal(bench.source)}"
    bar = st.progress(0.1, label)
    bench.read(lambda share: bar.progress(share, label))
    bar.empty()


def _admit(page: Page, desk: _Desk, bench: Bench) -> None:
    _read(bench)
    desk.arriving = None
    try:
        with suppress(Ambiguous):  # asked about once the file is on the bench
            bench.choose_columns()
            bench.result()
    except InputError as refusal:
        desk.refused = bench, str(refusal)
    else:
        _put_on_bench(page, desk, bench, "line")
        st.rerun()


def _put_on_bench(page: Page, desk: _Desk, bench: Bench, part: str) -> None:
    desk.bench, desk.sample, desk.refused = bench, None, None
    page.set({page.lesson.part: part, SAMPLE: SAMPLE.default, **_PLAIN_SHAPE})
