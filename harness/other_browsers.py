"""Drive the system's own Firefox and WebKit, which Playwright cannot. Both take WebDriver's commands."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import requests

from harness.driver import IDLE, free_port

PROGRAMS = {"firefox": ("firefox-esr",), "webkit": ("WebKitWebDriver", "Xvfb")}
_PATIENCE_SECONDS = 90
# Marionette's name for each command, and its path over HTTP.
_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "ElementSendKeys": "element/{id}/value",
}
# Finds elements inside components' shadow roots too.
_ALL = """const all = (selector, root = document) => [...root.querySelectorAll(selector),
    ...[...root.querySelectorAll('*')].flatMap((each) => each.shadowRoot ? all(selector, each.shadowRoot) : [])];"""


def is_installed(name):
    return all(map(shutil.which, PROGRAMS[name]))


def until(condition, what):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Never happened: {what}"
        time.sleep(0.1)
    return found


class Window:
    def __init__(self, command):
        self.command = command

    def evaluate(self, expression, *arguments):
        return self.command("ExecuteScript", script=f"{_ALL} return {expression};", args=list(arguments))

    def wait_for(self, expression, *arguments):
        return until(lambda: self.evaluate(expression, *arguments), f"{expression} {arguments}")

    def wait_for_words(self, words):
        self.wait_for("document.body.innerText.includes(arguments[0])", words)

    def settle(self):
        for _ in range(2):  # a run that is about to start still looks idle the first time
            time.sleep(0.25)
            self.wait_for(f"!!({IDLE})()")
        assert not self.evaluate("all('[data-testid=stException]').length")

    def open(self, url):
        self.command("Navigate", url=url)
        self.settle()

    def resize(self, width, height):
        """The size of the page, without the window's own bars."""
        asked = [width, height]

        def fits():
            self.command("SetWindowRect", width=asked[0], height=asked[1])
            time.sleep(0.3)
            got = self.evaluate("[innerWidth, innerHeight]")
            asked[:] = asked[0] + width - got[0], asked[1] + height - got[1]
            return got == [width, height]

        until(fits, f"a page of {width}×{height}")

    def box(self, selector, place=0):
        """Left, top, width and height on the screen, once it is in view and has stopped moving."""
        self.wait_for("all(arguments[0]).length > arguments[1]", selector, place)
        measure = """((each) => (each.scrollIntoView({block: 'nearest'}), each.getBoundingClientRect()))
            (all(arguments[0])[arguments[1]]).toJSON()"""
        seen = []
        until(lambda: seen.append(self.evaluate(measure, selector, place)) or seen[-3:] == seen[-1:] * 3, selector)
        return [seen[-1][name] for name in ("left", "top", "width", "height")]

    def stroke(self, *points):
        """Press at the first point, and let go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 20} for x, y in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
        self.command("PerformActions", actions=[mouse])
        self.settle()

    def click(self, selector, place=0):
        left, top, width, height = self.box(selector, place)
        self.stroke((left + width / 2, top + height / 2))

    def type(self, selector, keys):
        """Into a box, or a file's path into a drop zone."""
        (element,) = self.wait_for("all(arguments[0])[0] ?? null", selector).values()
        self.command("ElementSendKeys", id=element, text=keys)


@contextmanager
def launch(name):
    with ExitStack() as running:
        home = running.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        yield Window({"firefox": _firefox, "webkit": _webkit}[name](running, home))


def _start(running, command, home, *, stdout=subprocess.DEVNULL, **env):
    plain = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    process = psutil.Popen(command, env=plain | {"HOME": home, **env}, stdout=stdout, stderr=subprocess.DEVNULL)

    @running.callback
    def stop():
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.communicate()

    return process


def _connect(port):
    def attempt():
        with suppress(OSError):
            return socket.create_connection(("127.0.0.1", port), _PATIENCE_SECONDS)

    return until(attempt, "the browser's start")


def _firefox(running, home):
    """Debian has no geckodriver, so this speaks Firefox's own Marionette: a length, a colon and JSON."""
    port = free_port()
    settings = {"marionette.port": port, "network.dns.disabled": True}  # it can look up no outside host
    Path(home, "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items()))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home]
    _start(running, command, home, MOZ_HEADLESS_WIDTH="2200", MOZ_HEADLESS_HEIGHT="1400")
    stream = running.enter_context(running.enter_context(_connect(port)).makefile("rwb"))

    def receive():
        length = b""
        while (digit := stream.read(1)).isdigit():
            length += digit
        return json.loads(stream.read(int(length)))

    def send(name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        stream.write(b"%d:%s" % (len(message), message))
        stream.flush()
        *_, error, result = receive()
        assert not error, error
        return (result or {}).get("value")

    receive()  # its greeting
    send("NewSession")
    return send


def _webkit(running, home):
    screen = _start(running, ["Xvfb", "-displayfd", "1", "-screen", "0", "2200x1400x24"], home, stdout=subprocess.PIPE)
    display, port = f":{int(screen.stdout.readline())}", free_port()
    _start(running, ["WebKitWebDriver", f"--port={port}"], home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
    _connect(port).close()
    http = running.enter_context(requests.Session())
    http.trust_env = False  # no proxy

    def post(path, parameters):
        reply = http.post(f"http://127.0.0.1:{port}/session{path}", json=parameters, timeout=_PATIENCE_SECONDS)
        assert reply.ok, reply.text
        return reply.json()["value"]

    session = post("", {"capabilities": {}})["sessionId"]
    return lambda name, **parameters: post(f"/{session}/{_PATHS[name].format(**parameters)}", parameters)
