"""Helpers for workshops: the app with its room switched on (on loopback only), and checks on the projector."""

import os
import re
import sys
import tempfile
from contextlib import contextmanager

from harness.driver import serve, settle


@contextmanager
def serve_room(**options):
    """Yields the server, with what it printed as `.code` and `.key`."""
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as terminal,
        serve([sys.executable, "-m", __name__], stdout=terminal, **options) as server,
    ):
        terminal.seek(0)
        printed = terminal.read()
        server.code, server.key = (re.search(rf"{name} +(\S+)", printed)[1] for name in ("Room code", "'s key"))
        yield server


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def headline(page):
    return page.locator("h1").inner_text().replace("\u2060", "").strip()


def assert_fits(page):
    """Nothing scrolls or lies under the question or the bar, and nothing was shrunk much to manage it."""
    faults = page.evaluate("""() => {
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
    }""")
    assert not faults, page.url


if __name__ == "__main__":
    from plainfit.command.main import main

    port = os.environ["STREAMLIT_SERVER_PORT"]
    os.environ["PLAINFIT_ROOM_URL"] = f"http://127.0.0.1:{port}"
    sys.argv[1:] = ["--room", "--port", port, "--server.address=127.0.0.1"]
    main()
