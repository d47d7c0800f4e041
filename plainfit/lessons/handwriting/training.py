"""Training on request, shared fairly between visitors.

One background thread does all of it, a slice of a few hundredths of a second at a time, in the order asked. So
training never takes more than that thread, a long run cannot hold up a short one, visitors with the same settings
share one run, and a run stops when nobody is waiting for it, unless it was given a head start.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.letters import pen
from mlcore.letters.alphabet import LETTERS
from mlcore.letters.pixels import PIXELS
from mlcore.network import Network, train
from plainfit.lessons.handwriting.controls import EXAMPLES

_SETS = 100  # alphabets written at a time
_BLOCK = _SETS * len(LETTERS)
SCORED = _BLOCK  # how many studied letters, and how many new ones, each score is taken on
_TRAINER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handwriting")


@dataclass(frozen=True)
class Recipe:
    examples: int
    hidden: tuple[int, ...]
    rate: float
    passes: int


@dataclass(frozen=True)
class Progress:
    """A run so far. `seen` and `unseen` are the shares read correctly before training and after each pass."""

    network: Network
    seen: tuple[float, ...] = ()
    unseen: tuple[float, ...] = ()
    written: int = 0
    shown: int = 0
    blew_up: bool = False  # if so, `network` is as it stood after the last whole pass

    @property
    def failed(self) -> bool:
        """Whether it blew up, or reads fewer than twice as many new letters as blind guessing would."""
        return self.blew_up or self.unseen[-1] < 2 / len(LETTERS)


class _Library:
    """The training letters, written as far as any run has needed. Every run reads the same copy."""

    def __init__(self, size: int) -> None:
        self.inputs = np.zeros((size, PIXELS), dtype=np.float32)
        self.labels = np.zeros(size, dtype=int)
        self.written = 0

    def write_more(self) -> None:
        block, rows = pen.write(_SETS, seed=1 + self.written // _BLOCK), slice(self.written, self.written + _BLOCK)
        self.inputs[rows], self.labels[rows] = block.inputs, block.labels
        self.written += _BLOCK


_LIBRARY = _Library(EXAMPLES.stops[-1])


@cache
def unseen_letters() -> pen.Examples:
    return pen.write(_SETS, seed=0)


def first_examples(how_many: int) -> Floats:
    """The opening training letters. They exist once any run has finished."""
    return _LIBRARY.inputs[:how_many]


class _Run:
    def __init__(self, recipe: Recipe) -> None:
        self.progress = Progress(Network.untrained([PIXELS, *recipe.hidden, len(LETTERS)]))
        self.finished = False
        self.unattended = False  # it carries on with nobody waiting
        self._slices = _slices(recipe, self.progress)

    def advance(self) -> None:
        progress = next(self._slices, None)
        self.progress, self.finished = progress or self.progress, progress is None


def _slices(recipe: Recipe, progress: Progress) -> Iterator[Progress]:
    while _LIBRARY.written < recipe.examples:
        _LIBRARY.write_more()
        yield replace(progress, written=_LIBRARY.written)
    inputs, labels = _LIBRARY.inputs[: recipe.examples], _LIBRARY.labels[: recipe.examples]
    network, unseen = progress.network.copy(), unseen_letters()

    def scored(so_far: Progress) -> Progress:
        return replace(
            so_far,
            network=network.copy(),
            seen=(*so_far.seen, network.accuracy(inputs[:SCORED], labels[:SCORED])),
            unseen=(*so_far.unseen, network.accuracy(unseen.inputs, unseen.labels)),
        )

    progress = scored(replace(progress, written=recipe.examples))
    try:
        for shown in train(network, inputs, labels, rate=recipe.rate, passes=recipe.passes):
            progress = replace(progress if shown % recipe.examples else scored(progress), shown=shown)
            yield progress
    except FloatingPointError:
        yield replace(progress, blew_up=True)


_run = lru_cache(maxsize=32)(_Run)


def trained(recipe: Recipe, watch: Callable[[Progress], None] | None = None) -> Progress:
    """The finished run. Until then `watch` is called after each slice, in the caller's own thread."""
    run = _run(recipe)
    while not run.finished:
        _TRAINER.submit(run.advance).result()
        if watch:
            watch(run.progress)
    return run.progress


def head_start(recipe: Recipe) -> None:
    """Train to the end in the background, although nobody is waiting yet."""
    run = _run(recipe)

    def carry_on() -> None:
        run.advance()
        if not run.finished:
            _TRAINER.submit(carry_on)

    if not run.unattended and not run.finished:
        run.unattended = True
        _TRAINER.submit(carry_on)
