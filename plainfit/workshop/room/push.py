"""Rerun other people's pages when something they show has changed, so that nobody has to poll."""

import asyncio
import threading
import time

from plainfit.server import internals

_AT_ONCE = 4  # more threads finish no sooner, starve the presenter's page, and each miss the same cache
_SLOW_SECONDS = 1.0  # a run this long stops holding up the queue
_TICK_SECONDS = 0.004


class _Courier:
    """Works through the pages that are owed a rerun, on the server's event loop."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.channels: dict[str, Channel] = {}  # by session
        self.due: dict[str, float] = {}
        self._running: list[tuple[str, float]] = []
        self._timer: asyncio.TimerHandle | None = None

    def deliver(self) -> None:
        now = time.monotonic()
        self._running = [
            (tab, at) for tab, at in self._running if internals.is_running(tab) and now - at < _SLOW_SECONDS
        ]
        with self.lock:
            for name, due in sorted(self.due.items(), key=lambda owed: owed[1]):
                if due > now or len(self._running) >= _AT_ONCE:
                    break
                if internals.is_running(name):
                    continue  # interrupting a run could drop the vote that started it
                del self.due[name]
                internals.rerun(name)
                self._running.append((name, now))
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self.deliver) if self.due else None


_courier = _Courier()


class Channel:
    """The pages that show one thing. A page listens to one channel at most."""

    def listen(self) -> None:
        """Call before reading the state, on every run."""
        with _courier.lock:
            if internals.this_tab() not in _courier.channels:
                is_connected = internals.is_connected
                _courier.channels = {name: each for name, each in _courier.channels.items() if is_connected(name)}
            _courier.channels[internals.this_tab()] = self
            _courier.due.pop(internals.this_tab(), None)

    def wake(self, *, after: float = 0) -> None:
        """Rerun the listeners in `after` seconds. Calls made meanwhile share that rerun."""
        due = time.monotonic() + after
        with _courier.lock:
            owed = [name for name, channel in _courier.channels.items() if channel is self]
            _courier.due |= {name: min(due, _courier.due.get(name, due)) for name in owed}
        if owed:
            internals.event_loop().call_soon_threadsafe(_courier.deliver)


def stop_listening() -> None:
    with _courier.lock:
        _courier.channels.pop(internals.this_tab(), None)
