"""The presenter's controls, which the projector and the speaker notes share."""

from html import escape

import streamlit as st

from plainfit.kit import text
from plainfit.workshop import results
from plainfit.workshop.room import state
from plainfit.workshop.show import Moment, Show


def buttons(show: Show, moment: Moment, *, moved: bool = False) -> None:
    """Back, next and reset. `moved` says that the controls are no longer as the step set them."""
    st.button("Back", key="back", icon=":material/arrow_back:", on_click=show.back, disabled=moment.is_first)
    label, icon = ("Reveal", ":material/visibility:") if moment.awaits_reveal else ("Next", ":material/arrow_forward:")
    st.button(label, "next", on_click=show.forward, type="primary", icon=icon, disabled=moment.is_last, width=120)
    st.button(
        "Reset step",
        key="reset",
        icon=":material/restart_alt:",
        on_click=show.reset,
        type="secondary" if moved else "tertiary",
    )


@st.fragment(run_every=20)
def progress(show: Show) -> None:
    if moment := show.moment:
        order, gone = moment.order, show.minutes_gone()
        place = f"Step {moment.step.number} of {len(order.steps)}"
        clock = f"{int(gone)} of {order.minutes:g} min, {pace(moment, gone)}"
        if state.current and state.current.unsaved_because:
            place = f"Not being saved · {place}"
        done = moment.step.number / len(order.steps)
        st.html(f'<p class="pf-progress" style="--share:{done:.1%}">{escape(place)} · {escape(clock)}</p>')


def pace(moment: Moment, gone: float) -> str:
    """Any time within the step's own slot is on time."""
    early = int(moment.order.minutes_before(moment.index) - gone)
    late = int(gone - moment.order.minutes_before(moment.index + 1))
    return f"{late} behind" if late > 0 else f"{early} ahead" if early > 0 else "on time"


def menus(show: Show, moment: Moment) -> None:
    """Jump to a step, and manage the room's answers. Each is filled only while it is open."""

    def jump(index: int) -> None:
        show.go(index)
        st.session_state["steps"] = False

    steps = st.popover("Steps", type="tertiary", key="steps", on_change="rerun")
    if steps.open:
        with steps, st.container(gap=None):
            for index, step in enumerate(moment.order.steps):
                label = text.literal(f"{step.number}. {step.words('headline')}")
                here = ":material/play_arrow:" if step is moment.step else None
                st.button(label, f"jump-{index}", on_click=jump, args=(index,), type="tertiary", icon=here)
    answers = st.popover("Results", type="tertiary", key="results", on_change="rerun")
    if answers.open:
        with answers:
            results.manage(show, moment)
    else:
        results.put_away()
