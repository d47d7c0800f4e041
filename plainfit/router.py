"""Navigation: what runs on every visit, around the page itself."""

from copy import copy
from functools import cache

import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse

from plainfit import catalogue
from plainfit.kit import style, text
from plainfit.server import away, identity, internals, warm_up
from plainfit.workshop.room import gate, push, state

_WAIT_IN_A_ROOM = "Keep this page open, and it will rejoin by itself. The room's answers are safe."
_RESUME = "If its window was closed, start it again as before. The room will carry on from here."
_START_AGAIN = "If its window was closed, start it again. This page will reconnect by itself."


@cache
def _found_on_disk(entry: catalogue.Entry, title: str) -> st.Page:
    return st.Page(entry.script, title=title, url_path=entry.address, default=entry is catalogue.START)


def _page(entry: catalogue.Entry, title: str | None = None) -> st.Page:
    """A copy, because navigation marks the page that this visitor may run."""
    return copy(_found_on_disk(entry, title or entry.title))


def to_start(request: Request) -> RedirectResponse:
    """The start page's address is the root, but people also type its name."""
    return RedirectResponse(f"./?{request.url.query}".removesuffix("?"))


def main() -> None:
    internals.ignore_echoes()
    with internals.dropping_unused_widgets():
        _visit()


def _visit() -> None:
    st.set_page_config(page_icon="📈", layout="wide")
    style.apply()
    # The workshop page turns both back on.
    st.session_state["projecting"] = False
    push.stop_listening()
    visitor = identity.visitor()  # on every page, since any open tab keeps its browser's upload

    room = state.current
    away.prepare(_START_AGAIN if room is None else _RESUME if visitor in room.presenters else _WAIT_IN_A_ROOM)
    outside = room is not None and not gate.is_open(room)
    start, workshop = _page(catalogue.START), _page(catalogue.WORKSHOP)
    page = st.navigation(
        {
            "": [start, _page(catalogue.YOUR_DATA), workshop],
            "Lessons": [_page(entry, f"{place}. {entry.title}") for place, entry in enumerate(catalogue.LESSONS, 1)],
        },
        position="hidden" if outside else "top",
    )
    if room is not None and outside:
        if gate.ask_for_code(room):
            st.switch_page(workshop if page is start else page, query_params=st.query_params.to_dict())
        return
    warm_up.wait()
    if room is not None and page is not workshop and visitor not in room.presenters:
        from plainfit.workshop import show  # slow, and of no use without a room

        if show.current().is_polling_on(page.url_path or catalogue.START.address):
            st.switch_page(workshop)  # the lesson would give the answer away
        st.page_link(workshop, label="Back to the presenter", icon=":material/co_present:")
    with text.refusals():
        page.run()
