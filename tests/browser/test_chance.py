from playwright.sync_api import expect

from harness.driver import marks


def test_every_total_has_a_bar_and_an_exact_chance(visit):
    page = visit("chance?part=dice&dice=3")
    assert marks(page, "rect") == marks(page) == 16


def test_the_weights_are_learned_on_screen(visit):
    page = visit("chance?part=learn&mood=0")
    assert marks(page) == 24
    page.get_by_role("slider", name="Position").press("End")
    expect(page.locator(".pf-learned b")).to_have_text(["7.0", "4.0", "−2.0"])


def test_the_ball_rolls_left_into_the_shallow_valley(visit):
    page = visit("chance?part=valleys")
    ball = page.locator("[data-testid=stVegaLiteChart]").last.locator(".mark-symbol.role-mark").last.locator("path")
    before = ball.bounding_box()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    after = ball.bounding_box()
    assert after["x"] < before["x"] - 30
    assert after["y"] > before["y"] + 10
