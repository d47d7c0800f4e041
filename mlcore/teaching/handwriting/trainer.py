"""Training the letter network a turn at a time, so that several runs can share one process."""

import pickle
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import BinaryIO

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.handwriting.letters import pen
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.letters.pixels import PIXELS
from mlcore.teaching.handwriting.network import Network, train

_SETS = 100  # alphabets written at a time
_BLOCK = _SETS * len(LETTERS)
SCORED = _BLOCK  # how many studied letters, and how many new ones, each score is taken on
MOST_EXAMPLES = 26_000
SLICES_A_TURN = 11  # one pass over them all, so that a busy server's delay in asking again hardly counts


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


def _block(number: int) -> Examples:
    return pen.write(_SETS, seed=1 + number)


class _Library:
    """The training letters, written as far as any run has needed. Every run reads the same copy."""

    def __init__(self, size: int) -> None:
        self.inputs = np.zeros((size, PIXELS), dtype=np.float32)
        self.labels = np.zeros(size, dtype=int)
        self.written = 0

    def write_more(self) -> None:
        block, rows = _block(self.written // _BLOCK), slice(self.written, self.written + _BLOCK)
        self.inputs[rows], self.labels[rows] = block.inputs, block.y
        self.written += _BLOCK


_LIBRARY = _Library(MOST_EXAMPLES)


@cache
def unseen_letters() -> Examples:
    return pen.write(_SETS, seed=0)


def first_examples(how_many: int) -> Floats:
    """The opening training letters."""
    return np.vstack([_block(number).inputs for number in range(-(-how_many // _BLOCK))])[:how_many]


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    """For each pickled Recipe, take one more turn and reply with (progress, finished). Ends when the requests do."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the app
    runs = lru_cache(maxsize=64)(_Run)
    with suppress(EOFError, BrokenPipeError):
        while True:
            run = runs(pickle.load(requests))
            run.advance()
            replies.write(pickle.dumps((run.progress, run.finished)))
            replies.flush()


class _Run:
    def __init__(self, recipe: Recipe) -> None:
        self.progress = Progress(Network.untrained([PIXELS, *recipe.hidden, len(LETTERS)]))
        self.finished = False
        self._slices = _slices(recipe, self.progress)

    def advance(self) -> None:
        for _ in range(SLICES_A_TURN):
            progress = next(self._slices, None)
            self.progress, self.finished = progress or self.progress, progress is None
            if self.finished or not self.progress.shown:  # writing letters is slow enough to be a turn by itself
                break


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
            unseen=(*so_far.unseen, network.accuracy(unseen.inputs, unseen.y.astype(int))),
        )

    progress = scored(replace(progress, written=recipe.examples))
    try:
        for shown in train(network, inputs, labels, rate=recipe.rate, passes=recipe.passes):
            progress = replace(progress if shown % recipe.examples else scored(progress), shown=shown)
            yield progress
    except FloatingPointError:
        yield replace(progress, blew_up=True)
