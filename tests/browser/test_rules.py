from playwright.sync_api import expect

from harness.driver import marks, settle


def test_a_typed_series_is_drawn_with_its_next_numbers(visit):
    page = visit("rules")
    page.get_by_label("Type a series of numbers").fill("1 4 9 16")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Next comes 25")).to_be_visible()
    settle(page)
    assert marks(page) == 4 + 3
    assert marks(page, "line") >= 2


def test_the_learning_curve_is_drawn_against_both_rules(visit):
    page = visit("rules?part=examples")
    assert (marks(page, "line"), marks(page, "rule"), marks(page)) == (1, 2, 1)
