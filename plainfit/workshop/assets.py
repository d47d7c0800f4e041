"""The style sheets and the script that lie beside this file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from plainfit.kit import style

_HERE = Path(__file__).parent


def styles(*names: str) -> None:
    style.add(*(_HERE / f"{name}.css" for name in names))


def clicker() -> None:
    """Let the arrow keys and a clicker press Next and Back, and the pointer land true. It draws nothing."""
    _clicker()(key="clicker")


@cache
def _clicker() -> Callable[..., object]:
    script = "".join((_HERE / name).read_text(encoding="utf-8") for name in ("zoom.js", "clicker.js"))
    return st.components.v2.component("clicker", js=script)
