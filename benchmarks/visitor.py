"""A simulated visitor, who speaks the browser's own websocket protocol to a server started by `driver.serve`.

async with visit(server.url, "land", part="map") as visitor:
    run = await visitor.move(visitor.run.sliders(sidebar=True)[0], random.Random(0))
    print(run.seconds)
"""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

_SIDEBAR = 1
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Element:
    kind: str
    proto: Any
    in_sidebar: bool
    fragment_id: str


@dataclass
class Run:
    """What one run of the script sent to the browser. Times are on the clock of `time.perf_counter`."""

    started: float
    finished: float = 0.0
    size: int = 0  # in bytes
    elements: list[Element] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return self.finished - self.started

    @property
    def markup(self) -> str:
        return "".join(element.proto.body for element in self.of_kind("html"))

    def of_kind(self, kind: str) -> list[Element]:
        return [element for element in self.elements if element.kind == kind]

    def sliders(self, *, sidebar: bool = False) -> list[Element]:
        """Sliders with one handle."""
        single = [element for element in self.of_kind("slider") if len(element.proto.default) == 1]
        return [element for element in single if element.in_sidebar or not sidebar]

    def widget(self, key: str) -> Element:
        for element in self.elements:
            if getattr(element.proto, "id", "").endswith(f"-{key}"):
                return element
        raise LookupError(f"No widget has the key {key!r}.")


class Visitor:
    """One browser tab. `run` is the last run that it saw finish."""

    run: Run

    def __init__(self, socket: websockets.ClientConnection) -> None:
        self._socket = socket
        self._page = self._query = ""

    async def open(self, page: str, **query: object) -> Run:
        self._page, self._query = page, urlencode(query)
        return await self.send()

    async def move(self, slider: Element, chance: random.Random) -> Run:
        """Move a slider to a random place."""
        proto, state = slider.proto, WidgetState(id=slider.proto.id)
        if proto.options:
            state.string_array_value.data.append(chance.choice(proto.options))
        else:
            steps = round((proto.max - proto.min) / proto.step)
            state.double_array_value.data.append(min(proto.min + proto.step * chance.randint(0, steps), proto.max))
        return await self.send(state, fragment_id=slider.fragment_id)

    async def click(self, key: str, /, **typed: str) -> Run:
        """Press the button with this key, after typing into the text boxes whose keys are given."""
        button = self.run.widget(key)
        boxes = [WidgetState(id=self.run.widget(box).proto.id, string_value=words) for box, words in typed.items()]
        press = WidgetState(id=button.proto.id, trigger_value=True)
        return await self.send(*boxes, press, fragment_id=button.fragment_id)

    async def send(self, *states: WidgetState, fragment_id: str = "") -> Run:
        """Ask for a run with these widgets changed, and wait for it."""
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.query_string, request.fragment_id = self._page, self._query, fragment_id
        request.widget_states.widgets.extend(states)
        started = time.perf_counter()
        await self._socket.send(message.SerializeToString())
        return await self.next_run(started)

    async def next_run(self, started: float | None = None, *, patience: float = _PATIENCE_SECONDS) -> Run:
        """Wait for a run to finish, whether or not this visitor asked for it."""
        run = Run(started or time.perf_counter())
        async with asyncio.timeout(patience):
            while not run.finished:
                self._take(await self._socket.recv(decode=False), run)
        self.run = run
        return run

    async def catch_up(self, quiet_seconds: float = 1) -> None:
        """Take in the runs that the server has pushed, until it has been quiet for a while."""
        with suppress(TimeoutError):
            while True:
                await self.next_run(patience=quiet_seconds)

    def _take(self, raw: bytes, run: Run) -> None:
        run.size += len(raw)
        reply = ForwardMsg.FromString(raw)
        match reply.WhichOneof("type"):
            case "new_session":
                run.elements.clear()
            case "page_info_changed":
                self._query = reply.page_info_changed.query_string
            case "page_not_found":
                raise RuntimeError(f"There is no page {self._page!r}.")
            case "delta" if kind := reply.delta.new_element.WhichOneof("type"):
                if kind == "exception":
                    raise RuntimeError(f"{self._page}?{self._query} raised an exception.")
                in_sidebar = reply.metadata.delta_path[0] == _SIDEBAR
                proto = getattr(reply.delta.new_element, kind)
                run.elements.append(Element(kind, proto, in_sidebar, reply.delta.fragment_id))
            case "script_finished" if reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                run.finished = time.perf_counter()


@asynccontextmanager
async def visit(url: str, page: str = "", *, cookie: str = "", **query: object) -> AsyncIterator[Visitor]:
    """Connect to the server at `url` and open a page. `cookie` is the browser's Cookie header."""
    async with websockets.connect(
        f"{url.replace('http', 'ws', 1)}/_stcore/stream",
        subprotocols=[websockets.Subprotocol("streamlit")],
        additional_headers={"Cookie": cookie} if cookie else None,
        open_timeout=_PATIENCE_SECONDS,
        ping_interval=None,
        max_size=None,
        proxy=None,
    ) as socket:
        visitor = Visitor(socket)
        await visitor.open(page, **query)
        yield visitor


def percentile(times: Sequence[float], share: float) -> float:
    """The time within which `share` of the runs finished."""
    return sorted(times)[max(round(share * len(times)) - 1, 0)]
