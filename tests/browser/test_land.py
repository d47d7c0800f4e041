from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from harness.driver import LAPTOP, PHONE, marks, settle


def chosen(page):
    query = dict(parse_qsl(urlsplit(page.url).query))
    return float(query["lat"]), float(query["lon"])


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE])
def test_a_click_moves_the_plot_to_the_pointer_and_lights_up_its_neighbours(visit, viewport):
    page = visit("land?k=9", viewport=viewport)
    assert marks(page, "rect") > 100
    assert marks(page) > 300
    symbols = page.locator("[data-testid=stVegaLiteChart] .mark-symbol.role-mark")
    las_vegas = centre(symbols.nth(-2).locator("path").nth(2))
    page.mouse.click(*las_vegas)
    page.wait_for_url("**lat=*")
    settle(page)
    assert chosen(page) == pytest.approx((36.17, -115.14), abs=0.06)
    assert centre(symbols.last.locator("path")) == pytest.approx(las_vegas, abs=4)
    assert marks(page, "rule") == 9
    expect(page.locator(".pf-takeaway")).to_contain_text("The 9 nearest known plots vote")


def test_the_arrow_keys_move_the_plot(visit):
    page = visit("land?lat=35.025&lon=-116.025")
    page.get_by_role("application").focus()
    for key in ("ArrowUp", "ArrowUp", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    page.wait_for_url("**lon=-116.525*")
    settle(page)
    assert chosen(page) == (35.125, -116.525)
    expect(page.get_by_role("application")).to_be_focused()


@pytest.mark.parametrize(
    ("part", "kind", "least"), [("truth", "rect", 1000), ("tune", "line", 2), ("survey", "symbol", 310)]
)
def test_the_other_parts_draw(visit, part, kind, least):
    assert marks(visit(f"land?part={part}"), kind) >= least
