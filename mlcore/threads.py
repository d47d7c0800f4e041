"""Work on a long table, shared between two threads. Arrow and NumPy let go of the interpreter while they work."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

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
def one_blas_thread(*, rows: int) -> Iterator[None]:
    """On tall, narrow matrices its others only spin, on the core that our second thread needs.

    The setting is the whole process's, so whoever finds it at 1 already leaves it to whoever put it there.
    """
    spinning = rows > WORTH_THREADS and any(each.num_threads > 1 for each in _blas().lib_controllers)
    with _blas().limit(limits=1) if spinning else nullcontext():
        yield


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def meanwhile(prepare: Callable[[], object], *, rows: int) -> Iterator[None]:
    """Fills caches while the block runs. If that fails, it fails again for whoever asks for the result."""
    with one_blas_thread(rows=rows), ThreadPoolExecutor(1) as pool:
        if rows > WORTH_THREADS:
            pool.submit(prepare)
        yield
