"""The pages that Plainfit's are timed against."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from harness.driver import STREAMLIT, serve

_HERE = Path(__file__).parent
_PRIVATE = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
_OUR_SETTINGS = ("--runner.postScriptGC=false", "--server.fileWatcherType=none")


def serve_peer(name: str, *, our_settings: bool) -> AbstractContextManager[Any]:
    """Started from this folder, where Streamlit does not find the project's own configuration."""
    script, settings = ("tuned", _OUR_SETTINGS) if our_settings else (name, ())
    return serve([*STREAMLIT, f"{script}.py", *_PRIVATE, *settings], cwd=_HERE, env={"PEER": f"{name}.py"})
