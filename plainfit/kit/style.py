"""The style sheet, for what the theme in .streamlit/config.toml cannot express."""

from pathlib import Path

import streamlit as st

from plainfit.kit import palette

_COLOURS = ";".join(f"--pf-{name}:{colour}" for name, colour in palette.NAMED.items())
_SHEET = f"<style>:root{{{_COLOURS}}}{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"


def apply() -> None:
    st.html(_SHEET)


def projecting() -> bool:
    """Whether this visitor sees the projector view: large type, prose put away."""
    return bool(st.session_state.get("projecting"))
