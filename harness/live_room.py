"""Helpers for workshops: the app with its room switched on (on loopback only), and checks on the projector."""

import re
import sys
import tempfile
from contextlib import contextmanager

from harness.driver import free_port, serve, settle

MISFITS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const top = (selector) => document.querySelector(selector).getBoundingClientRect().top;
    const floor = (each) => top(each.closest('[data-testid=stSidebar]') ? '.st-key-bar' : '.st-key-deck');
    const scrolling = all(`[data-testid=stAppViewContainer], [data-testid=stMain], [data-testid=stSidebarContent],
            :has(> .st-key-stage), .st-key-bar, .pf-table`)
        .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1);
    const cut = all(':is(.st-key-stage, [data-testid=stSidebar]) [data-testid=stElementContainer], svg.marks')
        .filter((each) => each.getBoundingClientRect().bottom > floor(each) + 1
            || each.getBoundingClientRect().right > innerWidth + 1);
    const width = (each) => each.getBoundingClientRect().width;
    const spilt = all('svg.marks')
        .filter((chart) => width(chart) > width(chart.closest('.stElementContainer')) + 4);
    const screen = Math.min(innerWidth / 1280, innerHeight / 720);
    const tiny = all('.st-key-stage, [data-testid=stSidebarUserContent] > div')
        .filter((part) => part.currentCSSZoom < 0.8 * screen);
    return [...scrolling, ...cut, ...spilt, ...tiny].map((each) => each.outerHTML.slice(0, 160));
}"""


@contextmanager
def serve_room(*flags, saved_in=None, port=None):
    """Yields the server, with what it printed as `.code` and `.key`. It saves its room in a folder of its own."""
    port = port or free_port()
    loopback = [f"--port={port}", f"--room-url=http://127.0.0.1:{port}", "--server.address=127.0.0.1"]
    command = [sys.executable, "-m", "plainfit", "--room", *loopback, *flags]
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile("w+", encoding="utf-8") as terminal,
        serve(command, stdout=terminal, port=port, env={"PLAINFIT_STATE_DIR": str(saved_in or folder)}) as server,
    ):
        terminal.seek(0)
        printed = terminal.read()
        server.code, server.key = (re.search(rf"{name} +(\S+)", printed)[1] for name in ("Room code", "'s key"))
        yield server


def present(page, key):
    """Give the presenter's key at the door."""
    page.get_by_text("I am the presenter").click()
    page.get_by_role("textbox", name="Presenter's key").fill(key)
    page.get_by_role("button", name="Present", exact=True).click()
    page.get_by_role("heading", name="Join the room").wait_for(state="detached")
    settle(page)
    return page


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def headline(page):
    return page.locator("h1").inner_text().replace("\u2060", "").strip()


def assert_fits(page):
    """Nothing scrolls or lies under the question or the bar, and nothing was shrunk much to manage it."""
    assert not page.evaluate(MISFITS), page.url
