"""Work on a long table, shared between two threads. Arrow and NumPy let go of the interpreter while they work."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Done = TypeVar("Done")
WORTH_THREADS = 50_000  # rows


def side_by_side(work: Callable[[Item], Done], items: Iterable[Item], *, rows: int) -> Iterator[Done]:
    """As `map`."""
    if rows <= WORTH_THREADS:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(work, items)


def a_step_ahead(work: Callable[[Item], Done], items: Iterable[Item]) -> Iterator[Done]:
    """As `map`, for more items than should be held at once. The next is worked on while this one is used."""
    with ThreadPoolExecutor(1) as pool:
        waiting: deque[Future[Done]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 2:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


@contextmanager
def meanwhile(prepare: Callable[[], object], *, rows: int) -> Iterator[None]:
    """Fills caches while the block runs. If that fails, it fails again for whoever asks for the result."""
    with ThreadPoolExecutor(1) as pool:
        if rows > WORTH_THREADS:
            pool.submit(prepare)
        yield
