"""Getting a file onto the bench: upload, paste or sample. A refused file leaves the bench as it was."""

from contextlib import suppress
from html import escape

import streamlit as st

from mlcore import Ambiguous, InputError
from mlcore.analysis import saved_choices
from mlcore.analysis.choices import Choices
from mlcore.words import quoted
from plainfit.kit import text, upload
from plainfit.kit.page import Page
from plainfit.server import lockers
from plainfit.your_data import desk as desks
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import FILE, THEIR_OWN, as_choices, as_settings
from plainfit.your_data.desk import Desk
from plainfit.your_data.samples import ABOUT_BIAS, TO_EXPLORE, WITH_A_PROBLEM

_MENU = {"To explore": TO_EXPLORE, "About bias": ABOUT_BIAS, "One for each warning": WITH_A_PROBLEM}
_GONE = (
    "Plainfit keeps a file only in memory, for the browser that gave it, until you replace or forget it, Plainfit "
    "stops, or ten minutes pass with no tab open. Upload it again to go on."
)
_SHARED = (
    "A link never holds a file or the names of its columns. Upload your copy, and the link's question and settings "
    "are applied. To get the sender's columns too, ask for their saved choices (under Take it away) and upload those."
)


def current_bench(page: Page) -> Bench | None:
    """Draw the ways in, read whatever has arrived, and return the work in hand, if it has not gone."""
    desk, bench = desks.current(), desks.shown(page)
    with st.container(key="source", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _whose(page, desk, bench)
        if not page.frozen:
            _ways_in(page, desk, bench)
    if desk.arriving:
        _admit(page, desk, desk.arriving)
    if bench and bench.sheet is None and not bench.refusal:
        _read(bench)
        desks.keep(desk)
        with suppress(InputError):  # said when the result is asked for
            bench.choose_columns()
    if desk.refused:
        _refusal(page, desk, *desk.refused)
    if desk.saved:
        text.notice("info", "Your saved choices are ready.", "Now upload the file to apply them to.")
    elif page.settings[FILE] == THEIR_OWN:
        text.notice("info", "This link needs a spreadsheet.", _SHARED)
    elif bench is None:
        text.notice("info", "Your file is no longer here.", _GONE)
    return bench


def _whose(page: Page, desk: Desk, bench: Bench | None) -> None:
    own = bool(page.settings[FILE])
    if bench:
        kind, _, name = (("Your file", "", bench.source)) if own else bench.source.partition(": ")
        st.html(f'<p class="pf-whose{" pf-sample" * (not own)}"><b>{kind}:</b> {escape(name)}</p>')
    if bench and own:
        st.button("Forget my file", on_click=lockers.forget, type="tertiary", icon=":material/delete:")
    elif desk.files:
        token = desk.back_to if desk.back_to in desk.files else [*desk.files][-1]
        label = text.literal(f"Back to {quoted(desk.files[token].source)}")
        st.button(label, on_click=desks.show_file, args=(page, token), type="primary", icon=":material/undo:")


def _refusal(page: Page, desk: Desk, bench: Bench, reason: str) -> None:
    def use_anyway() -> None:
        desks.put_on_desk(page, bench)
        page.set({page.lesson.part: "receipt"})

    def use_without_choices() -> None:
        desk.arriving, desk.saved = Bench(bench.source, bench.raw), None

    lead = "The saved choices were not applied." if bench.from_saved else f"{quoted(bench.source)} was not used."
    text.notice("bad", lead, reason)
    showing = desks.shown(page)
    with st.container(horizontal=True, vertical_alignment="center"):
        if bench.from_saved and desk.saved:
            st.button("Use the file without them", on_click=use_without_choices)
        elif not bench.from_saved and (bench.refusal is None or bench.refusal.option):
            st.button("Change how it is read", on_click=use_anyway)
        st.button("Dismiss", on_click=setattr, args=(desk, "refused", None))
        if showing:
            text.small(f"What follows is still about {quoted(showing.source)}.")


def _ways_in(page: Page, desk: Desk, bench: Bench | None) -> None:
    def use_sample(name: str) -> None:
        st.session_state["samples open"] = False
        desks.show_sample(page, name)

    def receive(name: str, raw: bytes) -> None:
        desk.arriving = Bench(name, raw, choices=desk.saved or Choices(), from_saved=desk.saved is not None)
        if page.settings[FILE] == THEIR_OWN and not desk.saved:
            desk.arriving.choices = Choices().but(**as_choices(page.settings))

    def use_pasted() -> None:
        receive("Pasted cells", st.session_state.pop("pasted").encode())
        st.session_state["paste open"] = False

    if file := upload.take("Your spreadsheet", "spreadsheet", label_visibility="collapsed"):
        if file[0].lower().endswith(".toml"):
            take_choices(page, bench, file[1])
        else:
            receive(*file)
    with st.popover("Paste cells", key="paste open", on_change="rerun") as paste:
        if paste.open:
            with st.form("paste", clear_on_submit=True, border=False):
                label = "Copy cells in your spreadsheet, with their headings, and paste them here"
                st.text_area(label, key="pasted", height=180)
                st.form_submit_button("Use these cells", on_click=use_pasted)
    with st.popover("Try a sample", key="samples open", on_change="rerun") as samples:
        for heading, group in _MENU.items() if samples.open else ():
            text.eyebrow(heading)
            with st.container(horizontal=True, gap="xsmall"):
                for name, sample in group.items():
                    st.button(sample.title, on_click=use_sample, args=(name,))


def take_choices(page: Page, bench: Bench | None, raw: bytes) -> None:
    """Apply saved choices to the visitor's file or, if there is none yet, to the next one."""
    desk = desks.current()
    try:
        choices = saved_choices.from_toml(raw)
        for control, value in as_settings(choices).items():
            control.read(control.write(value))  # the command allows values between a slider's stops
    except InputError as refusal:
        desk.refused = Bench("", b"", from_saved=True), str(refusal)
        return
    if bench and page.settings[FILE]:
        rows = {"without_rows": bench.choices.request.without_rows, "keep_rows": bench.choices.reading.keep_rows}
        choices = choices.but(**rows, case=bench.choices.case)
        desk.arriving = Bench(bench.source, bench.raw, choices=choices, new_cases=bench.new_cases, from_saved=True)
    else:
        desk.saved, desk.refused = choices, None


def _read(bench: Bench) -> None:
    if not bench.is_large:
        bench.read(lambda share: None)
        return
    label = f"Reading {text.literal(bench.source)}"
    bar = st.progress(0.1, label)
    bench.read(lambda share: bar.progress(share, label))
    bar.empty()


def _admit(page: Page, desk: Desk, bench: Bench) -> None:
    _read(bench)
    desk.arriving = None
    try:
        with suppress(Ambiguous):  # asked about once the file is on the bench
            bench.choose_columns()
            bench.result()
        desks.put_on_desk(page, bench)
    except InputError as refusal:
        desk.refused = bench, str(refusal)
        desks.keep(desk)
    else:
        page.set({page.lesson.part: "line"})
        st.rerun()
