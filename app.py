"""Entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from plainfit.router import main
from plainfit.server.identity import Cookie
from plainfit.server.lifespan import lifespan
from plainfit.server.no_delay import NoDelay
from plainfit.workshop.room.doorkeeper import Doorkeeper

# A callable, because with a plain script Streamlit serves a cold link to pages/ without running this file.
app = st.App(main, lifespan=lifespan, middleware=[Middleware(NoDelay), Middleware(Cookie), Middleware(Doorkeeper)])
