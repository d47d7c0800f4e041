"""What is on the drawing pad, as a control: the name of a sample, or a visitor's own strokes packed into a link."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.letters import pen
from mlcore.letters.alphabet import LETTERS, SCRIBBLES, STYLES
from mlcore.words import listing
from plainfit.kit.controls import Control

# In a link each stroke is a full stop, then two of these characters for each point: across, then down.
DIGITS = string.digits + string.ascii_letters + "-_"
BLANK = "."
LONGEST = 1200
_PACKED = re.compile(rf"(\.([{re.escape(DIGITS)}]{{2}})*)+")
_SAMPLES = {letter: f"The letter {letter}" for letter in LETTERS} | {name: f"A {name}" for name in SCRIBBLES}


@dataclass(frozen=True, eq=False)
class Drawing(Control[str]):
    """Its widget is the menu of samples, which is how the pad is used from a keyboard."""

    def parse(self, text: str) -> str:
        if text not in _SAMPLES and not (len(text) <= LONGEST and _PACKED.fullmatch(text)):
            raise ValueError(text)
        return text

    def allowed(self) -> str:
        return listing(["a capital letter", *SCRIBBLES, "a drawing made on the pad"], joiner="or")

    def extremes(self) -> Sequence[str]:
        return "A", "Z", *SCRIBBLES, BLANK, ".00", ".00__"

    def widget(self, **common: Any) -> None:
        current = st.session_state.get(common["key"], self.default)
        options = _SAMPLES if current in _SAMPLES else {current: "Your drawing"} | _SAMPLES
        st.selectbox(self.label, list(options), list(options).index(self.default), options.__getitem__, **common)


def strokes(drawing: str) -> list[Floats]:
    """Runs of (across, down) points within 0 to 1."""
    if drawing in _SAMPLES:
        drawn = pen.strokes(SCRIBBLES[drawing]) if drawing in SCRIBBLES else pen.strokes(STYLES[drawing][0], seed=4)
        return [0.15 + 0.7 * stroke for stroke in drawn]
    return [
        np.reshape([DIGITS.index(digit) for digit in stroke], (-1, 2)) / (len(DIGITS) - 1)
        for stroke in drawing.split(".")
        if stroke
    ]
