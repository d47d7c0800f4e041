import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle

SHAPES = """() => [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].map(chart =>
    [...chart.querySelectorAll('.role-mark > *')].map(mark => mark.outerHTML).join())"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_playing_moves_all_three_charts_to_the_exact_line_without_the_server(visit):
    page = visit("fees")
    assert marks(page, "symbol") > 40
    assert marks(page, "rule") == 41
    opening = page.evaluate(SHAPES)
    page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => window.sent++; }")
    button(page, "Play").click()
    expect(button(page, "Replay")).to_be_visible(timeout=90_000)
    expect(page.locator(".fees-readout b")).to_have_text("fee = $24.21 × documents + $30,681")
    assert [before != after for before, after in zip(opening, page.evaluate(SHAPES), strict=True)] == [True] * 3
    assert page.evaluate("window.sent") == 0


def test_stepping_back_restores_the_picture_and_pause_holds_it(visit):
    page = visit("fees")
    opening = page.evaluate(SHAPES)
    button(page, "Step forward").click()
    expect(page.locator("output", has_text="Pass 1 of 500")).to_be_visible()
    page.wait_for_function(f"opening => ({SHAPES})()[0] !== opening", arg=opening[0])
    button(page, "Step back").click()
    page.wait_for_function(f"opening => ({SHAPES})()[0] === opening", arg=opening[0])
    button(page, "Play").click()
    button(page, "Pause").click()
    held = page.get_by_label("Position").input_value()
    page.wait_for_timeout(600)
    assert page.get_by_label("Position").input_value() == held


def test_a_changed_setting_plays_by_itself(visit):
    page = visit("fees")
    page.get_by_role("button", name="Take steps that are too big").click()
    expect(button(page, "Replay")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("The steps are too big")).to_be_visible()


def test_scrubbing_hot_or_cold_rewrites_the_arithmetic(visit):
    page = visit("fees?part=nudge")
    expect(page.get_by_text("m = 0.5 − 0.25 = 0.25")).to_be_visible()
    page.get_by_label("Position").fill("1")
    expect(page.get_by_text("b = 3 − 0.25 = 2.75")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "kind", "least"),
    [
        ("part=ingredients", "text", 6),
        ("part=exams", "symbol", 140),
        ("part=exams&picture=curves", "symbol", 18),
        ("part=exams&picture=inputs", "rect", 5),
        ("part=quote", "symbol", 41),
    ],
)
def test_each_picture_draws_on_a_phone(visit, query, kind, least):
    page = visit(f"fees?{query}", viewport=PHONE)
    settle(page)
    assert marks(page, kind) >= least
