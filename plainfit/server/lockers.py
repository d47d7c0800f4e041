"""One object for each browser, in memory, that outlasts a reload and a lost connection."""

import threading
from collections.abc import Collection
from dataclasses import dataclass
from time import monotonic
from typing import Any

from mlcore import InputError
from plainfit.server import identity, internals

SECONDS_KEPT = 10 * 60  # after the browser's last tab closes
MOST_BYTES = 2 * 1024**3
MOST_LOCKERS = 1000
_LOSSES_REMEMBERED = 10_000


@dataclass
class _Locker:
    contents: Any
    size: int
    can_return: bool
    left_at: float | None = None


class Lockers:
    """By visitor. When they are full, those who have left lose theirs first, then whoever has been idle longest."""

    def __init__(self) -> None:
        self._lockers: dict[str, _Locker] = {}  # the last used comes last
        self._lost: dict[str, None] = {}
        self._lock = threading.RLock()
        self.emptied: set[str] = set()  # whose tabs may still refer to what has gone

    def get(self, visitor: str) -> Any:
        with self._lock:
            if locker := self._lockers.pop(visitor, None):
                self._lockers[visitor], locker.left_at = locker, None
            return locker.contents if locker else None

    def put(self, visitor: str, contents: object, size: int, *, can_return: bool = True) -> None:
        if size > MOST_BYTES:
            raise InputError(f"This would take more than {MOST_BYTES // 1024**3} GB of memory. Use fewer rows.")
        with self._lock:
            if self.get(visitor) is not contents:
                self.forget(visitor)
            elif self._lockers[visitor].size not in (0, size):  # part of it may have been replaced
                self.emptied.add(visitor)
            others = {name: locker for name, locker in self._lockers.items() if name != visitor}
            excess = size + sum(locker.size for locker in others.values()) - MOST_BYTES
            self._lockers[visitor] = _Locker(contents, size, can_return)
            for name in sorted(others, key=lambda name: others[name].left_at is None):
                if len(self._lockers) > MOST_LOCKERS or (excess > 0 and others[name].size):
                    excess -= others[name].size
                    self._lose(name)

    def forget(self, visitor: str) -> None:
        with self._lock:
            self._lost.pop(visitor, None)
            if self._lockers.pop(visitor, None):
                self.emptied.add(visitor)

    def was_lost(self, visitor: str) -> bool:
        return visitor in self._lost

    def expire(self, *, present: Collection[str], may_reconnect: Collection[str]) -> None:
        """The wait starts when an absence is first seen, so a laptop that has just woken has time to reconnect."""
        with self._lock:
            for visitor, locker in list(self._lockers.items()):
                wait = SECONDS_KEPT if locker.can_return or visitor in may_reconnect else 0
                if visitor in present:
                    locker.left_at = None
                elif locker.left_at is None:
                    locker.left_at = monotonic()
                elif monotonic() - locker.left_at >= wait:
                    self._lose(visitor)

    def _lose(self, visitor: str) -> None:
        held_something = self._lockers[visitor].size
        self.forget(visitor)
        if held_something:
            self._lost[visitor] = None
        if len(self._lost) > _LOSSES_REMEMBERED:
            del self._lost[next(iter(self._lost))]


everyones = Lockers()


def get() -> Any:
    """What this browser last put, or None."""
    return everyones.get(identity.visitor())


def put(contents: object, *, size: int) -> None:
    """Keep `contents` for this browser, in place of what it had. `size` is the memory it takes, in bytes."""
    everyones.put(identity.visitor(), contents, size, can_return=identity.can_return())


def forget() -> None:
    """Drop this browser's object now, with its uploads and downloads, and redraw its other tabs."""
    everyones.forget(identity.visitor())
    for tab in identity.tabs_of(identity.visitor()):
        internals.drop_files(tab)
        if tab != internals.this_tab():
            internals.event_loop().call_soon_threadsafe(internals.rerun, tab)
    internals.drop_unused_downloads()


def was_lost() -> bool:
    """Whether this browser's object went without its asking, by time or for space. `put` and `forget` clear this."""
    return everyones.was_lost(identity.visitor())
