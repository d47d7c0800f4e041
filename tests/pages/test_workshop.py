"""The workshop's screens, with and without a room."""

import re

import pytest
from streamlit.testing.v1.element_tree import Widget

from plainfit import catalogue
from plainfit.kit import share
from plainfit.workshop import reading, show
from plainfit.workshop.room import brake, state
from tests.support import open_page, words_on

STEPS = reading.ready_made("60").steps
POLL = next(step for step in STEPS if step.options)
SURVEY = next(step for step in STEPS if step.page == "room-data")


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(state, "current", state.Room("http://127.0.0.1:8501"))
    return state.current


def click(app, key):
    app.button(key=key).click().run()
    assert not app.exception, app.exception[0].message
    return app


def present(room, step, order="60"):
    app = open_page("workshop", order=order, step=step.number)
    app.text_input(key="key").set_value(room.key)
    return click(app, "present")


def load(toml):
    app = open_page("workshop")
    app.segmented_control(key="running-order").set_value("own").run()
    app.file_uploader[0].set_value(("mine.toml", toml.encode(), "application/toml")).run()
    return app


def add_point(app, x, y):
    for axis, value in zip("xy", (x, y), strict=True):
        app.text_input(key=f"point-{SURVEY.number}-{axis}").set_value(str(value))
    return click(app, "add-point")


@pytest.mark.parametrize("entry", catalogue.PATH, ids=lambda entry: entry.address)
def test_every_part_of_every_lesson_can_be_a_step(entry):
    parts = catalogue.lesson(entry.address).parts
    step = '[[step]]\npage = "{}"\nminutes = 1\nheadline = "Part {}"\nset.part = "{}"\n'
    app = click(load('title = "All"\n' + "".join(step.format(entry.address, part, part) for part in parts)), "start")
    for place, part in enumerate(parts):
        if place:
            click(app, "next")
        assert [title.value for title in app.title] == [f"Part {part}".replace("-", r"\-")]


def test_a_mistake_in_a_trainers_file_is_shown():
    app = load('title = "Mine"\n[[step]]\nlike = "tower"\nset.tower = 900')
    assert "Step 1: “tower” must be a whole number" in words_on(app)
    assert "start" not in [button.key for button in app.button]


@pytest.mark.parametrize("query", [{"step": "99"}, {"shown": "maybe"}, {"step": POLL.number, "part": "nowhere"}])
def test_a_bad_value_in_a_link_falls_back_and_says_so(query):
    app = open_page("workshop", order="60", **query)
    assert "could not be used" in words_on(app)
    assert not {"shown", "part"} & app.query_params.keys()


@pytest.mark.parametrize("order", ["45", "own", "../../pyproject"])
def test_a_link_to_no_running_order_opens_the_workshop_page(order):
    words = words_on(open_page("workshop", order=order))
    assert "could not be used" in words
    assert "Run a workshop" in words


def test_a_reveal_keeps_the_controls_it_does_not_name():
    tower = next(step for step in STEPS if "tower" in step.settings(revealed=False).to_query().values())
    app = click(open_page("workshop", order="60", step=tower.number, part="tower", tower=80), "next")
    assert app.session_state["scene"].settings.to_query() == {"part": "tower", "tower": "80", "dropped": "true"}


@pytest.mark.parametrize(("moved", "marked"), [({}, False), ({"tower": 80}, True), ({"slope": 0.9}, False)])
def test_the_answer_is_marked_only_if_a_moved_control_changed_its_numbers(moved, marked):
    tower = next(step for step in STEPS if "tower" in step.settings(revealed=False).to_query().values())
    app = click(open_page("workshop", order="60", step=tower.number, part="tower", **moved), "next")
    assert ("Before the controls moved" in words_on(app)) == marked


def test_a_break_says_what_is_left_and_does_not_repeat_the_welcome():
    order = reading.ready_made("120")
    pause = next(step for step in order.steps if step.page == "break")
    words = words_on(open_page("workshop", order="120", step=pause.number))
    assert "Back in" in words
    assert catalogue.PAGES["bias"].title in words
    assert catalogue.PAGES["ball"].title not in words
    assert order.about not in words


def test_a_refused_file_leaves_the_last_good_one_loaded():
    app = load('title = "Good one"\n[[step]]\nlike = "tower"')
    app.file_uploader[0].set_value(("bad.toml", b"title = ", "application/toml")).run()
    assert "“bad.toml” was not used" in words_on(app)
    assert "Good one" in words_on(app)


def test_without_a_room_the_trainer_types_in_the_points():
    app = open_page("workshop", order="60", step=SURVEY.number)
    assert "Minutes it took: Type a number" in words_on(add_point(app, 1.0, ""))
    assert "No line yet" in words_on(click(app, "next"))
    click(app, "back")
    for x in range(1, 7):
        add_point(app, float(x), x**2.0)
    assert "Points so far 6" in words_on(app)
    assert "No line yet" not in words_on(click(app, "next"))


@pytest.mark.parametrize("address", catalogue.PAGES)
def test_without_the_code_a_visitor_gets_only_the_door(room, address):
    app = open_page(address, room="WRONG", view="notes", order="60", key=room.key)
    assert [title.value for title in app.title] == ["Join the room"]
    assert "not this room's code" in words_on(app)
    assert room.code not in words_on(app)
    assert not room.people
    assert not room.presenters


def test_wrong_codes_in_links_and_at_the_door_count_together(room, monkeypatch):
    monkeypatch.setattr(brake, "monotonic", lambda: 0)
    app = open_page("workshop", room="WRONG")
    for code in ["WRONG"] * (state.TRIES_EACH - 1) + [room.code]:
        app.text_input(key="code").set_value(code)
        click(app, "join")
    assert "Try again in 60 seconds" in words_on(app)
    assert not room.people
    assert "You are in" in words_on(open_page("workshop", room=room.code))


