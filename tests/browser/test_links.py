"""The address bar, Back, and Share."""

from playwright.sync_api import expect

from harness.driver import settle


def entries(page):
    return page.evaluate("history.length")


def test_a_run_of_arrow_keys_is_one_step_back(visit):
    page = visit("land")
    before, slider = entries(page), page.get_by_role("slider").first
    for k in range(6, 10):
        slider.press("ArrowRight")
        page.wait_for_url(f"**/land?k={k}")
    page.get_by_role("button", name="Ask a hundred").click()
    page.wait_for_url("**/land?k=100")
    assert entries(page) == before + 2
    for address, k in (("**/land?k=9", "9"), ("**/land", "5")):
        page.go_back()
        page.wait_for_url(address)
        expect(page.locator(".pf-takeaway")).to_contain_text(f"The {k} nearest")


def test_start_opens_by_name_and_a_typed_word_is_one_step_back(visit):
    page = visit("start?part=glossary")
    expect(page.get_by_role("dialog")).to_have_count(0)
    before, box = entries(page), page.get_by_label("Find a word")
    for length in range(1, 5):
        box.press_sequentially("r sq"[length - 1])
        settle(page)
    expect(page.locator(".pf-glossary dt").first).to_have_text("R²")
    assert entries(page) == before + 1


def test_share_copies_a_link_to_the_same_moment_of_playback(visit):
    page = visit("ball?part=learn&stride=large")
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    for _ in range(3):
        page.get_by_role("button", name="Step forward").click()
    cards, ball = page.locator(".pf-cards").inner_text(), ".mark-symbol.role-mark >> nth=-1 >> path"
    page.get_by_role("button", name="Share").click()
    expect(page.locator(".pf-copy code")).to_contain_text("frame=3")
    expect(page.locator(".pf-qr")).to_have_count(0)  # it would lead a phone to itself
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.evaluate("document.body.appendChild(Object.assign(document.createElement('input'), { id: 'pasted' })).focus()")
    page.keyboard.press("Control+V")

    copy = visit(page.locator("#pasted").input_value().rpartition("/")[2])
    expect(copy.locator("output").first).to_have_text("Step 3 of 20")
    assert copy.locator(".pf-cards").inner_text() == cards
    assert copy.locator(ball).get_attribute("transform") == page.locator(ball).get_attribute("transform")
    copy.get_by_role("button", name="Tiptoe").click()
    copy.wait_for_url("**stride=small")


def test_a_chart_offers_no_table_of_its_working_columns(visit):
    page = visit("income")
    page.locator("svg.marks").hover()
    expect(page.get_by_role("button", name="Fullscreen")).to_be_visible()
    expect(page.get_by_role("button", name="Show data")).to_have_count(0)
