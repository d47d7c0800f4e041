"""Free what visitors leave behind, their uploads above all.

Streamlit keeps a closed tab's session for two minutes in case it reconnects. But it drops the expired ones only when
someone else leaves, so the last visitor's file would stay in memory for as long as the server runs.
"""

import asyncio
import gc
import logging

import streamlit as st

from plainfit.server import identity, internals, lockers, system

LONGEST_WAIT_SECONDS = 5


async def sweep() -> None:
    while True:
        await asyncio.sleep(min(max(st.get_option("server.disconnectedSessionTTL"), 1) / 2, LONGEST_WAIT_SECONDS))
        try:
            # Both run, whatever the first returns.
            if _end_tabs() | _empty_lockers():
                gc.collect()  # a session refers to itself through its widgets' callbacks
                internals.drop_unused_downloads()
                system.return_free_memory()
        except Exception:  # nobody awaits this task, so it would end without a word
            logging.getLogger(__name__).exception("Plainfit could not free what visitors left. It will try again.")


def _end_tabs() -> bool:
    """Returns whether any has ended."""
    may_reconnect = internals.end_expired_tabs()
    ended = [tab for tab in identity.tabs.copy() if tab not in may_reconnect and not internals.is_connected(tab)]
    for tab in ended:
        internals.drop_files(tab)
        del identity.tabs[tab]
    return bool(ended)


def _empty_lockers() -> bool:
    """Returns whether any has been emptied."""
    tabs, store = identity.tabs.copy(), lockers.everyones
    present = {visitor for tab, visitor in tabs.items() if internals.is_connected(tab)}
    store.expire(present=present, may_reconnect=set(tabs.values()))
    emptied = store.emptied - {visitor for tab, visitor in tabs.items() if internals.is_running(tab)}
    store.emptied.difference_update(emptied)
    for tab, visitor in tabs.items():
        if visitor in emptied:
            internals.end_if_closed(tab)
            if store.was_lost(visitor):
                internals.rerun(tab)
    return bool(emptied)
