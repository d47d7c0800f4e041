"""Free what visitors leave behind, their uploads above all.

Streamlit keeps a closed tab's session for two minutes in case it reconnects. But it drops the expired ones only when
someone else leaves, so the last visitor's file would stay in memory for as long as the server runs.
"""

import asyncio
import gc
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.state import SessionState

from plainfit.server import system

_SWEEPS_A_LIFETIME = 2


async def sweep() -> None:
    sessions: Any = Runtime.instance()._session_mgr  # Streamlit has no public way to do this
    closed_tabs, anyone_left = sessions._session_storage._cache, False
    while True:
        await asyncio.sleep(max(st.get_option("server.disconnectedSessionTTL"), 1) / _SWEEPS_A_LIFETIME)
        with sessions._storage_lock:
            for _, gone in closed_tabs.expire():
                # Streamlit's main loop goes on holding the last session that it served, so that one must be emptied.
                gone.session.shutdown()
                gone.session._session_state = SessionState()
            still_kept = len(closed_tabs)
        if anyone_left:
            gc.collect()  # a session refers to itself through its widgets' callbacks
            system.return_free_memory()
        anyone_left = still_kept > 0
