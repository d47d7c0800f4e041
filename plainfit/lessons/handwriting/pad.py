"""The drawing pad. A visitor's strokes live in their session alone: never in a link, a cache or a file."""

from pathlib import Path
from typing import Any

import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import drawing
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.handwriting.controls import DRAWING, OWN

_SCRIPT, _STYLE = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".js", ".css"))
_PAD = """<div class="pad">
<svg viewBox="0 0 1 1" aria-hidden="true"><path/><circle r=".025"/></svg>
<div class="paper" tabindex="0" role="application" aria-label="Drawing pad" aria-describedby="keys"></div>
<button type="button">Clear</button>
<output></output>
<small id="keys">Arrows move the pen. Space lowers or lifts it.</small>
</div>"""
_KEY = "handwriting-pad"
STROKES = "handwriting-strokes"


def pad(page: Page) -> list[Floats]:
    """Draw the pad, and return what is on it."""

    def drawn() -> None:
        with text.refusals():
            st.session_state[STROKES] = drawing.read_strokes(st.session_state[_KEY]["drawn"])
            page.set({DRAWING: OWN})

    name = page.settings[DRAWING]
    strokes = st.session_state.get(STROKES, []) if name == OWN else drawing.sample(name)
    # Not a dict: Streamlit would import pandas to inspect its values, which delays the first guess.
    data = ["" if name == OWN else name, [stroke.round(3).tolist() for stroke in strokes], drawing.MOST_POINTS]
    # Registered on every call, because each server (and each AppTest) keeps its own list of components.
    component: Any = st.components.v2.component("handwriting_pad", html=_PAD, css=_STYLE, js=_SCRIPT)
    component(key=_KEY, data=data, on_drawn_change=drawn)
    return strokes
