"""Every use of a name that Streamlit, Starlette or uvicorn does not promise to keep. `check` tries them at start-up."""

import logging
import socket
import sys
from asyncio import AbstractEventLoop
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from operator import attrgetter
from typing import Any

from starlette.formparsers import MultiPartParser
from starlette.types import Receive
from streamlit import config
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState

_OF_THE_RUNTIME = (
    "_get_async_objs",
    "_session_mgr._session_storage._cache.expire",
    "_session_mgr._storage_lock",
    "get_app_session",
    "media_file_mgr.clear_session_refs",
    "media_file_mgr.remove_orphaned_files",
    "uploaded_file_mgr.remove_file",
    "uploaded_file_mgr.remove_session_files",
)
_OF_A_SESSION = ("_client_state", "_fragment_storage", "_scriptrunner", "_session_state", "request_rerun", "shutdown")
_OF_THE_CONFIG = ("_config_options", "_main_script_path", "is_manually_set")
_OF_A_STATE = ("_state._new_widget_state.widget_metadata", "_state._old_state", "_state._widget_changed")
_OF_ITS_CLASS = ("_call_callbacks", "_current_interaction_widget_states")
_SENT = "values last sent"


def check() -> None:
    """Refuse to start where a name has gone, rather than keep people's files or leave their phones behind."""
    from uvicorn.protocols.websockets.auto import AutoWebSocketsProtocol

    owners = (
        (_runtime(), _OF_THE_RUNTIME),
        (SafeSessionState(SessionState(), lambda: None), _OF_A_STATE),
        (config, _OF_THE_CONFIG),
        (MultiPartParser, ("spool_max_size",)),
    )
    missing = [name for owner, names in owners for name in names if not _has(owner, name)]
    missing += [name for name in _OF_A_SESSION if name not in _members(AppSession)]
    missing += [name for name in _OF_ITS_CLASS if name not in _members(SessionState)]
    if missing:
        raise RuntimeError(f"This version of Streamlit or Starlette lacks what Plainfit needs: {', '.join(missing)}.")
    if not {"receive", "transport"} <= _members(AutoWebSocketsProtocol):
        logging.getLogger(__name__).warning("This version of uvicorn hides its sockets, so pages may answer slowly.")


def _has(owner: object, dotted_name: str) -> bool:
    with suppress(AttributeError):
        return attrgetter(dotted_name)(owner) is not None
    return False


def _members(kind: Any) -> set[str]:
    """The names on a class, and those that its constructor uses."""
    return {*dir(kind), *kind.__init__.__code__.co_names}


def _runtime() -> Any:
    return Runtime.instance()


def read_settings(script: str, flags: list[str]) -> None:
    """Let `st.get_option` answer, before the server starts, as it will afterwards."""
    from streamlit.web import bootstrap, cli

    given = cli.main_run.make_context("plainfit", [script, *flags], resilient_parsing=True).params
    config._main_script_path = script
    bootstrap.load_config_options({name: value for name, value in given.items() if name not in ("target", "args")})


def is_set(option: str) -> bool:
    return config.is_manually_set(option)


def run_streamlit(script: str, flags: list[str]) -> None:
    from streamlit.web import cli

    config._config_options = None  # or it warns that they have changed since `read_settings`
    cli.main(["run", script, *flags], prog_name="plainfit")


def keep_uploads_off_the_disk() -> None:
    """Starlette moves any upload over 1 MB to a temporary file. Streamlit's own limit bounds their size."""
    MultiPartParser.spool_max_size = sys.maxsize


@contextmanager
def no_screen() -> Iterator[None]:
    """Outside a page's run, let Streamlit's commands draw nowhere, and say nothing of it."""
    for name in ("scriptrunner_utils.script_run_context", "state.session_state_proxy"):
        logging.getLogger(f"streamlit.runtime.{name}").disabled = True
    with DeltaGenerator(root_container=None):  # or a form would mark the main one, which every visitor shares
        yield


def event_loop() -> AbstractEventLoop:
    return _runtime()._get_async_objs().eventloop


def this_tab() -> str:
    """The name of the session whose page is running."""
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(tab: str) -> bool:
    return _runtime().get_app_session(tab) is not None


def is_running(tab: str) -> bool:
    session = _runtime().get_app_session(tab)
    return session is not None and session._scriptrunner is not None


def rerun(tab: str) -> None:
    """Call on the event loop."""
    if session := _runtime().get_app_session(tab):
        session.request_rerun(session._client_state)


def end_expired_tabs() -> set[str]:
    """Returns the closed tabs that are still kept in case they reconnect."""
    sessions = _runtime()._session_mgr
    with sessions._storage_lock:
        for _, gone in sessions._session_storage._cache.expire():
            _end(gone.session)
        return set(sessions._session_storage._cache)


@contextmanager
def dropping_unused_widgets() -> Iterator[None]:
    """Around a whole run. Streamlit keeps the callback of every widget that a tab has ever had, and so its old files.

    Drawing a widget replaces its record, so one that is still the same object afterwards has left the screen.
    """
    context: Any = get_script_run_ctx()
    records = context.session_state._state._new_widget_state.widget_metadata
    before = records.copy()
    yield
    for name, record in before.items():
        if records.get(name) is record:
            records.pop(name, None)


@cache
def ignore_echoes() -> None:
    """A browser sends every widget's value with each click, so a quick one can undo what the last run has just set.

    A value that it had sent before is only an echo, if the visitor has meanwhile touched something else.
    """
    call_callbacks = SessionState._call_callbacks

    def without_echoes(state: Any, **options: Any) -> None:
        widgets, message = state._new_widget_state, state._current_interaction_widget_states.widgets
        records, earlier = widgets.widget_metadata, state._old_state.get(_SENT, {})
        pressed = {each.id for each in message if each.trigger_value or each.json_trigger_value}
        sent = {each.id: hash(each.SerializeToString()) for each in message if each.id not in pressed}
        changed = [name for name in sent if getattr(records.get(name), "callback", 0) and state._widget_changed(name)]
        echoes = [name for name in changed if earlier.get(name) == sent[name]]
        if pressed or echoes != changed:
            state._old_state.update({name: widgets[name] for name in echoes})
        call_callbacks(state, **options)
        state._old_state[_SENT] = sent or earlier

    SessionState._call_callbacks = without_echoes  # type: ignore[method-assign, assignment]


def end_if_closed(tab: str) -> None:
    """Without waiting for it to reconnect. Call on the event loop."""
    sessions = _runtime()._session_mgr
    with sessions._storage_lock:
        if closed := sessions._session_storage._cache.pop(tab, None):
            _end(closed.session)


def _end(session: Any) -> None:
    """Streamlit's main loop goes on holding the last session that it served, so that one must be emptied."""
    session.shutdown()
    session._session_state = SessionState()
    session._fragment_storage.clear()


def drop_files(tab: str) -> None:
    """Its uploads go, and its downloads become unused."""
    _runtime().uploaded_file_mgr.remove_session_files(tab)
    _runtime().media_file_mgr.clear_session_refs(tab)


def drop_unused_downloads() -> None:
    for _ in range(2):  # the first call only marks them
        _runtime().media_file_mgr.remove_orphaned_files()


def drop_upload(file_id: str) -> None:
    """Streamlit would hold every file until the visitor leaves."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def socket_behind(receive: Receive) -> socket.socket | None:
    """ASGI hides the socket, but uvicorn's `receive` is a method of the object that holds it."""
    transport = getattr(getattr(receive, "__self__", None), "transport", None)
    return transport.get_extra_info("socket") if transport else None
