"""axe-core on every part of every page, and use by keyboard and on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.driver import PHONE, settle
from plainfit import catalogue
from plainfit.workshop import reading

SCHEMES = pytest.mark.parametrize("scheme", ["light", "dark"])
PARTS = ".st-key-heading [role=radio]"

# Every widget that can be operated, including those that components draw inside a shadow root.
WATCH_WIDGETS = """() => {
    const operable = 'button:enabled, input:enabled, textarea, a[href], summary, [role=slider], [role=application]';
    const holds = root => [...root.querySelectorAll('*')].some(each =>
        each.shadowRoot ? holds(each.shadowRoot) : each.matches(operable) && each.checkVisibility());
    window.unreached = new Set([...document.querySelectorAll('[data-testid=stElementContainer]')].filter(holds));
    document.addEventListener('focusin', ({ target }) =>
        unreached.delete(target.closest('[data-testid=stElementContainer]')));
    return unreached.size;
}"""
MOST_TABS = 200
# The one exclusion, on phones only: Streamlit's list of pages puts a <div> between its <ul> and each <li>.
STREAMLITS_OWN = {"list", "listitem"}, "[data-testid=stSidebarNavItems]"


def serious(page, within=None):
    violations = Axe().run(page, within).response["violations"]
    grave = (each for each in violations if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"][:150]) for each in grave for node in each["nodes"]]


def out_of_reach(page):
    assert page.evaluate(WATCH_WIDGETS) > 0
    for _ in range(MOST_TABS):
        page.keyboard.press("Tab")
        if not page.evaluate("unreached.size"):
            break
    return page.evaluate("[...unreached].map(widget => widget.innerText || widget.className)")


def test_axe_notices_a_planted_fault(visit):
    page = visit()
    page.locator(".pf-prose p").first.evaluate("words => words.style.color = '#ddd'")
    assert {rule for rule, _ in serious(page)} == {"color-contrast"}


@SCHEMES
@pytest.mark.parametrize("address", [entry.address for entry in catalogue.PATH])
def test_every_part_passes_axe_and_the_tab_key_reaches_every_widget(visit, address, scheme):
    page = visit(address.removeprefix(catalogue.START.address), color_scheme=scheme)
    for place, part in enumerate(catalogue.lesson(address).parts):
        page.locator(PARTS).nth(place).press("Enter")
        expect(page.locator(PARTS).nth(place)).to_be_checked()
        settle(page)
        assert not serious(page), part
        assert not out_of_reach(page), part


@SCHEMES
def test_the_workshop_has_no_serious_violation(visit, scheme):
    first_of_kind = {step.page: step.number for step in reversed(reading.ready_made("30").steps)}
    page = visit("workshop", color_scheme=scheme)
    home, found = page.url, {}
    for query in ["", "view=notes", *(f"order=30&step={number}&shown=true" for number in first_of_kind.values())]:
        page.goto(f"{home}?{query}")
        settle(page)
        if faults := serious(page):
            found[query] = faults
    assert not found


def test_a_phone_names_the_sliders_and_keeps_the_picture_in_view_while_they_move(visit):
    page = visit("land", viewport=PHONE)
    opener, slider = page.get_by_test_id("stExpandSidebarButton"), page.get_by_role("slider").first
    assert "Sliders" in opener.evaluate("button => getComputedStyle(button, '::after').content")
    opener.click()
    expect(page.get_by_test_id("stSlider").first).to_be_in_viewport()
    picture, sheet = page.locator("svg.marks").bounding_box(), page.get_by_test_id("stSidebar").bounding_box()
    assert picture["y"] + picture["height"] / 2 < sheet["y"]
    slider.press("ArrowRight")
    page.wait_for_url("**/land?k=6")
    settle(page)
    page.wait_for_function("document.getAnimations().every(each => each.playState !== 'running')")  # labels fade in
    rules, widget = STREAMLITS_OWN
    assert not serious(page, {"exclude": [widget]})
    assert {rule for rule, _ in serious(page, widget)} <= rules
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    expect(opener).to_be_visible()
