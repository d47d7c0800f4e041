"""The file in which a room outlasts its process. Only its owner can read it, and each port has its own."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

HOURS_KEPT = 12  # after the app stops


def folder() -> Path:
    return Path(os.environ.get("PLAINFIT_STATE_DIR") or platformdirs.user_state_dir("plainfit", appauthor=False))


def path(port: int) -> Path:
    return folder() / f"room-{port}.json"


def ports() -> set[int]:
    """Those that have a saved room."""
    names = (file.stem.removeprefix("room-") for file in folder().glob("room-*.json"))
    return {int(name) for name in names if name.isdecimal()}


def write(file: Path, record: dict[str, Any]) -> None:
    """On the disk when it returns. Cut short at any point, it leaves the old file whole."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = _draft(file)
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
        stream.write(json.dumps(record))
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def delete(file: Path) -> None:
    for each in (file, _draft(file)):
        each.unlink(missing_ok=True)


def delete_expired() -> None:
    for file in folder().glob("room-*.*"):
        with suppress(OSError):  # another app may be starting too
            if time.time() - file.stat().st_mtime > HOURS_KEPT * 60 * 60:
                file.unlink()


def _draft(file: Path) -> Path:
    return file.with_suffix(".draft")
