"""The libraries' private names are in one module, which notices when one has gone."""

import ast
import asyncio
from types import SimpleNamespace

import pytest

from plainfit import ROOT
from plainfit.server import housekeeping, internals

SOURCE = [ROOT / "app.py", *(ROOT / "plainfit").rglob("*.py"), *(ROOT / "pages").glob("*.py")]
DOCUMENTED = (
    "streamlit.delta_generator.DeltaGenerator",
    "streamlit.errors.",
    "streamlit.typing.",
    *(f"starlette.{module}." for module in ("datastructures", "middleware", "requests", "responses", "routing")),
    "starlette.types.",
    "starlette.websockets.",
)
BEHIND_ST = {"runtime", "config", "web", "elements", "proto"}
OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}


def private_names(source):
    tree = ast.parse(source)
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)} | OF_NAMED_TUPLES
    reached = [(ast.unparse(node.value), node.attr) for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    own |= {name for owner, name in reached if owner in ("self", "cls")}
    for owner, name in reached:
        hidden = name.startswith("_") and not name.endswith("__") and name not in own
        if hidden or name == "__self__" or (owner == "st" and name in BEHIND_ST):
            yield name
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            if name.startswith(("streamlit.", "starlette.", "uvicorn")) and not name.startswith(DOCUMENTED):
                yield name


def test_no_other_file_uses_a_private_name():
    found = {path.relative_to(ROOT).as_posix(): set(private_names(path.read_bytes())) for path in SOURCE}
    assert {"_session_mgr", "streamlit.runtime.Runtime"} <= found.pop("plainfit/server/internals.py")
    assert {path: names for path, names in found.items() if names} == {}


def test_every_private_attribute_in_use_is_checked():
    listed = (*internals._OF_THE_RUNTIME, *internals._OF_A_SESSION, *internals._OF_A_STATE, *internals._OF_THE_CONFIG)
    checked = {part for name in (*listed, *internals._OF_ITS_CLASS) for part in name.split(".")}
    used = set(private_names((ROOT / "plainfit/server/internals.py").read_bytes()))
    assert {name for name in used if name.startswith("_")} - {"__self__"} <= checked


def test_the_server_refuses_to_start_without_one(monkeypatch):
    monkeypatch.setattr(internals, "_runtime", lambda: SimpleNamespace(_session_mgr=SimpleNamespace()))
    with pytest.raises(RuntimeError, match=r"version of Streamlit.*_session_mgr\._storage_lock"):
        internals.check()


def test_a_failed_sweep_is_reported_and_tried_again(monkeypatch, caplog):
    waits = iter(range(2))

    async def wait_twice(seconds):
        if next(waits, None) is None:
            raise asyncio.CancelledError

    monkeypatch.setattr(internals, "_runtime", SimpleNamespace)
    monkeypatch.setattr(housekeeping.asyncio, "sleep", wait_twice)
    with pytest.raises(asyncio.CancelledError):
        housekeeping.sweep().send(None)
    assert caplog.text.count("could not free") == 2
