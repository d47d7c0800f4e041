from playwright.sync_api import expect

from harness.driver import marks, settle


def test_marking_a_result_lifts_it_for_that_visitor_only(visit):
    page = visit("search?part=teach")
    page.get_by_role("button", name="Helpful", exact=True).last.click()
    expect(page.locator(".pf-found").first).to_contain_text("Jobs and licences")
    expect(visit("search?part=teach").locator(".pf-found").first).not_to_contain_text("Jobs and licences")


def test_the_charts_are_drawn(visit):
    assert marks(visit("search?part=words"), "rect") == 10
    assert marks(visit("search?part=score"), "rect") == 4


def test_loaded_passages_outlast_a_look_at_another_part_until_they_are_forgotten(visit):
    page = visit("search?part=own")
    rows = (
        b"Heading,Text\nRent,Rent is due each month.\nRoof,The landlord repairs the roof.\nPets,No dogs are allowed.\n"
    )
    page.locator("input[type=file]").set_input_files({"name": "lease.csv", "mimeType": "text/csv", "buffer": rows})
    loaded = page.get_by_text("Searching 3 passages from lease.csv")
    expect(loaded).to_be_visible()
    for part in ("Two searches", "Your passages"):
        page.get_by_text(part, exact=True).click()
        settle(page)
    expect(loaded).to_be_visible()
    page.get_by_role("button", name="Forget this file").click()
    expect(loaded).to_be_hidden()
