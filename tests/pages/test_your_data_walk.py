"""A visitor who presses anything, in any order."""

import random

import pytest

from plainfit import ROOT
from plainfit.server import identity, lockers
from tests.pages.test_your_data import upload
from tests.support import open_page, words_on

STEPS = 40
TYPED = ["", "12", "-5", "1e9", "$1,200", "soon", "3-7", "2024-03-01", "50%"]
FILES = ["made_up/pay.csv", "made_up/claims.csv", "made_up/filings.csv", "penguins.csv"]


@pytest.fixture(autouse=True)
def one_browser(monkeypatch):
    monkeypatch.setattr(identity, "visitor", lambda: "walker")
    yield
    lockers.everyones.forget("walker")


def moves(app, chance):
    """For each widget that can be worked, itself and a way to work it."""
    for each in app.button:
        if not each.label.startswith(("Forget", "Next")):
            yield from [(each, each.click)] * 8  # or the many menus would crowd out remedies and the search
    for each in (*app.toggle, *app.checkbox):
        yield each, lambda each=each: each.set_value(not each.value)
    for each in app.text_input:
        yield each, lambda each=each: each.set_value(chance.choice(TYPED))
    for each in app.multiselect:
        some = chance.sample(each.options, min(len(each.options), chance.randrange(4)))
        yield each, lambda each=each, some=some: each.set_value(some)
    for each in (*app.selectbox, *app.select_slider, *app.button_group, *[app.button_group("your-data.part")] * 4):
        if each.options:
            yield each, lambda each=each: pick(each, chance.choice(each.options))


def pick(widget, shown):
    """As a browser does it, by what the option says."""
    state = widget._widget_state
    if state.WhichOneof("value") == "string_array_value":
        state.string_array_value.data[:] = [shown]
    else:
        state.string_value = shown
    return state


def step(app, chance):
    widget, move = chance.choice([each for each in moves(app, chance) if not each[0].disabled])
    done = move()
    states = app._tree.get_widget_states()
    for state in states.widgets:
        if state.id == widget.id and type(done) is type(state):
            state.CopyFrom(done)
    app._run(states)
    return widget.label


def reload(app):
    return open_page("your-data", **{key: "".join(value) for key, value in app.query_params.items()})


def walk(name, raw, seed, steps=STEPS):
    chance, trail = random.Random(seed), []
    app = upload(open_page("your-data"), name, raw)
    for _ in range(steps):
        trail.append(step(app, chance))
        assert not app.exception, (trail, app.exception[0].message, app.exception[0].stack_trace[-3:])
        if chance.random() < 0.2:
            before, app = words_on(app), reload(app)
            assert words_on(app) == before or "row numbers" in before, trail
        yield app, trail


@pytest.mark.parametrize("file", FILES)
def test_no_order_of_moves_breaks_the_page_and_a_reload_changes_nothing(file):
    for app, trail in walk("mine.csv", (ROOT / "data" / file).read_bytes(), file):
        assert "Your file: mine.csv" in words_on(app), trail
