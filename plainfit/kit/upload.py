"""A drop zone that hands over each file once, and keeps no copy."""

from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from plainfit.server import internals


def take(label: str, key: str, **options: Any) -> tuple[str, bytes] | None:
    """The name and contents of a file that has just arrived. The zone is then empty and ready for another."""
    state = st.session_state
    zone = f"{key}.{state.get(f'{key}.turn', 0)}"

    def receive() -> None:
        # A quick next click sends the zone again, with a marker where the file that was dropped used to be.
        if isinstance(file := state[zone], UploadedFile):
            state[f"{key}.arrived"] = file.name, file.getvalue()
            state[f"{key}.turn"] = state.get(f"{key}.turn", 0) + 1
            internals.drop_upload(file.file_id)

    st.file_uploader(label, key=zone, on_change=receive, **options)
    return state.pop(f"{key}.arrived", None)
