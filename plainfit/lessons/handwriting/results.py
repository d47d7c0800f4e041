"""From settings to results.

One process trains every network, because on a busy server a thread starves: each of its many small array operations
queues for the interpreter lock. It takes a turn at a time, in the order asked. So training never takes more than one
core, a long run cannot hold up a short one, visitors with the same settings share one run, and a run stops when nobody
is waiting for it, unless it was given a head start.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from mlcore import InputError
from mlcore.arrays import Floats, Mask
from mlcore.teaching.handwriting import perceptron
from mlcore.teaching.handwriting.letters import pixels
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.network import Network
from mlcore.teaching.handwriting.perceptron import CASES, PATTERNS, Perceptron
from mlcore.teaching.handwriting.trainer import Progress, Recipe
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import controls

_SERVE = "import sys; from mlcore.teaching.handwriting.trainer import serve; serve(sys.stdin.buffer, sys.stdout.buffer)"
_QUEUE = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handwriting")
MADE_UP = "The training letters are made up: Plainfit generates them from pen strokes."


@dataclass(frozen=True, eq=False)
class Attempt:
    """A perceptron, and the answers wanted of it for the four cases."""

    unit: Perceptron
    wanted: Mask

    @property
    def correct(self) -> Mask:
        return self.unit.says_yes(CASES) == self.wanted

    @property
    def solved(self) -> bool:
        return bool(self.correct.all())

    @property
    def score(self) -> str:
        return f"{self.correct.sum()} of {len(CASES)}"


def by_hand(settings: Settings) -> Attempt:
    weights = np.array([settings[controls.ANN], settings[controls.BEN]])
    unit = Perceptron(weights, settings[controls.BIAS], settings[controls.STEP] == "smooth")
    return Attempt(unit, PATTERNS[settings[controls.PATTERN]])


def learning(settings: Settings) -> dict[int, Attempt]:
    """The unit after so many passes, at every stop up to the one chosen."""
    stops = _history(settings[controls.PATTERN], settings[controls.STEP] == "smooth", settings[controls.HIDDEN])
    return {passes: attempt for passes, attempt in stops.items() if passes <= settings[controls.PRACTICE]}


@cache
def _history(pattern: str, smooth: bool, hidden: bool) -> dict[int, Attempt]:
    start, wanted = perceptron.untrained(smooth=smooth, hidden=hidden), PATTERNS[pattern]
    states = perceptron.history(start, wanted, controls.PRACTICE.stops[-1])
    return {passes: Attempt(states[passes], wanted) for passes in controls.PRACTICE.stops}


def recipe(settings: Settings) -> Recipe:
    hidden = (settings[controls.UNITS],) * settings[controls.LAYERS]
    return Recipe(settings[controls.EXAMPLES], hidden, settings[controls.RATE], settings[controls.PASSES])


def hindrances(recipe: Recipe) -> str:
    """What holds back a network that reads poorly. The bounds come from training at every size and rate."""
    units = min(recipe.hidden)
    causes = {
        f"Layers of {units} units are too small to tell {len(LETTERS)} letters apart well.": units <= 8,
        "The learning rate is too high, so it overshoots.": recipe.rate >= (1 if 4 < units <= 16 else 3),
        "The learning rate is too low for so few passes.": recipe.rate <= 0.01,
        "It needs more examples or more passes.": recipe.examples * recipe.passes < 20_000,
    }
    return " ".join(cause for cause, holds in causes.items() if holds) or "Try more units, or another learning rate."


def linear_recipe(settings: Settings) -> Recipe:
    return replace(recipe(settings), hidden=())


@dataclass(frozen=True)
class Reading:
    """One drawing on its way through a network."""

    pixels: Floats
    hidden: list[Floats]
    guesses: list[tuple[str, float]]  # every letter with its share of the confidence, likeliest first

    @property
    def blank(self) -> bool:
        return not self.pixels.any()


def read(network: Network, strokes: list[Floats]) -> Reading:
    inputs = pixels.tidy(pixels.photograph(strokes)[None])
    seen, *hidden, shares = (signal[0] for signal in network.activations(inputs))
    return Reading(seen, hidden, [(LETTERS[at], float(shares[at])) for at in np.argsort(-shares, kind="stable")])


@cache
def _trainer() -> "subprocess.Popen[bytes]":
    # Not multiprocessing, which would run whatever Streamlit has put in place of the main module.
    command = [sys.executable, "-P", "-c", _SERVE]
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
