"""The lesson's controls."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from plainfit.kit.controls import Choice, Control, Slider, Text, Toggle, shuffle


@dataclass(frozen=True, eq=False, kw_only=True)
class Measurements(Text):
    """A box with a drop on each line."""

    longest: int = 600

    def extremes(self) -> list[str]:
        return [*super().extremes(), "5 0", "1000 1000", "50 30\n100 55\n150 80"]

    def widget(self, **common: Any) -> None:
        example = "Drop, then bounce, in cm:\n100 55\n150 80"
        st.text_area(self.label, self.default, 112, placeholder=example, **common)


BALL = Choice(
    "ball",
    "Ball",
    "tennis",
    options={"tennis": "Tennis ball", "golf": "Golf ball", "table-tennis": "Table tennis ball"},
)
DROPS = Slider("drops", "Number of drops", 8, low=3, high=20, term="data")
ERROR = Slider("error", "Measuring error", 6, low=0, high=15, format="%d cm", term="noise")
SHUFFLE = shuffle(first=1)
OWN = Measurements(
    "own", "Or drop a real ball, and type it in", "", help="One drop on each line, or paste two columns."
)
OWN_NEW = Measurements("own_new", "Drop your ball again, and type it in", "", help="One new drop on each line.")

SLOPE = Slider("slope", "Slope of your line", 0.3, low=0.0, high=1.0, step=0.01, term="slope")
START = Slider("start", "The machine's first guess", 0.95, low=0.0, high=1.0, step=0.05, term="slope")
STRIDE = Choice(
    "stride",
    "Size of its steps",
    "medium",
    options={"small": "Small", "medium": "Medium", "large": "Large"},
    term="learning rate",
)
BATCH = Slider("batch", "Batch of new drops", 1, low=1, high=20, term="test set")

TOWER = Slider("tower", "Height of the tower", 50, low=2, high=100, format="%d m")
AIR = Toggle("air", "Air", True, help="Switch it off to make every drop in a vacuum.")
DROPPED = Toggle("dropped", "Drop the ball", False)

SIMULATION: tuple[Control[Any], ...] = (DROPS, ERROR, BALL, SHUFFLE)
CONTROLS = (*SIMULATION, OWN, OWN_NEW, SLOPE, START, STRIDE, BATCH, TOWER, AIR, DROPPED)
