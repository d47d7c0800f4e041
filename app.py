"""Entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route

from plainfit.router import main, to_start
from plainfit.server.identity import Cookie
from plainfit.server.lifespan import lifespan
from plainfit.server.no_delay import NoDelay
from plainfit.server.same_origin import SameOrigin
from plainfit.workshop.room.doorkeeper import Doorkeeper

MIDDLEWARE = [Middleware(SameOrigin), Middleware(NoDelay), Middleware(Cookie), Middleware(Doorkeeper)]

# A callable, because with a plain script Streamlit serves a cold link to pages/ without running this file.
app = st.App(main, lifespan=lifespan, routes=[Route("/start", to_start)], middleware=MIDDLEWARE)
