from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from mlcore import InputError
from plainfit.server import lockers


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(lockers, "monotonic", lambda: clock.now)
    return clock


def test_it_goes_ten_minutes_after_the_last_tab_closes_and_not_while_one_is_open(clock):
    store = lockers.Lockers()
    for visitor in ("stays", "leaves", "returns"):
        store.put(visitor, visitor, 1)
    for clock.now, present in ((5000, {"stays"}), (5599, {"stays", "returns"})):
        store.expire(present=present, may_reconnect=())
    assert not store.was_lost("leaves")
    clock.now = 5600
    store.expire(present={"stays"}, may_reconnect=())
    assert [store.get(each) for each in ("stays", "leaves", "returns")] == ["stays", None, "returns"]
    assert [store.was_lost(each) for each in ("stays", "leaves", "stranger")] == [False, True, False]


def test_without_a_cookie_it_goes_with_the_session(clock):
    store = lockers.Lockers()
    store.put("a", "table", 1, can_return=False)
    for _ in range(2):
        store.expire(present=(), may_reconnect={"a"})
    assert not store.was_lost("a")
    store.expire(present=(), may_reconnect=())
    assert store.get("a") is None


def test_when_full_the_absent_go_first_then_the_longest_idle():
    store, third = lockers.Lockers(), lockers.MOST_BYTES // 3
    for visitor, size in {"light": 0, "busy": third, "idle": third, "absent": third}.items():
        store.put(visitor, visitor, size)
    store.expire(present={"light", "busy", "idle"}, may_reconnect=())
    store.get("busy")
    store.put("new", "new", third)
    assert store.emptied == {"absent"}
    store.put("newer", "newer", third)
    assert store.emptied == {"absent", "idle"}
    with pytest.raises(InputError, match="GB"):
        store.put("busy", "huge", lockers.MOST_BYTES + 1)
    assert store.get("busy") == "busy"


def test_the_count_is_bounded(monkeypatch):
    monkeypatch.setattr(lockers, "MOST_LOCKERS", 2)
    store = lockers.Lockers()
    for visitor in "abcc":
        store.put(visitor, visitor, 0)
    assert [store.get(each) for each in "abc"] == [None, "b", "c"]


def page():
    import streamlit as st

    from plainfit.server import lockers

    st.button("Keep", key="keep", on_click=lambda: lockers.put("mine", size=4))
    st.button("Forget", key="forget", on_click=lockers.forget)
    st.text(f"{lockers.get()} {lockers.was_lost()}")


def test_a_page_keeps_and_forgets_its_own_only():
    mine, theirs = AppTest.from_function(page).run(), AppTest.from_function(page)
    assert mine.button(key="keep").click().run().text[0].value == "mine False"
    assert theirs.run().text[0].value == "None False"
    assert mine.button(key="forget").click().run().text[0].value == "None False"
    assert not mine.exception
