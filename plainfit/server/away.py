"""What a page does while it cannot reach the app: it says so, and catches up when it can."""

from pathlib import Path

import streamlit as st

from plainfit.kit import style


def prepare(advice: str) -> None:
    """Call on every run. The words are sent now, since none can be sent when they are needed."""
    style.add(Path(__file__).with_suffix(".css"))
    st.html(f'<p class="pf-away" role="status"><b>Plainfit is away for the moment.</b> {advice}</p>')
    _catch_up_on_reconnecting()


@st.fragment(run_every=24 * 60 * 60)
def _catch_up_on_reconnecting() -> None:
    """A page that reconnects asks for a fresh run only if it has a timer."""
