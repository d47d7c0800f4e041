"""The projector view: a headline, the step, and its question. It never holds notes or the presenter's key."""

from collections.abc import Mapping

import streamlit as st

from plainfit import catalogue
from plainfit.kit import page, share, text
from plainfit.kit.controls import Choice, Slider, Toggle
from plainfit.kit.lesson import Settings, read_link
from plainfit.server import identity, lockers
from plainfit.workshop import assets, poll, reading, remote, scene, slides, stage
from plainfit.workshop.room import state
from plainfit.workshop.show import Moment, Show

_ORDER = Choice("order", "", "", options={name: name for name in (*reading.READY_MADE, reading.OWN)})
_SHOWN = Toggle("shown", "", False)
_FOLLOWS = "following"  # marks an address that the app wrote


def draw(show: Show) -> None:
    query = st.query_params.to_dict()
    from_link, problems = _follow_link(show, query) if _is_request(show, query) else (None, [])
    show.presenters.listen()
    if not (moment := show.moment):  # it has ended
        st.query_params.clear()
        st.rerun()
    if state.current is not None:
        show.rehearse()
    st.session_state["projecting"] = True
    live = scene.at(moment, from_link)
    if query != (link := place_in_link(moment) | live.settings.to_query()):
        st.query_params.from_dict(link)

    assets.styles("step", "projector")
    st.html(f"<style>:root {{ --pf-zoom: {moment.step.zoom}; }}</style>")
    stage.headline(moment)
    with st.container(key="deck", gap=None):
        assets.clicker()
        page.warn_of_bad_link(problems)
        poll.board(show, moment, live=live)
    _bar(show, live)
    stage.draw(show, live)  # last, so that a slow or broken lesson never takes the controls with it
    if lockers.get() is not None:  # on every step, so that phones know before they come to the spreadsheet
        from plainfit.your_data import controls, desk  # slow, but loaded already by whatever filled the locker

        is_here = moment.step.page == catalogue.YOUR_DATA.address
        show.note_upload(identity.visitor(), shown=bool(live.settings[controls.FILE]) if is_here else desk.has_upload())


def place_in_link(moment: Moment) -> dict[str, str]:
    place = {_FOLLOWS: "true", "order": moment.order.name, "step": str(moment.step.number)}
    return place | {"shown": "true"} if moment.revealed else place


def _bar(show: Show, live: scene.Scene) -> None:
    moment = live.moment
    with st.container(key="bar", horizontal=True, vertical_alignment="center"):
        remote.buttons(show, moment, moved=live.moved)
        remote.progress(show)
        if room := state.current:
            label = text.literal(f"{room.url.removeprefix('http://')} · {room.code}")
            panel = st.popover(label, type="tertiary", key="invite", on_change="rerun")
            if panel.open:
                with panel, st.container(width=380):
                    slides.join_picture()
        if moment.step.lesson:
            share.button(moment.step.page, live.settings)
        remote.menus(show, moment)
        st.button("Leave", key="leave", type="tertiary", on_click=st.query_params.clear)


def _is_request(show: Show, query: Mapping[str, str]) -> bool:
    """Whether the address may move the show. One that was left in an old tab may only restore its controls."""
    if show.moment and scene.begun():
        return False
    if _FOLLOWS not in query or not (show.moment or state.current):
        return True
    place = {name: query[name] for name in (_FOLLOWS, "order", "step", "shown") if name in query}
    return show.moment is not None and place == place_in_link(show.moment)


def _follow_link(show: Show, query: Mapping[str, str]) -> tuple[Settings | None, list[str]]:
    """Move the show to the place in the link. Returns the link's own settings, if any, and what was wrong with it."""
    name = _ORDER.read(query["order"])
    if not (show.moment and show.moment.order.name == name):
        show.start(show.order_called(name))
    assert show.moment
    order = show.moment.order
    number = Slider("step", "", 1, low=1, high=len(order.steps))
    place, problems = read_link([number, _SHOWN], query)
    if (place[number], place[_SHOWN]) != (show.moment.step.number, show.moment.revealed):
        show.go(place[number] - 1, revealed=place[_SHOWN])
    lesson = show.moment.step.lesson
    if lesson is None or not lesson.by_key.keys() & query.keys():
        return None, problems
    settings, more = lesson.read(query)
    return settings, problems + more
