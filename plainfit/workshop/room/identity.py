"""A random token for each browser, kept in a cookie, so that a reload or a second window is the same visitor."""

import re
import secrets
from collections.abc import Mapping

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainfit.workshop.room import state

COOKIE = "plainfit"
_SECONDS_KEPT = 24 * 60 * 60


def visitor() -> str:
    """This browser's token. One that refuses cookies keeps it until the page is reloaded."""
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = _token(st.context.cookies)
    return st.session_state["visitor"]


def _token(cookies: Mapping[str, str]) -> str:
    sent = str(cookies.get(COOKIE))
    return sent if re.fullmatch(r"[0-9a-f]{32}", sent) else secrets.token_hex(16)


class Doorkeeper:
    """Sends the cookie with every page, and in a room takes uploads only from people who have joined."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        token = _token(request.cookies)
        if scope["method"] == "PUT" and state.current is not None and token not in state.current:
            return await PlainTextResponse("Join the room first.", 403)(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                secure = "; Secure" * (scope["scheme"] == "https")
                headers = MutableHeaders(scope=message)
                cookie = f"{COOKIE}={token}; Max-Age={_SECONDS_KEPT}; Path=/; HttpOnly; SameSite=Lax{secure}"
                headers.append("Set-Cookie", cookie)
                headers["Cache-Control"] = "no-store"  # a shared cache would hand one token to everyone
            await send(message)

        is_page = "text/html" in request.headers.get("accept", "")
        return await self.app(scope, receive, send_with_cookie if is_page else send)
