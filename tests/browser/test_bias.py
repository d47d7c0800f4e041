import pytest
from playwright.sync_api import expect

from harness.driver import marks
from plainfit.kit import palette


def test_false_alarms_and_misses_are_drawn_as_people(visit):
    page = visit("bias?part=compas")
    chart = page.get_by_test_id("stVegaLiteChart")
    assert marks(page) == 400
    wronged = chart.locator(f".mark-symbol path[fill='{palette.MISS}']")
    expect(wronged).to_have_count(45 + 23 + 28 + 48)
    expect(chart).to_contain_text("44.85%")
    expect(chart).to_contain_text("23.45%")
    page.get_by_role("button", name="Raise the line to 8").click()
    expect(wronged).to_have_count(16 + 5 + 61 + 80)


@pytest.mark.parametrize(
    ("part", "symbols"), [("records", 400), ("hide", 6), ("more", 16), ("remedies", 14), ("fair", 20)]
)
def test_every_part_draws(visit, part, symbols):
    assert marks(visit(f"bias?part={part}")) == symbols
