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

import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from harness import widgets

_SIDEBAR = 1
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Element:
    kind: str
    proto: Any
    in_sidebar: bool
    fragment_id: str

    @property
    def key(self) -> str:
        return self.proto.id.split("-", 2)[-1]


@dataclass
class Run:
    """What one run of the script sent to the browser. Times are on the clock of `time.perf_counter`."""

    started: float
    finished: float = 0.0
    size: int = 0  # in bytes
    elements: list[Element] = field(default_factory=list)
    showed_progress: bool = False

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

    def controls(self) -> list[Element]:
        """Every slider, choice, toggle and number box that can be changed."""
        return [each for each in self.elements if widgets.changeable(each.kind, each.proto)]

    def widget(self, key: str) -> Element:
        for element in self.elements:
            if getattr(element.proto, "id", "").endswith(f"-{key}"):
                return element
        raise LookupError(f"No widget has the key {key!r}.")


class Visitor:
    """One browser tab. `run` is the last run that it saw finish."""

    run: Run

    def __init__(self, socket: websockets.ClientConnection, url: str) -> None:
        self._socket, self._url = socket, url
        self._page = self._page_hash = self._session = self.query = ""
        self._tried: dict[str, list[Any]] = {}

    async def open(self, page: str, **query: object) -> Run:
        self._page, self._page_hash, self.query = page, "", urlencode(query)
        self._tried.clear()
        return await self.send()

    async def move(self, control: Element, chance: random.Random) -> Run:
        """Give a control a random value that this visitor has not tried, or failing that not the one it has."""
        proto = control.proto
        tried = self._tried.setdefault(proto.id, [widgets.default(control.kind, proto)])
        tried.append(value := widgets.fresh(control.kind, proto, tried, chance))
        return await self.send(widgets.state(control.kind, proto, value), fragment_id=control.fragment_id)

    async def upload(self, name: str, contents: bytes) -> Run:
        """Drop a file on the page's first drop zone. The run is timed from when the file starts to be sent."""
        started, message = time.perf_counter(), BackMsg()
        message.file_urls_request.file_names.append(name)
        await self._socket.send(message.SerializeToString())
        (urls,) = (await self._reply("file_urls_response")).file_urls
        await asyncio.to_thread(_put, self._url, urls.upload_url, name, contents)
        state = WidgetState(id=self.run.of_kind("file_uploader")[0].proto.id)
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(contents), file_id=urls.file_id, file_urls=urls)
        run = await self.send(state)
        run.started = started
        return run

    async def download(self, button: Element) -> str:
        """Have the server make a download button's file. Returns its address."""
        message = BackMsg()
        message.backend_operation_request.session_id = self._session
        message.backend_operation_request.deferred_file.file_id = button.proto.deferred_file_id
        await self._socket.send(message.SerializeToString())
        return self._url + (await self._reply("backend_operation_response")).deferred_file.url

    async def _reply(self, kind: str) -> Any:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (reply := ForwardMsg.FromString(await self._socket.recv(decode=False))).HasField(kind):
                pass
        return getattr(reply, kind)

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
        request.page_name, request.query_string, request.fragment_id = self._page, self.query, fragment_id
        request.page_script_hash = self._page_hash  # without it, the server takes each run for a change of page
        request.widget_states.widgets.extend(states)
        started = time.perf_counter()
        await self._socket.send(message.SerializeToString())
        return await self.next_run(started)

    async def next_run(self, started: float | None = None, *, patience: float = _PATIENCE_SECONDS) -> Run:
        """Wait for a run to finish, whether or not this visitor asked for it."""
        run = Run(started or time.perf_counter())
        try:
            async with asyncio.timeout(patience):
                while not run.finished:
                    self._take(await self._socket.recv(decode=False), run)
        except TimeoutError:
            raise TimeoutError(f"{self._page}?{self.query} did not finish in {patience:g} s.") from None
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
                self._session = reply.new_session.initialize.session_id
            case "navigation":
                self._page_hash = reply.navigation.page_script_hash
            case "page_info_changed":
                self.query = reply.page_info_changed.query_string
            case "page_not_found":
                raise RuntimeError(f"There is no page {self._page!r}.")
            case "delta" if kind := reply.delta.new_element.WhichOneof("type"):
                if kind == "exception":
                    raise RuntimeError(f"{self._page}?{self.query} raised an exception.")
                run.showed_progress |= kind in ("progress", "spinner")
                in_sidebar = reply.metadata.delta_path[0] == _SIDEBAR
                proto = getattr(reply.delta.new_element, kind)
                run.elements.append(Element(kind, proto, in_sidebar, reply.delta.fragment_id))
            case "script_finished" if reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                run.finished = time.perf_counter()


def _put(server: str, path: str, name: str, contents: bytes) -> None:
    with requests.Session() as http:
        http.trust_env = False  # no proxy
        token = http.get(f"{server}/_stcore/health", timeout=_PATIENCE_SECONDS).cookies["_streamlit_xsrf"]
        files, headers = {"file": (name, contents)}, {"X-Xsrftoken": token}
        http.put(server + path, files=files, headers=headers, timeout=_PATIENCE_SECONDS).raise_for_status()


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
        visitor = Visitor(socket, url)
        await visitor.open(page, **query)
        yield visitor


def new_cookie(url: str) -> str:
    """The Cookie header of a browser that has not been here before."""
    with requests.Session() as http:
        http.trust_env = False  # no proxy
        cookies = http.get(url, headers={"Accept": "text/html"}, timeout=_PATIENCE_SECONDS).cookies
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


def percentile(times: Sequence[float], share: float) -> float:
    """The time within which `share` of the runs finished."""
    return sorted(times)[max(round(share * len(times)) - 1, 0)]
