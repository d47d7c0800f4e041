import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from harness.driver import marks, settle
from plainfit import ROOT
from plainfit.server.housekeeping import LONGEST_WAIT_SECONDS
from tests.support import real

FILES = ROOT / "tests" / "spreadsheets"


def upload(page, path):
    page.locator("input[type=file]").first.set_input_files(path)
    expect(page.get_by_text(path.name).last).to_be_visible()
    expect(page.locator(".pf-whose", has_text=path.name)).to_be_visible()
    settle(page)


def pick(page, label, name):
    box = page.get_by_role("combobox", name=re.compile(label))
    box.click()
    box.fill(name)
    page.get_by_role("option", name=name, exact=True).click()
    page.keyboard.press("Escape")
    settle(page)


def type_in(page, label, value):
    box = page.get_by_role("textbox", name=label)
    box.fill(value)
    box.press("Enter")


def press(page, name):
    page.get_by_test_id("stMain").locator("button", has_text=name).first.click()
    settle(page)


def test_from_a_straight_line_through_its_warnings_to_a_quote_and_a_memo(visit, tmp_path):
    page = visit("your-data")
    upload(page, real("chapter11_fees.csv"))
    pick(page, "want to predict", "fees_usd")
    page.get_by_role("button", name="Clear all").click()
    settle(page)
    pick(page, "Predict it from", "assets_usd")
    expect(page.get_by_text("$16.2 million + 0.677% of assets")).to_be_visible()
    expect(page.get_by_text("R² 0.62")).to_be_visible()
    assert marks(page) == 102 and marks(page, "line")

    press(page, "warnings")
    press(page, "Use logarithms")
    expect(page.get_by_text("$2.21 × assets_usd^0.756")).to_be_visible()
    press(page, "Predict")
    type_in(page, "assets_usd", "2bn")
    expect(page.get_by_text("$23.8 million", exact=True)).to_be_visible()

    press(page, "Take it away")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the memo").click()
    download.value.save_as(tmp_path / "memo.html")
    page.set_content((tmp_path / "memo.html").read_text(encoding="utf-8"))
    expect(page.get_by_text("$23.8 million (90% range:")).to_be_visible()
    assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 2


def test_odd_names_show_as_typed_still_plot_and_fetch_nothing(visit, tmp_path):
    x, y = "Hrs. [billed] ![a](http://127.0.0.1:9/a.png)", "**Fees** ($) <b>net</b> ($)"
    rows = [f'"{x}","{y}"', *(f"{hours}.5,{200 * hours + hours**3 % 97}" for hours in range(30))]
    (tmp_path / "odd.csv").write_text("\n".join(rows))
    page = visit("your-data")
    upload(page, tmp_path / "odd.csv")
    expect(page.locator(".pf-equation")).to_contain_text(f"{y} = ")
    expect(page.locator(".pf-equation")).to_contain_text(x)
    assert marks(page) == 30
    page.locator(".mark-symbol.role-mark > *").nth(12).hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Row 14")
    for part in ("Warnings", "Predict", "Groups", "Take it away", "Receipt"):
        press(page, part)
        assert page.get_by_test_id("stMain").locator("img, .katex, a[href*='a.png']").count() == 0


def test_pasted_cells_and_one_click_samples(visit):
    page = visit("your-data")
    press(page, "Paste cells")
    page.get_by_role("textbox", name="Copy cells").fill("Pages\tMinutes\n10\t31\n20\t58\n35\t99\n50\t152\n")
    page.get_by_role("button", name="Use these cells").click()
    expect(page.locator(".pf-equation")).to_contain_text("× Pages")
    press(page, "Try a sample")
    page.get_by_role("button", name="Which penguin?").click()
    expect(page.get_by_text("for always guessing “Adelie”")).to_be_visible()


def test_an_upload_is_private_and_survives_a_visit_to_another_page(visit):
    mine = visit("your-data")
    upload(mine, FILES / "dollars.csv")
    expect(visit("your-data").get_by_text("Sample: Hours and fees")).to_be_visible()
    for name in ("Start", "Your data"):
        mine.get_by_test_id("stHeader").get_by_role("link", name=name).click()
        settle(mine)
    expect(mine.get_by_text("dollars.csv")).to_be_visible()


