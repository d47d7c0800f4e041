"""One browser's work, which outlasts a reload, and which piece of it this tab shows."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from mlcore.analysis.choices import Choices
from plainfit.kit.page import Page
from plainfit.server import internals, lockers
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import FILE, LINKED, QUESTION, SAMPLE, as_choices, as_settings
from plainfit.your_data.samples import ABOUT_BIAS

_MOST_FILES = 3  # one a tab, so that an upload in one never changes what another shows
_TAB = "your data"
_LOST = "gone"  # a token that no file has, so the page says that theirs is no longer here


@dataclass(eq=False)
class Desk:
    files: dict[str, Bench] = field(default_factory=dict)  # under the tokens that addresses hold
    samples: dict[str, Bench] = field(default_factory=dict)
    last_file: str = ""  # the token last shown, or none if that was a sample
    back_to: str = ""  # the file to offer while a sample shows
    in_tab: dict[str, str] = field(default_factory=dict)  # the token that each tab last showed
    last_sample: str = SAMPLE.default
    arriving: Bench | None = None
    refused: tuple[Bench, str] | None = None
    saved: Choices | None = None  # waiting for a file

    @property
    def size(self) -> int:
        return sum(each.size for each in (*self.files.values(), *(self.refused or ())[:1]))


def current() -> Desk:
    desk: Desk | None = lockers.get()
    if desk is None:
        desk = Desk(last_file=_LOST if lockers.was_lost() else "")
        lockers.put(desk, size=0)
    return desk


def keep(desk: Desk) -> None:
    lockers.put(desk, size=desk.size)


def shown(page: Page) -> Bench | None:
    """None if the address is for a file that has gone."""
    desk, sample = current(), page.settings[SAMPLE]
    if token := page.settings[FILE]:
        return desk.files.get(token)
    if sample not in desk.samples:
        desk.samples[sample] = Bench.of_sample(sample)
    return desk.samples[sample]


def has_upload() -> bool:
    """Whether this browser last showed a file of its own."""
    desk: Desk | None = lockers.get()
    return desk is not None and desk.last_file in desk.files


def show_file(page: Page, token: str) -> None:
    if bench := current().files.get(token):
        page.set({FILE: token, SAMPLE: SAMPLE.default, **as_settings(bench.choices)})


def show_sample(page: Page, name: str) -> None:
    bench = current().samples[name] = Bench.of_sample(name)
    page.set({FILE: "", SAMPLE: name, **as_settings(bench.choices)})


def put_on_desk(page: Page, bench: Bench) -> None:
    """In place of the file that this tab shows, unless another tab shows that too."""
    desk, token = current(), secrets.token_hex(3)
    elsewhere = {
        name for tab, name in desk.in_tab.items() if tab != internals.this_tab() and internals.is_connected(tab)
    }
    others = [(name, each) for name, each in desk.files.items() if name != page.settings[FILE] or name in elsewhere]
    # A new desk, so that widgets let go of the old file.
    keep(replace(desk, files=dict([*others[1 - _MOST_FILES :], (token, bench)]), refused=None, saved=None))
    show_file(page, token)


def follow(page: Page) -> None:
    """Bring the work in line with any controls that moved, and then the controls in line with the work."""
    settings, desk = page.settings, current()
    known, before = st.session_state.get(_TAB, (None, {}))
    moved = None if settings is known else _arrive(page, desk)
    if settings[FILE] or not (page.staged and settings[SAMPLE] in ABOUT_BIAS):  # later steps still want the file
        desk.last_file, desk.last_sample = settings[FILE], settings[SAMPLE]
    desk.in_tab[internals.this_tab()] = settings[FILE]
    desk.back_to = desk.last_file or desk.back_to
    fresh = not settings[FILE] and settings[SAMPLE] not in desk.samples
    if bench := shown(page):
        now = as_choices(settings)
        if moved is None:
            moved = [name for name in now if now[name] != before.get(name) or (fresh and name != "question")]
        bench.choose(**{name: now[name] for name in moved})
        if moved:
            bench.drop_undone_steps()
        for control, value in as_settings(bench.choices).items():
            settings[control] = value
    st.session_state[_TAB] = settings, as_choices(settings)


def _arrive(page: Page, desk: Desk) -> list[str]:
    """At a new address or workshop step: settle what to show, and return the choices that it decides.

    The menu leads to a bare address, which means "where I was". A sample's link means exactly what it says.
    """
    settings = page.settings
    given: set[Any] = set(settings.changed) - {page.lesson.part}
    was_here = f"{page.lesson.address}.part" in st.session_state  # Streamlit drops the widgets of a page that is left
    any_file = page.staged and settings[SAMPLE] not in ABOUT_BIAS  # those steps are about their own sample
    if desk.last_file and FILE not in given and (any_file or not given - {QUESTION}):
        settings[FILE], whole = desk.last_file, False
    elif not (given or was_here or page.staged):
        settings[SAMPLE], whole = desk.last_sample, False
    else:
        whole = was_here or FILE not in given
        if was_here and not page.staged:  # by Back or Forward. From elsewhere, a sample opens on its own question
            given.add(QUESTION)
    return [name for name, control in LINKED.items() if control in given or (whole and control is not QUESTION)]
