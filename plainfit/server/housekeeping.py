"""Free what visitors leave behind, their uploads above all.

Streamlit keeps a closed tab's session for two minutes in case it reconnects. But it drops the expired ones only when
someone else leaves, so the last visitor's file would stay in memory for as long as the server runs.
"""

import asyncio
import gc
import logging

import streamlit as st

from plainfit.server import internals, system

_SWEEPS_A_LIFETIME = 2


async def sweep() -> None:
    anyone_left = False
    while True:
        await asyncio.sleep(max(st.get_option("server.disconnectedSessionTTL"), 1) / _SWEEPS_A_LIFETIME)
        try:
            still_kept = internals.end_expired_tabs()
            if anyone_left:
                gc.collect()  # a session refers to itself through its widgets' callbacks
                system.return_free_memory()
            anyone_left = still_kept > 0
        except Exception:  # nobody awaits this task, so it would end without a word
            logging.getLogger(__name__).exception("Plainfit could not free what visitors left. It will try again.")
