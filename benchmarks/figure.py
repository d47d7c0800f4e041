"""One row of the benchmark's table. Each module's `measure()` yields them."""

import importlib
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    plainfit: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


def best_time(work: Callable[[], object], runs: int = 3) -> float:
    """The fastest of several runs, in seconds."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def race(work: str, ours: float, peer: str, theirs: float, *, times: float) -> Figure:
    """A row for a target of being `times` faster than a peer."""
    ratio = theirs / ours
    return Figure(
        work, f"{duration(ours)} ({ratio:.1f}×)", f"{peer}: {duration(theirs)}", f"{times:g}×", ratio >= times
    )


def skipped(work: str, lacking: str) -> Figure:
    return Figure(work, f"skipped: needs {lacking}")


def measure_module(name: str) -> tuple[list[Figure], bool]:
    """The rows of one benchmark, and whether it ran to the end."""
    figures: list[Figure] = []
    try:
        for figure in importlib.import_module(f"benchmarks.{name}").measure():
            figures.append(figure)
    except Exception as error:
        traceback.print_exc()
        return [*figures, Figure(f"The {name} benchmark", f"broke: {type(error).__name__}", met=False)], False
    return figures, True
