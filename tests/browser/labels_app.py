"""Awkward text in each kind of place that Streamlit reads as Markdown."""

import streamlit as st

from plainfit.kit.text import literal

for place, words in enumerate(st.query_params.get_all("words")):
    st.title(literal(words), anchor=False)
    st.number_input(literal(words), key=f"box{place}")
