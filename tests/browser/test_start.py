from playwright.sync_api import expect

from harness.driver import LAPTOP, PHONE, marks, settle


def test_playing_adds_examples_and_asking_keeps_them(visit):
    page = visit()
    assert (marks(page), marks(page, "line")) == (8 + 1, 1)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("output", has_text="examples")).to_have_text("60 examples")
    prediction = page.locator(".pf-card", has_text="Its prediction")
    before = prediction.inner_text()
    page.get_by_role("slider", name="Ask it about a flat of").press("ArrowRight")
    page.wait_for_url("**area=85")
    settle(page)
    assert marks(page) == 60 + 1
    assert prediction.inner_text() != before


def test_the_ways_in_are_on_the_first_screen_and_a_whole_card_is_a_link(visit):
    page = visit()
    card = page.locator(".st-key-way-your_data").bounding_box()
    assert card["y"] + card["height"] <= LAPTOP["height"]
    page.mouse.click(card["x"] + card["width"] - 15, card["y"] + card["height"] - 10)
    page.wait_for_url("**/your-data")


def test_the_map_fits_a_phone(visit):
    page = visit("?part=map", viewport=PHONE)
    edges = page.locator(".pf-place").evaluate_all("all => all.map(place => place.getBoundingClientRect().right)")
    assert len(edges) == 12
    assert max(edges) <= PHONE["width"]
