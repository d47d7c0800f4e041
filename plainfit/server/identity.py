"""A random token for each browser, kept in a cookie, so that a reload or a second window is the same visitor."""

import re
import secrets
from collections.abc import Mapping

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainfit.server import internals

_SECONDS_KEPT = 7 * 24 * 60 * 60
_KEY = "visitor"

# The visitor at each of Streamlit's sessions, until housekeeping sees the session end.
tabs: dict[str, str] = {}


def visitor() -> str:
    """This browser's token. One that refuses cookies keeps it until the page is reloaded."""
    if _KEY not in st.session_state:
        st.session_state[_KEY] = tabs[internals.this_tab()] = sent(st.context.cookies) or _new_token()
    return st.session_state[_KEY]


def can_return() -> bool:
    """Whether this browser will be recognised after a reload."""
    return sent(st.context.cookies) is not None


def tabs_of(visitor: str) -> list[str]:
    return [tab for tab, token in tabs.copy().items() if token == visitor]


def cookie_name(port: int) -> str:
    """Browsers keep one set of cookies for all of a computer's ports."""
    return f"plainfit-{port}"


def sent(cookies: Mapping[str, str]) -> str | None:
    token = str(cookies.get(cookie_name(st.get_option("server.port"))))
    return token if re.fullmatch(r"[0-9a-f]{32}", token) else None


def _new_token() -> str:
    return secrets.token_hex(16)


class Cookie:
    """Sends the token with every page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                token = sent(HTTPConnection(scope).cookies) or _new_token()
                name, path = cookie_name(st.get_option("server.port")), st.get_option("server.baseUrlPath").strip("/")
                rules = f"Max-Age={_SECONDS_KEPT}; Path=/{path}; HttpOnly; SameSite=Lax"
                headers = MutableHeaders(scope=message)
                headers.append("Set-Cookie", f"{name}={token}; {rules}{'; Secure' * (scope['scheme'] == 'https')}")
                headers["Cache-Control"] = "no-store"  # a shared cache would hand one token to everyone
            await send(message)

        is_page = scope["type"] == "http" and "text/html" in HTTPConnection(scope).headers.get("accept", "")
        await self.app(scope, receive, send_with_cookie if is_page else send)
