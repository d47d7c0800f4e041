"""Training on request, shared fairly between visitors.

One process does all of it, a turn at a time, in the order asked. So training never takes more than one core, a long
run cannot hold up a short one, visitors with the same settings share one run, and a run stops when nobody is waiting
for it, unless it was given a head start.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache

from mlcore import InputError
from plainfit.letter_trainer import Progress, Recipe

_QUEUE = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handwriting")


@cache
def _trainer() -> "subprocess.Popen[bytes]":
    # Not multiprocessing, which would run whatever Streamlit has put in place of the main module.
    command = [sys.executable, "-P", "-c", "from plainfit.letter_trainer import serve; serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


class _Run:
    progress: Progress

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.finished = False
        self.unattended = False  # it carries on with nobody waiting

    def advance(self) -> None:
        trainer = _trainer()
        assert trainer.stdin and trainer.stdout
        try:
            trainer.stdin.write(pickle.dumps(self._recipe))
            trainer.stdin.flush()
            self.progress, self.finished = pickle.load(trainer.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            _trainer.cache_clear()
            raise InputError("Training was interrupted. Move any control to start it again.") from None


_run = lru_cache(maxsize=32)(_Run)


def trained(recipe: Recipe, watch: Callable[[Progress], None] | None = None) -> Progress:
    """The finished run. Until then `watch` is called after each turn, in the caller's own thread."""
    run = _run(recipe)
    while not run.finished:
        _QUEUE.submit(run.advance).result()
        if watch:
            watch(run.progress)
    return run.progress


def head_start(recipe: Recipe) -> None:
    """Train to the end in the background, although nobody is waiting yet."""
    run = _run(recipe)

    def carry_on() -> None:
        run.advance()
        if not run.finished:
            _QUEUE.submit(carry_on)

    if not run.unattended and not run.finished:
        run.unattended = True
        _QUEUE.submit(carry_on)
