"""In a room, take uploads only from people who have joined."""

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from plainfit.server import identity
from plainfit.workshop.room import state


class Doorkeeper:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        room = state.current if scope.get("method") == "PUT" else None
        refused = room is not None and identity.sent(HTTPConnection(scope).cookies) not in room
        await (PlainTextResponse("Join the room first.", 403) if refused else self.app)(scope, receive, send)
