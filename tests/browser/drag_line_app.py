"""The dragged line on its own, as a page with two free handles."""

import streamlit as st

from mlcore.words import dollars
from plainfit.kit import style
from plainfit.kit.chart import Axis
from plainfit.kit.drag_line import Line, Rival, drag_line

style.apply()
line = st.session_state.get("line", Line(400, 0))
drag_line(
    [10, 30, 50, 70, 90],
    [200, 350, 450, 700, 800],
    line,
    x_axis=Axis("Hours", domain=(0, 100)),
    y_axis=Axis("Fee", dollars, domain=(0, 1000)),
    alt="Five matters.",
    key="guess",
    on_release=lambda moved: st.session_state.update(line=moved),
    rivals=[Rival(Line(112.5, 7.75), "The machine's")],
    handles=(20, 80),
)
st.text(f"Heights {line(20):.0f} and {line(80):.0f}")
st.button("Start again", on_click=st.session_state.pop, args=("line",))
