from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle

T = [[(0.2, 0.2), (0.8, 0.2)], [(0.5, 0.2), (0.5, 0.85)]]


def paper(page):
    return page.get_by_role("application", name="Drawing pad")


def on_screen(page, strokes):
    box = paper(page).bounding_box()
    return [[(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke] for stroke in strokes]


def expect_reading(page, letter):
    expect(page.locator(".pf-takeaway")).to_contain_text(f"It reads {letter},")


def test_a_mouse_drawing_is_read_and_stays_with_its_visitor(visit):
    page = visit("handwriting?part=draw")
    for start, end in on_screen(page, T):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=6)
        page.mouse.up()
    expect_reading(page, "T")
    assert page.locator(".pad path").get_attribute("d").count("M") == 2
    assert page.locator(".pf-pixels img").evaluate("image => image.naturalWidth") == 20
    assert page.url.endswith("handwriting?drawing=own&part=draw")
    expect(visit("handwriting?drawing=own&part=draw").get_by_text("Nothing to read yet")).to_be_visible()

    page.get_by_role("button", name="Show it a face").click()
    expect(page.locator(".pf-takeaway")).to_contain_text("It is a face")
    assert page.locator(".pad path").get_attribute("d").count("M") == 4
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_text("Nothing to read yet")).to_be_visible()


def test_strokes_that_start_at_the_foot_of_the_pad_leave_ink(visit):
    page = visit("handwriting?part=draw")
    letter_e = [[(0.25, 0.1), (0.25, 0.9)], *([(0.25, y), (0.75, y)] for y in (0.1, 0.5, 0.9))]
    letter_n = [[(0.2, 0.95), (0.2, 0.1), (0.8, 0.9), (0.8, 0.1)]]
    for letter, strokes in (("E", letter_e), ("N", letter_n)):
        page.get_by_role("button", name="Clear").click()
        settle(page)
        for start, *rest in on_screen(page, strokes):
            page.mouse.move(*start)
            page.mouse.down()
            for point in rest:
                page.mouse.move(*point, steps=6)
            page.mouse.up()
        expect_reading(page, letter)


def test_the_keyboard_can_draw_and_can_pick_a_sample(visit):
    page = visit("handwriting?part=draw")
    for key in ("Space", *6 * ["ArrowDown"], *4 * ["ArrowRight"], "Space"):
        paper(page).press(key)
    expect_reading(page, "L")
    expect(paper(page)).to_be_focused()
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("letter W")
    expect(page.get_by_role("option").first).to_have_text("The letter W")
    page.keyboard.press("Enter")
    expect_reading(page, "W")


def test_a_finger_draws_on_a_phone(visit):
    page = visit("handwriting?part=draw", viewport=PHONE, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)
    for start, end in on_screen(page, T):
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})
    expect_reading(page, "T")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_replay_moves_the_weights_and_the_shading(visit):
    page = visit("handwriting?part=learn&pattern=one&hidden=true")
    shading, wrong = page.locator(".mark-image image"), page.locator(".mark-text text", has_text="wrong")
    trained = shading.evaluate("image => image.href.baseVal")
    expect(wrong).to_have_count(0)
    page.get_by_role("button", name="Back to the start").click()
    expect(wrong).to_have_count(2)
    expect(page.locator(".mark-text text", has_text="bias 0.25")).to_have_count(1)
    assert shading.evaluate("image => image.href.baseVal") != trained


def test_training_shows_progress_and_gives_way_to_a_click(visit):
    page = visit("handwriting?part=train")
    assert marks(page) == 2 * 7
    page.goto(f"{page.url}&layers=3&units=256&passes=20")
    expect(page.get_by_text("Training: pass")).to_be_visible()
    page.get_by_role("radio", name="One unit").click()
    expect(page.get_by_text("This unit gets 2 of 4")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Training: pass")).to_have_count(0)
