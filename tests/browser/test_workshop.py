"""Presenting without a room."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.driver import marks, settle
from harness.live_room import assert_fits, headline, press
from plainfit.workshop import reading


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def number_of(order, page):
    return next(step.number for step in reading.ready_made(order).steps if step.page == page)


@pytest.mark.parametrize("name", reading.READY_MADE)
def test_every_step_plays_without_an_error_or_overflow(visit, name):
    page = visit("workshop")
    page.get_by_text(f"{name} minutes", exact=True).click()
    settle(page)
    page.get_by_role("button", name="Start presenting").click()
    for step in reading.ready_made(name).steps:
        for revealed in [False, True][: 1 + step.has_reveal]:
            page.wait_for_url(lambda _, at=(str(step.number), revealed): (query(page).get("step"), "shown" in _) == at)
            settle(page)
            assert headline(page) == step.words("headline")
            assert_fits(page)
            assert page.locator(".st-key-stage .pf-bad").count() == 0 or step.page in ("room-data", "your-data")
            assert page.locator(".pf-answer").count() == (revealed and bool(step.words("answer")))
            assert step.words("say") not in page.locator("body").text_content()
            if not revealed:
                expect(page.locator(":is(.pf-takeaway, .st-key-verdict):visible")).to_have_count(0)
            page.keyboard.press("PageDown")
    expect(page.locator(".st-key-next button")).to_be_disabled()


def test_controls_stay_live_survive_a_reload_and_reset(visit):
    page = visit(f"workshop?order=60&step={number_of('60', 'land')}")
    slider = page.locator("[data-testid=stSidebar]").get_by_role("slider").first
    page.keyboard.press("Tab")
    slider.focus()
    press(page, "ArrowRight")
    assert query(page)["k"] == "6"
    assert "shown" not in query(page)

    page.reload()
    settle(page)
    assert query(page) == {"following": "true", "order": "60", "step": str(number_of("60", "land")), "k": "6"}
    page.get_by_role("button", name="Reset step").click()
    settle(page)
    assert "k" not in query(page)

    slider.focus()
    press(page, "PageDown")  # a clicker turns the page even from inside a slider
    assert (query(page)["shown"], query(page)["k"]) == ("true", "100")
    press(page, "Home")  # the takeaway joins the picture, and there is room for it
    expect(page.locator(".pf-takeaway")).to_be_visible()
    assert_fits(page)
    page.locator("h1").click()
    press(page, "ArrowLeft")
    assert "shown" not in query(page)


def test_a_control_moved_before_the_reveal_does_not_cost_the_room_its_answer(visit):
    page = visit(f"workshop?order=60&step={number_of('60', 'land')}")
    page.locator("[data-testid=stSidebar]").get_by_role("slider").nth(1).focus()
    press(page, "End")
    press(page, "PageDown")
    expect(page.locator(".pf-true")).to_be_visible()
    expect(page.locator(".pf-answer")).to_contain_text("controls moved")
    assert_fits(page)


def test_a_click_on_the_projected_map_lands_where_it_is_aimed(visit):
    page = visit(f"workshop?order=60&step={number_of('60', 'land')}")
    drawn, clickable = page.locator("svg.marks").first, page.get_by_role("application")
    assert clickable.bounding_box() == pytest.approx(drawn.bounding_box(), abs=1)


def test_arrow_keys_still_turn_the_page_after_a_drop_down(visit):
    page = visit(f"workshop?order=60&step={number_of('60', 'handwriting')}")
    page.get_by_role("combobox").first.click()
    page.get_by_role("option").nth(1).click()
    settle(page)
    press(page, "ArrowRight")
    expect(page.locator(".pf-answer")).to_be_visible()


def test_leaving_a_lesson_leaves_no_empty_sidebar(visit):
    page = visit(f"workshop?order=60&step={number_of('60', 'land')}")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("button", name="Resume at step")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()


def test_the_headings_on_the_workshop_page_skip_no_level(visit):
    checked = Axe().run(visit("workshop"), options={"runOnly": ["heading-order"]}).response
    assert [rule["id"] for rule in checked["passes"]] == ["heading-order"]
    assert not checked["violations"]


def test_a_reveal_moves_playback_to_the_frame_that_the_answer_describes(visit):
    step = next(step for step in reading.ready_made("30").steps if step.page == "start")
    slope = step.lesson.facts(step.settings(revealed=True))["slope"]
    page = visit(f"workshop?order=30&step={step.number}")
    expect(page.locator(".pf-learned")).not_to_contain_text(slope)
    press(page, "PageDown")
    expect(page.locator(".pf-answer")).to_contain_text(slope)
    expect(page.locator(".pf-learned")).to_contain_text(slope)
    expect(page.get_by_role("button", name="Replay")).to_be_visible()


def test_notes_in_a_second_window_follow_and_drive(visit):
    steps = reading.ready_made("30").steps
    projector = visit("workshop")
    with projector.context.expect_page() as opened:
        projector.get_by_role("link", name="Speaker notes").click()
    notes = opened.value
    projector.get_by_text("30 minutes", exact=True).click()
    settle(projector)
    projector.get_by_role("button", name="Start presenting").click()
    expect(notes.get_by_text(steps[0].words("say"))).to_be_visible()
    settle(projector)
    press(projector, "ArrowRight")
    expect(notes.get_by_text(steps[1].words("say"))).to_be_visible()
    notes.get_by_role("button", name="Reveal").click()
    expect(projector.locator(".pf-answer")).to_have_text(steps[1].words("answer"))

    stranger = visit("workshop?view=notes")
    expect(stranger.get_by_text("Start presenting in the other window")).to_be_visible()


def test_a_larger_screen_scales_up_and_the_line_follows_the_pointer(visit):
    game = number_of("30", "beat-the-machine")
    page = visit(f"workshop?order=30&step={game}", viewport={"width": 1920, "height": 1080})
    assert_fits(page)
    handle = page.get_by_role("slider", name="Right end of your line")
    before = handle.bounding_box()
    assert before["height"] > 60
    handle.hover()
    page.mouse.down()
    page.mouse.move(before["x"], before["y"] + before["height"] / 2 - 150)
    page.mouse.up()
    settle(page)
    assert handle.bounding_box()["y"] == pytest.approx(before["y"] - 150, abs=5)
    press(page, "PageDown")
    assert_fits(page)
    assert marks(page, "rule") == 1
    assert page.locator("svg.marks").bounding_box()["width"] > 1000
    expect(page.get_by_role("cell", name="The room's line")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1366, 650), (2560, 1440)])
def test_the_view_scales_to_the_screen(visit, width, height):
    page = visit(f"workshop?order=30&step={number_of('30', 'fees')}&shown=true")
    page.set_viewport_size({"width": width, "height": height})
    settle(page)
    assert_fits(page)
    scale = page.locator("h1").evaluate("headline => headline.currentCSSZoom")
    assert scale == pytest.approx(min(width / 1280, height / 720), abs=0.005)


def test_a_step_that_is_too_tall_scrolls_and_hides_nothing(visit):
    page = visit("workshop")
    page.get_by_text("Your own", exact=True).click()
    order = b'title = "Mine"\n[[step]]\nlike = "neighbours"\nzoom = 1.5'
    page.locator("input[type=file]").set_input_files({"name": "mine.toml", "mimeType": "text/plain", "buffer": order})
    page.get_by_role("button", name="Start presenting").click()
    expect(page.locator(".pf-question")).to_be_visible()
    settle(page)
    with pytest.raises(AssertionError):
        assert_fits(page)
    page.mouse.move(1260, 300)
    page.mouse.wheel(0, 5000)
    page.wait_for_function(
        "floor => document.querySelector('.st-key-stage').getBoundingClientRect().bottom <= floor + 1",
        arg=page.locator(".st-key-deck").bounding_box()["y"],
    )
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-next button")).to_be_in_viewport(ratio=1)


def test_a_shared_link_reproduces_the_page(visit):
    page = visit("land?k=17&part=tune")
    page.get_by_role("button", name="Share").click()
    link = page.locator("[data-testid=stPopoverBody] code").inner_text()
    copy = visit(link.split("/", 3)[3])
    assert copy.locator(".pf-takeaway").inner_text() == page.locator(".pf-takeaway").inner_text()
    assert query(copy) == {"k": "17", "part": "tune"}
