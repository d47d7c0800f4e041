"""The style sheets and the script that lie beside this file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st


def styles(*names: str) -> None:
    st.html(f"<style>{''.join(_source(f'{name}.css') for name in names)}</style>")


def clicker() -> None:
    """Let the arrow keys and a clicker press Next and Back. It draws nothing."""
    _clicker()(key="clicker")


@cache
def _source(file: str) -> str:
    return Path(__file__).with_name(file).read_text(encoding="utf-8")


@cache
def _clicker() -> Callable[..., object]:
    return st.components.v2.component("clicker", js=_source("clicker.js"))
