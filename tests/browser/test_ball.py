import re

import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle


def test_the_marker_slides_down_the_valley_during_a_drag_and_the_link_keeps_the_slope(visit):
    page = visit("ball?part=valley")
    marker = page.locator("[data-testid=stVegaLiteChart] .mark-symbol.role-mark > *")
    before = marker.bounding_box()
    page.get_by_role("slider", name="Steepness of your line").hover()
    page.mouse.down()
    handle = page.get_by_role("slider", name="Steepness of your line").bounding_box()
    page.mouse.move(handle["x"] + 24, handle["y"] - 50, steps=4)
    page.wait_for_function(
        "(y) => document.querySelector('.mark-symbol.role-mark > *').getBoundingClientRect().y > y + 20",
        arg=before["y"],
    )
    during = marker.bounding_box()
    assert during["x"] > before["x"]
    assert "slope" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"slope=0\.5"))
    page.reload()
    settle(page)
    assert marker.bounding_box() == pytest.approx(during, abs=1)


def test_the_keyboard_turns_the_line_and_the_browser_agrees_with_python_on_the_total(visit):
    page = visit("ball?part=line&own=100+50%0A200+110&slope=0.48", viewport=PHONE)
    handle = page.get_by_role("slider", name="Steepness of your line")
    for rule in ("0.49 × drop", "0.50 × drop"):
        handle.press("ArrowUp")
        expect(page.get_by_text(rule)).to_be_visible()
        expect(handle).to_be_focused()
    expect(page.locator(".board output")).to_have_text("100")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_each_drop_leaves_a_dot(visit):
    page = visit("ball")
    assert marks(page) == 8 + 8 + 1  # where it was let go, where it bounced to, and the ball
    page.get_by_role("button", name="Back to the start").click()
    expect(page.locator(".mark-symbol.role-mark > *")).to_have_count(2)


def test_the_machine_walks_to_the_bottom(visit):
    page = visit("ball?part=learn")
    page.get_by_role("slider", name="Position").press("End")
    expect(page.locator(".pf-learned b")).to_have_text("0.56")
