"""The style sheet, for what the theme in .streamlit/config.toml cannot express, and the page-wide script."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

import streamlit as st

from plainfit.kit import palette

_MARK = Path(__file__).with_name("logo.svg").read_text(encoding="utf-8")
_COLOURS = ";".join(f"--pf-{name}:{colour}" for name, colour in palette.NAMED.items())
_LOGO = f'--pf-logo:url("data:image/svg+xml,{quote(_MARK)}")'
_COMMON = Path(__file__).with_name("frame.css"), Path(__file__).with_name("style.css")
_SCRIPTS = (Path(__file__).with_name(f"{name}.js") for name in ("clicks", "copy", "history", "in_view"))
_BLOCKS = "".join(f"{{{script.read_text(encoding='utf-8')}}}" for script in _SCRIPTS)
_SCRIPT = f"if (!window.plainfit) {{ window.plainfit = true; {_BLOCKS} }}"  # once, however often it is drawn


def apply() -> None:
    st.html(f"<style>:root{{{_COLOURS};{_LOGO}}}{_rules(_COMMON)}</style>")
    st.html(f'<p class="pf-script"></p><script>{_SCRIPT}</script>', unsafe_allow_javascript=True)


def add(*sheets: Path) -> None:
    """A page's own rules."""
    st.html(f"<style>{_rules(sheets)}</style>")


def add_lesson(address: str) -> None:
    if sheet := _lesson_sheet(address):
        add(sheet)


@cache
def _lesson_sheet(address: str) -> Path | None:
    return next(Path(__file__).parents[1].glob(f"lessons/{address}/style.css"), None)


@cache
def _rules(sheets: tuple[Path, ...]) -> str:
    """On one line, because Streamlit searches every line for indentation on every run."""
    return " ".join("".join(sheet.read_text(encoding="utf-8") for sheet in sheets).split())


def projecting() -> bool:
    """Whether this visitor sees the projector view: large type, prose put away."""
    return bool(st.session_state.get("projecting"))
