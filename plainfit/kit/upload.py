"""A drop zone that hands over each file once, and keeps no copy."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def take(label: str, key: str, **options: Any) -> tuple[str, bytes] | None:
    """The name and contents of a file that has just arrived. The zone is then empty and ready for another."""
    state = st.session_state
    zone = f"{key}.{state.get(f'{key}.turn', 0)}"

    def receive() -> None:
        file, context = state[zone], get_script_run_ctx()
        if file is not None and context is not None:
            state[f"{key}.arrived"] = file.name, file.getvalue()
            state[f"{key}.turn"] = state.get(f"{key}.turn", 0) + 1
            # Streamlit would hold every file until the visitor leaves.
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

    st.file_uploader(label, key=zone, on_change=receive, **options)
    return state.pop(f"{key}.arrived", None)
