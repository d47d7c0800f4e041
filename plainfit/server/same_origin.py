"""Refuse websockets from other sites' pages, before Streamlit asks an outside service whether the origin is ours."""

import logging

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_POLICY_VIOLATION = 1008


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = scope["type"] == "websocket" and _is_foreign(Headers(scope=scope))
        await (WebSocketClose(_POLICY_VIOLATION) if refused else self.app)(scope, receive, send)


def _is_foreign(headers: Headers) -> bool:
    origin, host = headers.get("origin"), headers.get("host")
    if origin is None or origin in (f"http://{host}", f"https://{host}", *st.get_option("server.corsAllowedOrigins")):
        return False
    logging.getLogger(__name__).warning("Refused a page from %r, which is not %r.", origin, host)
    return True
