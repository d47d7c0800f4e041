from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle


def test_the_bias_lesson_leads_to_a_check_of_compas(visit):
    page = visit("bias?part=fair")
    page.get_by_role("link", name="as with COMPAS").click()
    expect(page.locator(".pf-takeaway")).to_contain_text("44.8%")
    settle(page)
    assert marks(page) >= 400
    page.get_by_role("slider", name="Flag a score of at least").press("ArrowRight")
    expect(page.locator(".pf-takeaway")).to_contain_text("34.3%")
    page.reload()
    expect(page.locator(".pf-takeaway")).to_contain_text("34.3%")


def test_the_steps_of_a_gap_fit_a_phone(visit):
    page = visit("your-data?sample=pay", viewport=PHONE)
    assert marks(page) == marks(page, "text") == 4
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
