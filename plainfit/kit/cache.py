"""A cache for slow results that every visitor shares. Never give it a visitor's own data."""

import streamlit as st

# Slower to consult than functools.cache, but visitors who arrive together wait for one result.
shared = st.cache_resource(max_entries=256, show_spinner=False)
