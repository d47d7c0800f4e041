"""Serves the peer named in the environment the way app.py serves Plainfit, so that neither waits on the socket."""

import os
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from plainfit.server.no_delay import NoDelay

app = st.App(Path(__file__).with_name(os.environ["PEER"]), middleware=[Middleware(NoDelay)])
