"""A short run in the engines of Safari and Firefox. Everything waits for a state, and nothing for a time."""

import os
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from harness import other_browsers, uploads
from harness.driver import run_async
from harness.live_room import MISFITS, serve_room
from harness.visitor import new_cookie, visit
from plainfit.workshop import reading

STEPS = reading.ready_made("60").steps
POLL, VALLEY, MAP = (next(step for step in STEPS if step.page == page) for page in ("start", "ball", "land"))
ENTER = "\ue007"


@pytest.fixture(scope="module", params=other_browsers.PROGRAMS)
def window(request):
    """In a room of its own, which it has joined."""
    if not other_browsers.is_installed(request.param):
        reason = f"{' or '.join(other_browsers.PROGRAMS[request.param])} was not found on PATH"
        (pytest.fail if os.environ.get("PLAINFIT_REQUIRE_BROWSER") else pytest.skip)(reason)
    with serve_room() as room, other_browsers.launch(request.param) as window:
        window.room = room
        window.open(f"{room.url}/workshop?room={room.code}")
        yield window


def open_page(window, address, size=(1280, 900)):
    window.resize(*size)
    window.open(f"{window.room.url}/{address}")


def drag_by(window, pixels):
    """Returns how far the line's last handle has gone once Python has answered."""
    left, top, width, height = window.box(".handle[role=slider]", 1)
    x, y = left + width / 2, top + height / 2
    window.stroke((x, y), (x, y + pixels / 2), (x, y + pixels))
    window.wait_for("location.search.includes('slope=')")
    window.settle()
    return window.box(".handle[role=slider]", 1)[1] - top


def tap_map(window):
    """Returns how far the chosen plot's mark is from the tap, in each direction."""
    left, top, width, height = window.box("[role=application]")
    window.stroke(tap := (left + 0.7 * width, top + 0.3 * height))
    window.wait_for("location.search.includes('lat=')")
    window.settle()
    marks = "[data-testid=stVegaLiteChart] .mark-symbol.role-mark path"
    left, top, width, height = window.box(marks, window.evaluate("all(arguments[0]).length", marks) - 1)
    return left + width / 2 - tap[0], top + height / 2 - tap[1]


def test_vote(window):
    async def presenter_sees_the_vote():
        url = window.room.url
        async with visit(url, "workshop", cookie=new_cookie(url), order=60, step=POLL.number) as presenter:
            await presenter.click("present", key=window.room.key)
            window.wait_for_words("Tap one")
            window.click(f".st-key-vote-{POLL.number}-1 button")
            window.wait_for_words("Your vote is in: B")
            while "1 vote, 100%" not in presenter.run.markup:
                await presenter.next_run()
            return re.findall(r"(\d+) votes?,", presenter.run.markup)

    open_page(window, "workshop", (520, 844))
    assert run_async(presenter_sees_the_vote()) == ["0", "1", "0"]


def test_upload(window, tmp_path):
    name, contents = uploads.spreadsheet(1, 200)
    (tmp_path / name).write_bytes(contents)
    open_page(window, "your-data")
    window.type("input[type=file]", str(tmp_path / name))
    window.wait_for("all('svg.marks').some((chart) => chart.textContent.includes(arguments[0]))", uploads.tag(1))


def test_drag_a_line(window):
    open_page(window, "ball?part=valley")
    assert drag_by(window, -50) == pytest.approx(-50, abs=4)


def test_draw(window):
    open_page(window, "handwriting?part=draw")
    for stroke in ([(0.2, 0.2), (0.5, 0.2), (0.8, 0.2)], [(0.5, 0.2), (0.5, 0.5), (0.5, 0.85)]):
        left, top, width, height = window.box(".paper")
        window.stroke(*((left + x * width, top + y * height) for x, y in stroke))
    window.wait_for_words("It reads T,")


def test_tap_the_map(window):
    open_page(window, "land")
    assert tap_map(window) == pytest.approx((0, 0), abs=5)


def test_the_projector_at_1920_by_1080(window):
    open_page(window, "workshop", (1920, 1080))
    window.click(".st-key-claim button")
    window.type("input[type=password]", window.room.key + ENTER)
    window.wait_for_words("Speaker notes")

    open_page(window, f"workshop?order=60&step={VALLEY.number}", (1920, 1080))
    window.wait_for(f"({MISFITS})().length === 0")
    assert drag_by(window, -100) == pytest.approx(-100, abs=6)
    open_page(window, f"workshop?order=60&step={MAP.number}", (1920, 1080))
    window.wait_for(f"({MISFITS})().length === 0")
    assert tap_map(window) == pytest.approx((0, 0), abs=7)
    assert dict(parse_qsl(urlsplit(window.evaluate("location.href")).query))["step"] == str(MAP.number)
