import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle


@pytest.mark.parametrize(
    ("query", "dots"),
    [
        ("guess=fitted", 500),
        ("part=r2", 120),
        ("part=r2&rows=samples", 80),
        ("part=twins&sets=dino1", 568),
        ("part=cause&allow=sex,education,score", 20),
        ("part=beyond&degree=3", 500),
        ("part=mislead", 30),
        ("part=mislead&flaw=drift", 30),
    ],
)
def test_each_part_draws_its_marks_within_one_screen(visit, query, dots):
    page = visit(f"income?{query}")
    assert marks(page) >= dots
    assert marks(page, "line") >= 1
    heading, detail = (page.locator(f".st-key-{name}").bounding_box() for name in ("heading", "detail"))
    gaps = 2 * 16
    assert detail["y"] - heading["y"] - heading["height"] - gaps <= 470


def test_the_totals_are_drawn_to_scale(visit):
    page = visit("income?part=r2&data=textbook")
    bars = page.locator(".mark-rect.role-mark > *")
    average, line = (bar.bounding_box() for bar in bars.all())
    assert line["width"] / average["width"] == pytest.approx(0.42, abs=0.02)
    # A bar that is clipped away still has a size, but cannot be pointed at.
    bars.first.hover(timeout=5000)


def test_the_line_is_revealed_and_samples_are_stepped_through(visit):
    page = visit("income")
    assert marks(page, "line") == 1
    page.get_by_role("button", name="Let the machine fit a line").click()
    expect(page.get_by_text("$2,982 × height")).to_be_visible()
    settle(page)
    assert marks(page, "line") == 2

    page = visit("income?part=r2&rows=samples")
    assert marks(page) == 20 + 2 * 30
    page.get_by_role("button", name="Back to the start").click()
    expect(page.locator(".mark-symbol.role-mark > *")).to_have_count(20 + 2)


def test_a_minus_sign_never_wraps_away_from_its_amount(visit):
    amount = visit("income?part=beyond", viewport=PHONE).locator(".pf-takeaway").get_by_text("−$26,000", exact=True)
    assert amount.evaluate("words => words.getClientRects().length") == 1
