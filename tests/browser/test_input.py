"""What people really do to boxes and buttons."""

import pytest
from playwright.sync_api import expect

from harness.driver import settle


def type_in(page, label, words):
    page.get_by_role("textbox", name=label).fill(words)
    page.keyboard.press("Enter")
    settle(page)


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_click_marks_one_passage(visit, pause):
    page = visit("search?part=teach")
    page.get_by_role("button", name="Helpful", exact=True).nth(3).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause)
    settle(page)
    expect(page.get_by_text("Your 1 mark changed")).to_be_visible()


def test_a_refused_entry_leaves_no_result_until_it_is_mended(visit):
    page = visit("fees?part=quote")
    quote = page.get_by_text("It quotes")
    for typed, cause in (("lots", "is not one number"), ("-40", "is not a whole number from 0")):
        type_in(page, "Documents", typed)
        expect(page.get_by_text(cause)).to_be_visible()
        expect(quote).to_be_hidden()
        expect(page.get_by_role("textbox", name="Documents")).to_have_value(typed)
    type_in(page, "Documents", "2.5k")
    expect(quote).to_be_visible()
    assert "documents=2500" in page.url


def test_a_paste_that_is_too_long_is_refused_aloud(visit):
    page = visit("rules")
    type_in(page, "Type a series", "1 2 3 " * 50)
    expect(page.get_by_text("That is 300 characters")).to_be_visible()
    expect(page.get_by_text("Next comes")).to_be_hidden()


def test_a_huge_matter_is_quoted_and_flagged(visit):
    page = visit("fees?part=quote")
    type_in(page, "Documents", "150000")
    expect(page.get_by_text("Extrapolation: do not rely on this.")).to_be_visible()
    expect(page.locator(".pf-good")).to_have_count(0)


def press(page, *labels):
    for label in labels:
        page.get_by_text(label, exact=True).click()
        settle(page)


def test_a_model_that_memorised_gets_no_green_tick(visit):
    page = visit("fees?part=exams")
    press(page, "Let it memorise", "Quote")
    expect(page.get_by_text("do not rely on this")).to_be_visible()
    expect(page.locator(".pf-good")).to_have_count(0)


def test_a_stunt_stays_in_its_part_and_the_visitors_own_choice_does_not(visit):
    page = visit("income?part=r2&size=1000")
    press(page, "Textbook", "R² of 1")
    expect(page.get_by_text("On the 2 people")).to_be_visible()
    press(page, "Misleading data")
    expect(page.get_by_text("Trained on 1,000 graduates")).to_be_visible()
