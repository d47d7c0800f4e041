"""A slider and one line of text: the least that any Streamlit page can cost."""

import streamlit as st

st.text(f"K is {st.sidebar.slider('K', 1, 100, 5)}")
