import pytest
from playwright.sync_api import expect

from harness.driver import marks, settle


def test_marking_a_result_lifts_it_for_that_visitor_only(visit):
    page = visit("search?part=teach")
    page.get_by_role("button", name="Helpful", exact=True).nth(3).click()
    expect(page.locator(".pf-found").first).to_contain_text("Inheritances")
    expect(visit("search?part=teach").locator(".pf-found").first).not_to_contain_text("Inheritances")


def test_the_charts_are_drawn(visit):
    assert marks(visit("search?part=words"), "rect") == 10
    assert marks(visit("search?part=score"), "rect") == 6
    assert marks(visit("search?part=why"), "symbol") > 157


def test_loaded_passages_outlast_a_look_at_another_part_until_they_are_forgotten(visit):
    page = visit("search?part=own")
    rows = (
        b"Heading,Text\nRent,Rent is due each month.\nRoof,The landlord repairs the roof.\nPets,No dogs are allowed.\n"
    )
    page.locator("input[type=file]").set_input_files({"name": "lease.csv", "mimeType": "text/csv", "buffer": rows})
    loaded = page.get_by_text("Searching 3 passages from lease.csv")
    expect(loaded).to_be_visible()
    for part in ("Three searches", "Your passages"):
        page.get_by_text(part, exact=True).click()
        settle(page)
    expect(loaded).to_be_visible()
    page.get_by_role("button", name="Forget this file").click()
    expect(loaded).to_be_hidden()


def test_every_match_can_be_reached(visit):
    page = visit("search?query=debtor")
    boolean = page.get_by_test_id("stColumn").first
    expect(boolean).to_contain_text("64 matches")
    boolean.get_by_text("61 more").click()
    expect(boolean).to_contain_text("13. ")
    boolean.get_by_role("button", name="7").click()
    expect(boolean).to_contain_text("64. ")


@pytest.mark.parametrize("part", ["Three searches", "Your passages"])
def test_typed_queries_outlast_a_look_at_another_part(visit, part):
    page = visit("search")
    page.get_by_text(part, exact=True).click()
    settle(page)
    boxes = page.get_by_test_id("stTextInput").get_by_role("textbox")
    boxes.first.fill("lease AND rent")
    boxes.last.fill("is my 401k safe")  # and no Enter
    for each in ("Related words", part):
        page.get_by_text(each, exact=True).click()
        settle(page)
    assert [box.input_value() for box in boxes.all()] == ["lease AND rent", "is my 401k safe"]
    assert ("401k" in page.url) == (part == "Three searches")
