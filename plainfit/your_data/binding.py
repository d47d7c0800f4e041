"""Widgets whose state is kept on the bench, because it comes from a visitor's file and may not go in a link."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(key: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
    """Widget options that show `value` and pass on a new one. A `key` outlasts the file, so it names no column."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}
