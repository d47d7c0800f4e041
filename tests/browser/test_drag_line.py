from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, STREAMLIT, serve
from plainfit import ROOT


@pytest.fixture(scope="module")
def url(browser):
    with serve((*STREAMLIT, str(Path(__file__).with_name("drag_line_app.py"))), env={"PYTHONPATH": str(ROOT)}) as app:
        yield app.url


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_squares_follow_the_mouse_and_python_hears_on_release(visit, url):
    page = visit(url=url)
    total = page.locator(".board output")
    expect(total).to_have_text("295,000")
    x, y = centre(page.get_by_role("slider", name="Right end"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, 0, steps=3)
    expect(total).to_have_text("225,000")  # misses of 100, 150, 250, 200 and 300
    boxes = [square.bounding_box() for square in page.locator("svg .square").all()]
    assert [box["width"] for box in boxes] == pytest.approx([box["height"] for box in boxes], abs=0.01)
    assert len(boxes) == 5
    expect(page.get_by_text("Heights 400 and 400")).to_be_visible()
    page.mouse.up()
    expect(page.get_by_text("Heights 400 and 1000")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    expect(total).to_have_text("295,000")


def test_arrow_keys_move_a_handle_and_go_no_further(visit, url):
    page = visit(url=url)
    page.evaluate("window.heard = []; document.addEventListener('keydown', event => heard.push(event.key))")
    handle = page.get_by_role("slider", name="Left end")
    for key in ("ArrowDown", "ArrowLeft", "PageDown", "a"):
        handle.press(key)
    expect(page.get_by_text("Heights 340 and 400")).to_be_visible()
    expect(handle).to_be_focused()
    assert page.evaluate("heard") == ["a"]


def test_a_finger_slides_the_whole_line_on_a_phone(visit, url):
    page = visit(url=url, viewport=PHONE, has_touch=True, is_mobile=True)
    x, y = centre(page.locator(".grip"))
    touch = page.context.new_cdp_session(page)
    for kind, heights in (("touchStart", [y]), ("touchMove", [y + 60]), ("touchMove", [y + 250]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": at} for at in heights]})
    expect(page.get_by_text("Heights 0 and 0")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
