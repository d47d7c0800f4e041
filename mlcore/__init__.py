"""Plainfit's arithmetic: arrays, frames and bytes in, typed results out."""

import importlib
from typing import TYPE_CHECKING, Any

from mlcore.errors import Ambiguous, InputError

if TYPE_CHECKING:
    from mlcore.analysis.run import analyse, audit, compare
    from mlcore.reading.read import read_table

__all__ = ["Ambiguous", "InputError", "analyse", "audit", "compare", "read_table"]
_HOMES = {"read_table": "mlcore.reading.read"} | dict.fromkeys(("analyse", "audit", "compare"), "mlcore.analysis.run")


def __getattr__(name: str) -> Any:
    """Import on first use, so that a lesson never waits for the file reader's libraries."""
    if name not in _HOMES:
        raise AttributeError(f"module 'mlcore' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
