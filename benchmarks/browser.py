"""The land page in headless Chromium, against the same page written the usual way, with Streamlit's defaults.

Cold start runs from launching the server's process to the first drawn chart, in an open browser with an empty cache
that asks for the page as soon as the server answers. It is the median of three, taking turns with the peer.

Slider-to-paint runs, on the browser's own clock, from letting go of K to the frame after the chart's last change.
It is the median of eight drags. Chromium draws without a graphics card here, so both sides are slower than on a laptop.
"""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.figure import Figure, duration, race, skipped
from benchmarks.peers import serve_peer
from harness.driver import LAPTOP, find_chromium, launch, serve, settle

STARTS, DRAGS = 3, 8
# Streamlit draws a chart as SVG, or on a canvas if it has many marks, as the usual app's does.
_STOPWATCH = """
let waiting = false
function drawn() {
    if (waiting) return
    waiting = true
    requestAnimationFrame(() => { waiting = false; setTimeout(() => { window.painted = performance.now() }) })
}
addEventListener("pointerup", event => { window.released = event.timeStamp; window.painted = null }, true)
new MutationObserver(changes => {
    if (changes.some(change => change.target.closest?.("svg.marks")?.querySelector(".role-mark > *"))) drawn()
}).observe(document, {subtree: true, childList: true, attributes: true})
const fill = CanvasRenderingContext2D.prototype.fill
CanvasRenderingContext2D.prototype.fill = function (...how) { drawn(); return fill.apply(this, how) }
"""


def _drags(page: Page) -> list[float]:
    settle(page)
    slider = page.locator("[data-testid=stSidebar] [data-testid=stSlider]").first
    track, times = slider.bounding_box(), []
    for share in random.Random(0).sample([tenth / 10 for tenth in range(1, 10)], DRAGS):
        handle = slider.get_by_role("slider").locator("../..").bounding_box()
        height = handle["y"] + handle["height"] / 2
        page.mouse.move(handle["x"] + handle["width"] / 2, height)
        page.mouse.down()
        page.mouse.move(track["x"] + share * track["width"], height, steps=2)
        page.mouse.up()
        page.wait_for_function("() => window.painted")
        settle(page)
        times.append(page.evaluate("() => (window.painted - window.released) / 1000"))
    return times


def _visit(
    browser: Browser, start: Callable[[], AbstractContextManager[Any]], path: str, *, drag: bool
) -> tuple[float, list[float]]:
    """The seconds to the first chart, and those of each drag."""
    with browser.new_page(viewport=LAPTOP) as page:
        page.add_init_script(_STOPWATCH)
        started = time.perf_counter()
        with start() as server:
            page.goto(f"{server.url}/{path}", wait_until="commit")
            page.wait_for_function("() => window.painted", timeout=120_000)
            return time.perf_counter() - started, _drags(page) if drag else []


def measure() -> Iterator[Figure]:
    if not find_chromium():
        yield skipped("Cold start and slider-to-paint", "Chromium")
        return
    sites = ((serve, "land"), (partial(serve_peer, "usual_app", our_settings=False), ""))
    with launch() as browser:
        turns = [[_visit(browser, *site, drag=not turn) for site in sites] for turn in range(STARTS)]
    ours, theirs = (median(seconds for seconds, _ in visits) for visits in zip(*turns, strict=True))
    yield race("Cold start to the first chart on land, in a browser", ours, "Usual app", theirs, times=2)
    ours, theirs = (median(drags) for _, drags in turns[0])
    yield Figure(
        "Letting go of K to the new map painted",
        f"{duration(ours)} ({theirs / ours:.1f}×)",
        f"Usual app: {duration(theirs)}",
    )
