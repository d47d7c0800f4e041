"""Entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from plainfit import housekeeping
from plainfit.no_delay import NoDelay
from plainfit.room.identity import Doorkeeper
from plainfit.router import main

# A callable, because with a plain script Streamlit serves a cold link to pages/ without running this file.
app = st.App(main, lifespan=housekeeping.lifespan, middleware=[Middleware(NoDelay), Middleware(Doorkeeper)])
