"""The door of the room: the code lets a person in, and the key lets them present."""

import streamlit as st

from plainfit.kit import text
from plainfit.server import identity
from plainfit.workshop.room.state import Room


def is_open(room: Room) -> bool:
    """Whether this visitor is in, counting a code in their link."""
    if (code := st.query_params.pop("room", None)) is not None and identity.visitor() not in room:
        with text.refusals():
            room.admit(identity.visitor(), code)
    return identity.visitor() in room


def ask_for_code(room: Room) -> bool:
    """Draw the door. True once the visitor has come through it."""
    with st.container(width=420):
        st.space()
        st.title("Join the room", anchor=False)
        with st.form("door", border=False):
            code = st.text_input("Room code, from the presenter's screen", max_chars=20, key="code", autocomplete="off")
            if st.form_submit_button("Join", type="primary", key="join"):
                with text.refusals():
                    room.admit(identity.visitor(), code)
        text.small("You need no account and no name. The presenter can save the room's answers.")
        with st.expander("I am the presenter"):
            ask_for_key(room)
    return identity.visitor() in room


def ask_for_key(room: Room) -> bool:
    """True once the visitor has given the presenter's key. It is typed masked, and never read from a link."""
    with st.form("presenter", border=False, clear_on_submit=True):
        key = st.text_input("Presenter's key", type="password", max_chars=40, key="key", autocomplete="off")
        if st.form_submit_button("Present", key="present"):
            with text.refusals():
                room.admit_presenter(identity.visitor(), key)
    return identity.visitor() in room.presenters
