"""Send each websocket message at once.

Without uvloop, as on Windows, Streamlit leaves Nagle's algorithm on, which can hold a rerun's messages for 40 ms.
"""

import socket
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from plainfit.server import internals


class NoDelay:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (connection := internals.socket_behind(receive)):
            with suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self.app(scope, receive, send)
