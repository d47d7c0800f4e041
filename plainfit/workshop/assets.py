"""The style sheets and scripts that lie beside this file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from plainfit.workshop.show import Moment


def styles(*names: str) -> None:
    st.html(f"<style>{''.join(_source(f'{name}.css') for name in names)}</style>")


def script(name: str, moment: Moment) -> None:
    """Run a script in the browser, and again at each step or reveal. It draws nothing."""
    _component(name)(key=f"script-{name}", data=[moment.index, moment.revealed])


@cache
def _source(file: str) -> str:
    return Path(__file__).with_name(file).read_text(encoding="utf-8")


@cache
def _component(name: str) -> Callable[..., object]:
    return st.components.v2.component(name, js=_source(f"{name}.js"))
