"""A link and a QR code for the state of a lesson."""

from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from plainfit import catalogue
from plainfit.kit import text
from plainfit.kit.lesson import Settings
from plainfit.workshop.room import state

FRAME = "frame"  # in a link, where playback is paused. See playback.js
_COPY = '<button type="button" aria-live="polite">Copy link</button>'


def home() -> str:
    """The app's address as other people reach it."""
    if state.current is not None:
        return state.current.url
    here = (st.context.url or f"http://localhost:{st.get_option('server.port')}").rstrip("/")
    parent, _, last = here.rpartition("/")
    return parent if last in catalogue.PAGES and urlsplit(here).path else here


def is_local(url: str) -> bool:
    """Whether the address leads each computer to itself."""
    host = urlsplit(url).hostname or "localhost"
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.") or host.endswith(".localhost")


def link(base: str, address: str, query: dict[str, str]) -> str:
    path = "" if address == catalogue.START.address else address
    return f"{base}/{path}?{urlencode(query)}".removesuffix("?")


def invitation(address: str, query: dict[str, str]) -> str:
    """A link that also carries the room's code, if there is a room."""
    return link(home(), address, query | ({} if state.current is None else {"room": state.current.code}))


def button(address: str, settings: Settings, **look: Any) -> None:
    """A button that opens on the link. Nothing is worked out while it is closed."""
    panel = st.popover("Share", icon=":material/share:", type="tertiary", key="share", on_change="rerun", **look)
    if panel.open:
        frame = st.session_state.get("playback", {}).get(FRAME)
        shared = Settings({control: control.for_others(value) for control, value in settings.changed.items()})
        url = invitation(address, shared.to_query() | ({FRAME: str(frame)} if isinstance(frame, int) else {}))
        with panel, st.container(width=300):
            if not is_local(url):  # which would lead a phone to itself
                st.html(qr_code(url))
            st.html(f'<div class="pf-copy"><code>{escape(url)}</code>{_COPY}</div>')
            where = " on a computer that is running Plainfit" * is_local(url)
            text.small(f"Opens this page with these settings{where}. An uploaded file is never part of a link.")


@lru_cache(maxsize=64)
def qr_code(url: str) -> str:
    """Markup for a QR code, dark on white in either theme so that cameras read it."""
    import segno  # a visitor who shares nothing need not wait for it

    try:
        picture = segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True, border=3)
    except segno.DataOverflowError:
        return "<p>This link is too long for a QR code.</p>"
    return f'<img class="pf-qr" src="{escape(picture)}" alt="QR code for {escape(url)}">'