def test_a_participant_cannot_drive_or_see_notes(room):
    presenter = present(room, POLL)
    phone = open_page("workshop", room=room.code, view="notes", order="30", step=3, shown="true")
    assert POLL.words("question") in words_on(phone)
    assert POLL.words("say") not in words_on(phone)
    assert POLL.words("answer") not in words_on(phone)
    assert not {"next", "back", "reset"} & {button.key for button in phone.button}
    assert POLL.words("answer") not in words_on(presenter.run())
    assert room.key not in words_on(presenter) + str(presenter.query_params)


def test_votes_go_only_when_the_presenter_says_to_forget_them(room):
    present(room, POLL)
    click(open_page("workshop", room=room.code), f"vote-{POLL.number}-1")
    stray = open_page("workshop", order="30")
    stray.text_input(key="key").set_value(room.key)
    click(stray, "present")
    presenter = present(room, POLL)
    assert "1 vote, 100%" in words_on(presenter)
    assert "forgets the room's answers" in words_on(click(presenter, "leave"))
    click(click(presenter, "again"), "next")
    assert POLL.words("question") in words_on(presenter)
    assert "vote" not in words_on(presenter)


def test_nothing_on_the_presenters_screen_ties_a_point_to_a_seat(room):
    presenter, buttons = present(room, SURVEY), []
    phones = [open_page("workshop", room=room.code) for _ in range(2)]
    for points in ([1.0, 2.0], [2.0, 1.0]):
        for phone, x in zip(phones, points, strict=True):
            add_point(phone, x, 7.0)
        presenter.session_state["results"] = True
        buttons.append([(each.key, each.label) for each in presenter.run().button if " and " in each.label])
    assert len(buttons[0]) == 2
    assert buttons[0] == buttons[1]


def test_a_refused_point_leaves_the_last_one_and_says_so(room):
    present(room, SURVEY)
    phone = add_point(open_page("workshop", room=room.code), "2,5 km", "10")
    words = words_on(add_point(phone, "-40", "10"))
    assert "was not changed" in words and "2.5 and 10" in words
    assert show.of(room).answers(SURVEY).entries == {1: (2.5, 10)}


@pytest.mark.parametrize("number", [step.number for step in reading.ready_made("120").steps if step.options])
def test_while_a_poll_is_open_a_phone_can_only_vote(room, number):
    step = reading.ready_made("120").steps[number - 1]
    presenter = present(room, step, "120")
    phone = open_page("workshop", room=room.code)
    live = [each.key for each in phone.main if isinstance(each, Widget) and not each.disabled]
    assert live == [f"vote-{number}-{place}" for place in range(len(step.options))]
    assert not phone.get("page_link") and not any("playback" in each.proto.id for each in phone.get("bidi_component"))
    wanderer = open_page(step.page, room=room.code)
    assert step.words("question") in words_on(wanderer)
    click(presenter, "next")
    assert phone.run().get("page_link")


def test_an_old_tab_follows_the_room_and_a_plain_link_moves_it(room):
    presenter = present(room, POLL)
    old_address = dict(presenter.query_params)
    present(room, SURVEY)
    old_tab = open_page("workshop", **old_address)
    old_tab.text_input(key="key").set_value(room.key)
    assert SURVEY.words("question") in words_on(click(old_tab, "present"))
    present(room, POLL)
    assert show.of(room).moment.step is POLL


def test_a_correction_asks_before_it_costs_any_answers():
    order = 'title = "Mine"\n[[step]]\nlike = "room"\n'
    app = click(load(order), "start")
    for axis in "xy":
        app.text_input(key=f"point-1-{axis}").set_value("3")
    click(click(app, "add-point"), "leave")

    def reload(change):
        app.file_uploader[0].set_value(("mine.toml", (order + change).encode(), "application/toml")).run()
        return {button.key for button in app.button}

    assert "start" in reload('headline = "Corrected"')
    assert "Points so far 1" in words_on(click(app, "start"))
    click(app, "leave")
    assert "start" not in reload('x = "Miles"')
    assert "Points so far 0" in words_on(click(app, "start-anyway"))


def test_the_rooms_own_line(room):
    presenter = present(room, SURVEY)
    for x in range(1, 9):
        add_point(open_page("workshop", room=room.code), float(x), 5.0 + 3 * x)
    assert "Points so far 8" in words_on(presenter.run())
    assert "Minutes it took = 5 + 3 × Kilometres to get here" in words_on(click(presenter, "next"))


@pytest.mark.parametrize(
    "points",
    [
        [(1, 1)],
        [(1, 1), (2, 3)],
        [(5, y) for y in range(6)],
        [(x, 5) for x in range(6)],
        [(x, x % 2) for x in range(12)],
        [(1e9, 0), (1e-300, 0), (2, 3), (3, 1e9), (4, 4), (7, 2)],
    ],
)
def test_awkward_points_give_a_verdict_or_a_reason(points):
    app = open_page("workshop", order="60", step=SURVEY.number)
    for x, y in points:
        add_point(app, float(x), float(y))
    click(app, "next")
    assert any(
        "pf-notice" in element.proto.body for element in app.main.get("html") if "<style" not in element.proto.body
    )
    assert not re.search(r"\b(nan|inf|None)\b", words_on(app))


def test_a_shared_link_in_a_room_carries_the_code_and_not_the_key(room):
    assert share.invitation("land", {"k": "3"}) == f"http://127.0.0.1:8501/land?k=3&room={room.code}"


def test_a_link_too_long_for_a_qr_code_says_so():
    assert "too long" in share.qr_code("x" * 4000)