def test_the_line_is_dashed_beyond_the_data(visit):
    page = visit("your-data?part=predict")
    dashed = page.locator(".mark-line.role-mark > [stroke-dasharray]")
    expect(dashed).to_have_count(0)
    type_in(page, "Hours", "300")
    expect(dashed).to_have_count(1)


CURVED = ROOT / "data" / "made_up" / "sample_curved.csv"


def test_a_reload_and_a_lesson_keep_the_file_the_remedy_and_the_typed_case(visit):
    page = visit("your-data")
    upload(page, CURVED)
    press(page, "Warnings")
    page.locator("[class*=st-key-remedy] button").first.dblclick()
    expect(page.get_by_role("button", name=re.compile("Undo"))).to_have_count(1)
    press(page, "Predict")
    type_in(page, "Hours", "41")
    said = page.get_by_text("Where “Hours” is 41")
    answer = said.inner_text()
    page.reload()
    expect(said).to_have_text(answer)
    for name in ("Start", "Your data"):
        page.get_by_test_id("stHeader").get_by_role("link", name=name).click()
        settle(page)
    press(page, "Predict")
    expect(said).to_have_text(answer)
    expect(page.locator(".pf-whose")).to_have_text("Your file: sample_curved.csv")


def test_every_control_on_screen_still_answers_after_an_upload_is_tidied_away(visit):
    mine = visit("your-data")
    ball, typed = (mine.context.new_page() for _ in range(2))
    for page, address in ((ball, "ball?part=valley"), (typed, "your-data?part=predict")):
        page.goto(urljoin(mine.url, address))
        settle(page)
    upload(mine, CURVED)
    mine.wait_for_timeout(1_000 * (LONGEST_WAIT_SECONDS + 1))
    ball.get_by_role("slider", name="Steepness").press("PageUp")
    expect(ball).to_have_url(re.compile("slope="))
    type_in(typed, "Hours", "41")
    expect(typed.get_by_text("Where “Hours” is 41")).to_be_visible()


@pytest.mark.parametrize("opened_on", ["", "?sample=penguins"])
def test_two_tabs_keep_their_own_files_until_they_are_forgotten(visit, opened_on):
    first = visit("your-data")
    upload(first, CURVED)
    second = first.context.new_page()
    second.goto(first.url.partition("?")[0] + opened_on)
    settle(second)
    upload(second, FILES / "dollars.csv")
    first.reload()
    expect(first.locator(".pf-whose")).to_have_text("Your file: sample_curved.csv")
    stranger = visit("your-data?" + first.url.partition("?")[2])
    expect(stranger.get_by_text("Your file is no longer here")).to_be_visible()
    press(first, "Try a sample")
    first.get_by_role("button", name="Which penguin?").click()
    expect(first.locator(".pf-sample")).to_be_visible()
    press(first, "Back to")
    press(first, "Forget my file")
    for page in (first, second):
        expect(page.get_by_text("Your file is no longer here")).to_be_visible()
        expect(page.locator(".pf-equation")).to_have_count(0)


def test_saved_choices_go_out_and_come_back(visit, tmp_path):
    page = visit("your-data?sample=curved&degree=2&part=export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save these choices").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page = visit("your-data")
    upload(page, CURVED)
    page.locator("input[type=file]").first.set_input_files(tmp_path / download.value.suggested_filename)
    expect(page.locator(".pf-equation")).to_contain_text("Hours²")


def test_back_goes_through_the_questions_and_then_leaves(visit):
    page = visit("")
    start = page.url
    page.get_by_role("link", name="Your data").first.click()
    settle(page)
    page.locator("input[type=file]").first.set_input_files(ROOT / "data" / "made_up" / "pay.csv")
    page.get_by_text("Your file:").wait_for()
    settle(page)
    page.get_by_role("radio", name="Compare groups").click()
    page.get_by_text("What do you want to compare?").wait_for()
    settle(page)
    page.go_back()
    page.get_by_text("What do you want to predict?").wait_for()
    for _ in range(2):
        settle(page)
        page.go_back()
    assert page.url == start
