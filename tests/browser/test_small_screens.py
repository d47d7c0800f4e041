"""Lessons on a phone, a phone on its side, and a tablet."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, settle

SIDEWAYS, TABLET = {"width": 844, "height": 390}, {"width": 820, "height": 1180}
TOUCH = {"has_touch": True, "is_mobile": True}
TABS = ".st-key-heading [role=radio]"
# Whether the element itself is what shows at its top and at its foot, and not a sheet, a bar or nothing.
UNCOVERED = """each => {
    const { left, top, width, height } = each.getBoundingClientRect();
    const home = each.closest('.stElementContainer').parentElement;
    return [0.1, 0.9].every(share => home.contains(document.elementFromPoint(left + width / 2, top + share * height)));
}"""
CUT_OFF = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"


def expect_in_sight(page, locator):
    page.wait_for_function(UNCOVERED, arg=locator.element_handle(), timeout=10_000)


def open_sheet(page):
    page.get_by_test_id("stExpandSidebarButton").tap()
    expect(page.get_by_test_id("stSlider").first).to_be_in_viewport()
    settle(page)


@pytest.mark.parametrize(
    ("address", "label"), [("ball?part=learn", "New drops"), ("ball?part=tower", "Watch it learn")]
)
def test_next_lands_at_the_top_with_the_keyboard_on_the_new_part(visit, address, label):
    page = visit(address, viewport=PHONE)
    page.locator(".st-key-detail :is(button, a)", has_text="Next:").press("Enter")
    expect(page.locator(TABS, has_text=label)).to_be_focused()
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
    expect(page.locator(TABS, has_text=label)).to_be_focused()
    expect_in_sight(page, page.locator("svg.marks").first)


def test_with_the_sheet_open_a_tap_lands_on_las_vegas(visit):
    page = visit("land", viewport=PHONE, **TOUCH)
    open_sheet(page)
    expect_in_sight(page, page.locator("svg.marks"))
    town = page.locator(".mark-symbol.role-mark").nth(-2).locator("path").nth(2).bounding_box()
    page.touchscreen.tap(town["x"] + town["width"] / 2, town["y"] + town["height"] / 2)
    page.wait_for_url("**lat=*")
    query = dict(parse_qsl(urlsplit(page.url).query))
    assert (float(query["lat"]), float(query["lon"])) == pytest.approx((36.17, -115.14), abs=0.06)
    expect(page.get_by_test_id("stSlider").first).to_be_in_viewport()


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_slider_its_picture_and_play_are_in_sight_together(visit, viewport):
    page = visit("fees", viewport=viewport, **TOUCH)
    if viewport is PHONE:
        open_sheet(page)
    play = page.get_by_role("button", name="Play", exact=True).bounding_box()
    page.touchscreen.tap(play["x"] + 20, play["y"] + 20)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect_in_sight(page, page.locator("svg.marks").first)
    expect_in_sight(page, page.get_by_test_id("stSlider").first)


def test_a_picture_stays_in_sight_above_the_slider_that_has_wrapped_under_it(visit):
    page = visit("start", viewport={"width": 375, "height": 667}, **TOUCH)
    page.get_by_test_id("stSlider").evaluate("slider => slider.scrollIntoView({ block: 'end' })")
    expect_in_sight(page, page.get_by_test_id("stSlider"))
    expect_in_sight(page, page.locator("svg.marks"))


def test_a_suggestion_far_below_the_picture_brings_it_back(visit):
    page = visit("fees?part=exams", viewport=PHONE, **TOUCH)
    page.get_by_role("button", name="Let it memorise").evaluate("button => button.scrollIntoView()")
    page.get_by_role("button", name="Let it memorise").tap()
    page.wait_for_url("**degree=9*")
    settle(page)
    expect_in_sight(page, page.locator("svg.marks"))


@pytest.mark.parametrize("address", ["fees", "income?part=twins", "rules?part=landlord&cases=4&own=true"])
def test_no_chart_is_a_sliver_and_no_table_is_cut_off(visit, address):
    page = visit(address)
    for viewport in (TABLET, SIDEWAYS, {"width": 1024, "height": 768}, PHONE):
        page.set_viewport_size(viewport)
        settle(page)
        assert all(chart.bounding_box()["width"] >= 280 for chart in page.locator("svg.marks").all()), viewport
        assert page.locator(".pf-table, [data-testid=stMain]").evaluate_all(CUT_OFF) == 0, viewport
