"""The style sheet, for what the theme in .streamlit/config.toml cannot express."""

from pathlib import Path
from urllib.parse import quote

import streamlit as st

from plainfit.kit import palette

_MARK = Path(__file__).with_name("logo.svg").read_text(encoding="utf-8")
_COLOURS = ";".join(f"--pf-{name}:{colour}" for name, colour in palette.NAMED.items())
_LOGO = f'--pf-logo:url("data:image/svg+xml,{quote(_MARK)}")'
_RULES = "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("frame.css", "style.css"))
# On one line, because Streamlit searches every line for indentation on every run.
_SHEET = f"<style>:root{{{_COLOURS};{_LOGO}}}{' '.join(_RULES.split())}</style>"


def apply() -> None:
    st.html(_SHEET)


def projecting() -> bool:
    """Whether this visitor sees the projector view: large type, prose put away."""
    return bool(st.session_state.get("projecting"))
