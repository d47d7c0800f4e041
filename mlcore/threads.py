"""Work on a long table, shared between two threads. Arrow and NumPy let go of the interpreter while they work."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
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


@contextmanager
def meanwhile(prepare: Callable[[], object], *, rows: int) -> Iterator[None]:
    """Fills caches while the block runs. If that fails, it fails again for whoever asks for the result."""
    with ThreadPoolExecutor(1) as pool:
        if rows > WORTH_THREADS:
            pool.submit(prepare)
        yield
