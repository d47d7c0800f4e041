"""Run a workshop. Which screen this is depends on who is looking, and on the address."""

import streamlit as st

from mlcore import InputError
from plainfit.kit import text
from plainfit.server import identity
from plainfit.workshop import assets, follower, home, notes, projector, show
from plainfit.workshop.room import state

room, current = state.current, show.current()
assets.styles("sidebar")

if room is not None and identity.visitor() not in room.presenters:
    follower.draw(current, room)
elif st.query_params.get("view") == "notes":
    notes.draw(current)
elif "order" in st.query_params:
    try:
        projector.draw(current)
    except InputError as refusal:
        text.warning("This link could not be used.", str(refusal))
        st.query_params.clear()
        home.draw(current)
else:
    home.draw(current)
