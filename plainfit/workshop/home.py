"""Where a trainer starts: choose a running order, print it, and present it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from mlcore import InputError
from mlcore.words import listing, quoted
from plainfit import catalogue
from plainfit.kit import share, text, upload
from plainfit.workshop import printouts, projector, reading, results
from plainfit.workshop.order import Order
from plainfit.workshop.room import state, storage
from plainfit.workshop.room.state import Room
from plainfit.workshop.show import Show

_LABELS = {name: f"{name} minutes" for name in reading.READY_MADE} | {reading.OWN: "Your own"}


def draw(show: Show) -> None:
    st.title(catalogue.WORKSHOP.question, anchor=False)
    running = show.moment.order.name if show.moment else reading.READY_MADE[1]
    name = st.segmented_control(
        "Running order",
        list(_LABELS),
        default=running,
        required=True,
        format_func=_LABELS.__getitem__,
        key="running-order",
        label_visibility="collapsed",
        wrap=True,
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        order = _own(show) if name == reading.OWN else reading.ready_made(name)
        if order:
            _overview(show, order)
    with right:
        _advice(show)
        if order:
            _downloads(order)


def _own(show: Show) -> Order | None:
    if file := upload.take("A running order, as a TOML file", "order-file", type="toml", max_upload_size=1):
        name, contents = file
        try:
            show.own_order = reading.own_order(contents)
        except InputError as refusal:
            text.notice("bad", f"{quoted(name)} was not used.", str(refusal))
    elif show.own_order is None:
        text.plain("To write one, download a ready-made running order and change it in any text editor.")
    return show.own_order


def _overview(show: Show, order: Order) -> None:
    text.heading(order.title)
    text.plain(order.about)
    with st.container(horizontal=True):
        _ways_to_start(show, order)
    rows = [(order.starts(step), step.words("headline"), step.kind) for step in order.steps]
    text.table(["Starts", "Step", "What is on screen"], rows)


def _ways_to_start(show: Show, order: Order) -> None:
    moment = show.moment if show.moment and show.moment.order.name == order.name else None

    def present(*, forget: bool = False) -> None:
        if forget or not (show.moment and show.moment.order.name == order.name):
            show.start(order, forget=forget)
        elif show.moment.order is not order:
            show.carry_on(order)
        assert show.moment
        st.query_params.from_dict(projector.place_in_link(show.moment))

    label = f"Resume at step {show.place_in(order) + 1}" if moment else "Start presenting"
    look: dict[str, Any] = {"type": "primary", "icon": ":material/play_arrow:"}
    if lost := show.would_lose(order):
        changed = listing([quoted(step.words("headline")) for step in lost])
        with st.popover(label, **look):
            text.plain(f"This version no longer asks the same in {changed}, so the room's answers to that would go.")
            st.button("Forget those answers and go on", "start-anyway", on_click=present)
            results.downloads(show, show.orders[order.name], key="correcting")
    else:
        st.button(label, "start", on_click=present, **look)
    st.link_button("Speaker notes", "?view=notes", icon=":material/open_in_new:")
    afresh = partial(present, forget=True)
    if show.has_answers(show.orders.get(order.name, order)):
        with st.popover("Start again"):
            text.plain("This forgets the room's answers. To keep a copy, download them under Results first.")
            st.button("Forget them and start again", "again", on_click=afresh)
    elif moment:
        st.button("Start again", "again", on_click=afresh)


def _ending(show: Show, room: Room) -> None:
    def end() -> None:
        for person in list(room.people.values()):
            person.rename("")
        show.end()

    if room.unsaved_because:
        text.warning("The room is not being saved.", f"{room.unsaved_because}. A restart would lose its answers.")
    if show.has_ended:
        text.small("The workshop has ended, and its answers have been deleted.")
        return
    text.small(f"If Plainfit stops, start it again within {storage.HOURS_KEPT} hours and the room carries on.")
    with st.popover("End the workshop", icon=":material/stop_circle:"):
        text.plain("This deletes the room's answers for good.")
        st.button("Delete the answers and end", "end", on_click=end)
        if show.moment and show.has_answers(show.moment.order):
            results.downloads(show, show.moment.order, key="ending")


def _advice(show: Show) -> None:
    text.eyebrow("How it goes")
    text.say(
        "Ask the question on the screen. Let people commit to an answer, then reveal.",
        "**→** or a clicker reveals and moves on, and **←** goes back. The controls stay live, "
        "and **Reset step** puts them back.",
        "Keep the **speaker notes** on your own screen. They follow the projector, and can drive it.",
    )
    text.eyebrow("Phones")
    if room := state.current:
        text.notice("good", "The room is open.", f"People join at {room.url} with the code {room.code}.")
        _ending(show, room)
    else:
        text.say("A show of hands works. For polls and games on phones, double-click **Start a room**, or run:")
        st.code("plainfit --room", language=None)


def _downloads(order: Order) -> None:
    text.eyebrow("To print or change")
    files: dict[str, tuple[str, str, Callable[[], str]]] = {
        "Handout": ("handout.html", "text/html", partial(printouts.handout, order)),
        "Handout with answers": ("answers.html", "text/html", partial(printouts.with_answers, order, share.home())),
        "Facilitator's guide": ("guide.html", "text/html", partial(printouts.guide, order)),
        "Running order": ("running-order.toml", "application/toml", lambda: order.source),
    }
    with st.container(horizontal=True):
        for label, (file, kind, make) in files.items():
            st.download_button(label, make, file, kind, on_click="ignore", icon=":material/download:")
