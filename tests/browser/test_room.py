"""A presenter and three phones in a live room."""

import csv

import pytest
from playwright.sync_api import expect

from harness.driver import PHONE, marks, settle
from harness.live_room import assert_fits, headline, present, press, serve_room
from plainfit.workshop import reading

STEPS = reading.ready_made("60").steps
POLL = next(step for step in STEPS if step.options)
GAME, SURVEY = (next(step for step in STEPS if step.page == page) for page in ("beat-the-machine", "room-data"))
# Lets a test cut the connection, as a phone does when it sleeps.
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url, protocols) { super(window.asleep ? url + '-asleep' : url, protocols); window.socket = this; }
}"""


@pytest.fixture
def room(browser):
    with serve_room() as running:
        yield running


@pytest.fixture
def projector(visit, room):
    page = present(visit(url=room.url), room.key)
    page.get_by_role("button", name="Start presenting").click()
    expect(page.locator(".pf-join")).to_contain_text(room.code)
    settle(page)
    return page


@pytest.fixture
def join(visit, room):
    return lambda: visit(f"workshop?room={room.code}", url=room.url, viewport=PHONE, has_touch=True)


def go_to(projector, step, *phones):
    projector.get_by_role("button", name="Steps").click()
    projector.locator(f".st-key-jump-{step.number - 1} button").click()
    for page in (projector, *phones):
        expect(page.locator("h1")).to_have_text(step.words("headline"))
        settle(page)


def vote(phone, option):
    phone.get_by_role("button", name=POLL.choices[option]).tap()
    settle(phone)


def drag(phone, end, pixels):
    handle = phone.get_by_role("slider", name=f"{end} end of your line")
    handle.hover()
    box = handle.bounding_box()
    phone.mouse.down()
    phone.mouse.move(box["x"], box["y"] + box["height"] / 2 - pixels)
    phone.mouse.up()
    settle(phone)


def test_three_phones_vote_and_try_to_beat_the_machine(room, projector, join):
    phones = [join() for _ in range(3)]
    expect(projector.locator(".pf-join")).to_contain_text("3 people joined")
    assert_fits(projector)

    go_to(projector, POLL, *phones)
    for phone, option in zip(phones, (0, 1, 1), strict=True):
        vote(phone, option)
    votes = projector.locator(".pf-options small")
    expect(votes).to_have_text(["1 vote, 33%", "2 votes, 67%", "0 votes, 0%"])
    phones[0].reload()
    expect(phones[0].get_by_text("Your vote is in")).to_be_visible()
    vote(phones[0], 2)
    expect(votes).to_have_text(["0 votes, 0%", "2 votes, 67%", "1 vote, 33%"])
    phones[1].get_by_role("button", name="I am the presenter").scroll_into_view_if_needed()
    expect(phones[1].locator("h1")).not_to_be_in_viewport()
    press(projector, "PageDown")
    assert_fits(projector)
    expect(phones[1].locator("h1")).to_be_in_viewport()
    for page in (projector, *phones):
        expect(page.locator(".pf-true")).to_contain_text(POLL.choices[POLL.correct])

    phones[1].get_by_role("link", name="Explore on my own").scroll_into_view_if_needed()
    go_to(projector, GAME, *phones)
    expect(phones[1].locator("h1")).to_be_in_viewport(ratio=1)
    for phone, rise in zip(phones, (90, 40, -60), strict=True):
        drag(phone, "Right", rise)
        title = phone.locator(".plot text", has_text="Flipper length").bounding_box()
        plot = phone.locator(".plot").bounding_box()
        assert title["y"] + title["height"] <= plot["y"] + plot["height"] + 1
    drag(phones[0], "Left", -50)
    phones[0].get_by_role("textbox").fill("<b>![x](x.png)")  # with no Enter
    phones[0].wait_for_timeout(600)
    settle(phones[0])
    expect(projector.locator(".pf-card b")).to_have_text("3")
    settle(projector)
    assert (marks(projector, "rule"), marks(projector, "line")) == (3, 1)
    press(projector, "PageDown")
    assert_fits(projector)
    assert (marks(projector, "rule"), marks(projector, "line"), marks(projector)) == (3, 2, 342)
    names = projector.locator(".pf-table td:first-child").all_inner_texts()
    assert [name for name in names if name[0].isdigit()] == ["1. <b>![x](x.png)", "2. Player 2", "3. Player 3"]
    assert {"The machine", "The crowd's average"} < set(names)
    expect(phones[1].get_by_role("cell", name="2. Player 2 (you)")).to_be_visible()

    for page in (projector, *phones):
        assert room.key not in page.content() + page.url
        assert GAME.words("say") not in page.content()
    for phone in phones:
        for box in phone.locator("[data-testid=stMain], :has(> [class*=st-key-sheet-])").all():
            assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_voting_by_keyboard_keeps_the_focus_and_says_what_was_chosen(projector, join):
    phone = join()
    go_to(projector, POLL, phone)
    option = phone.get_by_role("button", name=POLL.choices[1])
    option.press("Enter")
    expect(phone.get_by_text("Your vote is in: B.")).to_be_visible()
    settle(phone)
    expect(option).to_be_focused()


def test_a_phone_cannot_press_its_way_to_the_answer_before_the_reveal(projector, join):
    phone = join()
    go_to(projector, next(step for step in STEPS if "dropped" in [each.key for each in step.reveal]), phone)
    shortcuts = phone.get_by_text("Drop the ball", exact=True), phone.locator(".st-key-try")
    for shortcut in shortcuts:
        expect(shortcut).to_be_hidden()
    press(projector, "PageDown")
    for shortcut in shortcuts:
        expect(shortcut).to_be_visible()


def test_the_room_becomes_a_data_set(projector, join):
    phone = join()
    go_to(projector, SURVEY, phone)
    for label, value in zip(SURVEY.columns, ("12.5", "9000"), strict=True):
        phone.get_by_label(label).fill(value)
    phone.get_by_role("button", name="Add my point").tap()
    expect(projector.locator(".pf-card b")).to_have_text("1")

    projector.get_by_role("button", name="Results").click()
    with projector.expect_download() as saved:
        projector.get_by_role("button", name="room-data.csv").click()
    header, row = csv.reader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (tuple(header), [float(cell) for cell in row]) == (SURVEY.columns, [12.5, 9000])
    projector.get_by_role("button", name="12.5 and 9,000").click()
    expect(projector.locator(".pf-card b")).to_have_text("0")
    expect(phone.get_by_role("button", name="Add my point")).to_be_visible()


def test_a_double_click_removes_one_entry_and_two_sams_are_told_apart(projector, join):
    phones = [join() for _ in range(2)]
    go_to(projector, GAME, *phones)
    for phone, rise in zip(phones, (90, 40), strict=True):
        phone.get_by_role("textbox").fill("Sam")
        drag(phone, "Right", rise)
    projector.get_by_role("button", name="Results").click()
    entries = projector.locator("[class*=st-key-remove-] button")
    expect(entries.locator("p")).to_have_text(["Sam", "Sam (2)"])
    settle(projector)
    first = entries.first.bounding_box()
    for _ in range(2):  # slowly enough for the panel to be redrawn between them
        projector.mouse.click(first["x"] + 20, first["y"] + first["height"] / 2)
        settle(projector)
    expect(projector.locator(".pf-card b")).to_have_text("1")
    projector.get_by_role("button", name="Put the last one back").click()
    expect(projector.locator(".pf-card b")).to_have_text("2")


def test_the_trainers_spreadsheet_is_projected_and_reaches_no_phone_or_link(projector, join):
    phone = join()
    projector.get_by_role("button", name="Leave").click()
    projector.get_by_role("link", name="Your data").click()
    settle(projector)
    rows = "".join(f"{hours},{300 * hours + 90 * (hours % 5)}\n" for hours in range(3, 90, 2) for _ in "ab")
    sheet = {"name": "ours.csv", "mimeType": "text/csv", "buffer": f"Secret hours,Secret fee\n{rows}".encode()}
    projector.locator("input[type=file]").set_input_files(sheet)
    expect(projector.locator("svg.marks").first).to_contain_text("Secret")
    settle(projector)
    projector.get_by_role("link", name="Workshop").click()
    projector.get_by_text("120 minutes", exact=True).click()
    projector.get_by_role("button", name="Start presenting").click()
    about_any_file, *_, about_a_sample = (step for step in reading.ready_made("120").steps if step.page == "your-data")
    go_to(projector, about_a_sample, phone)
    expect(phone.locator("svg.marks").first).to_be_attached()
    go_to(projector, about_any_file, phone)
    expect(projector.locator("svg.marks").first).to_contain_text("Secret")
    assert_fits(projector)
    press(projector, "PageDown")
    expect(phone.get_by_text("Look at the presenter's screen")).to_be_visible()
    assert marks(phone) == 0 and phone.locator(".pf-notice").count() == 1
    assert "Secret" not in phone.content() + projector.url


def test_a_phone_can_wander_or_sleep_and_come_back(projector, join):
    phone = join()
    phone.add_init_script(KEEP_SOCKET)
    phone.reload()
    go_to(projector, POLL, phone)
    vote(phone, 0)
    press(projector, "PageDown")
    phone.get_by_role("link", name="Explore on my own").tap()
    expect(phone.get_by_role("link", name="Back to the presenter")).to_be_visible()
    settle(phone)
    own_page = headline(phone)
    go_to(projector, GAME)
    assert headline(phone) == own_page
    phone.get_by_role("link", name="Back to the presenter").tap()
    expect(phone.locator("h1")).to_have_text(GAME.words("headline"))
    settle(phone)

    phone.evaluate("window.asleep = true; window.socket.close()")
    go_to(projector, POLL)
    assert headline(phone) == GAME.words("headline")
    phone.evaluate("window.asleep = false")
    expect(phone.get_by_text("Your vote")).to_be_visible(timeout=90_000)


def test_the_code_is_typed_at_the_door_and_guards_uploads(visit, room):
    phone = visit("land?k=9", url=room.url, viewport=PHONE)
    assert headline(phone) == "Join the room"
    upload = f"{room.url}/_stcore/upload_file/a/b"
    assert phone.request.put(upload).text() == "Join the room first."
    phone.get_by_role("textbox", name="Room code").fill(room.code.lower())
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text("Is this plot vegetated?")
    assert phone.url.endswith("land?k=9")
    assert phone.request.put(upload).text() != "Join the room first."
