"""A workshop in progress: where it has got to, and what the room has answered. Every screen draws from it."""

import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

from plainfit.kit.lesson import Settings
from plainfit.server import identity
from plainfit.workshop.order import CONTEST, Order, Step
from plainfit.workshop.room import state
from plainfit.workshop.room.push import Channel

Pair = tuple[float, float]
_GATHER_SECONDS = 0.2  # answers that arrive together reach the projector together
_PRESENTER_FIRST_SECONDS = 0.02
_LATECOMER_SECONDS = 2  # a point added after the reveal redraws every phone, so several share one redraw


@dataclass(frozen=True)
class Answers:
    """By seat. An entry is a line (intercept, slope) or a point (x, y). The presenter's own have seats below 1."""

    votes: dict[int, int] = field(default_factory=dict)
    entries: dict[int, Pair] = field(default_factory=dict)

    def tally(self, options: int) -> list[int]:
        counts = Counter(self.votes.values())
        return [counts[option] for option in range(options)]


@dataclass(frozen=True)
class Moment:
    """One place in a running order. A new `cue` tells each screen to put its controls back to the step's."""

    order: Order
    index: int
    revealed: bool = False
    cue: object = field(default_factory=object)
    began: float = field(default_factory=time.monotonic)

    @property
    def step(self) -> Step:
        return self.order.steps[self.index]

    @property
    def preset(self) -> Settings:
        return self.step.settings(revealed=self.revealed)

    @property
    def minutes_left(self) -> int:
        """Of this step, rounded up."""
        return max(0, math.ceil(self.step.minutes - (time.monotonic() - self.began) / 60))

    @property
    def awaits_reveal(self) -> bool:
        return self.step.has_reveal and not self.revealed

    @property
    def is_first(self) -> bool:
        return self.index == 0 and not self.revealed

    @property
    def is_last(self) -> bool:
        return self.step is self.order.steps[-1] and not self.awaits_reveal


class Show:
    """A Moment or an Answers is replaced and never changed, so screens read them without the lock."""

    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.own_order: Order | None = None
        self.presenters, self.followers = Channel(), Channel()
        self._orders: dict[str, Order] = {}  # the latest of each name, whose answers are kept
        self._answers: dict[Step, Answers] = {}
        self._started: float | None = None
        self._lock = threading.RLock()

    def start(self, order: Order, *, forget: bool = False) -> None:
        """Go to its first step. Its answers go only with `forget`, so that a stray click or an old link loses none."""
        with self._lock:
            self._orders[order.name], self._started = order, None
            kept = {step for each in self._orders.values() if not (forget and each is order) for step in each.steps}
            self._answers = {step: answers for step, answers in self._answers.items() if step in kept}
            self._move(Moment(order, 0))
        if state.current is not None:  # while people arrive, so that no step keeps a roomful waiting
            threading.Thread(target=_rehearse, args=(order,), daemon=False).start()

    def go(self, index: int, *, revealed: bool = False) -> None:
        with self._lock:
            if self.moment and 0 <= index < len(self.moment.order.steps):
                order = self.moment.order
                # The first step may be up while people arrive, so the clock starts on leaving it.
                if self._started is None and index > 0:
                    self._started = time.monotonic() - 60 * order.minutes_before(index)
                self._move(Moment(order, index, revealed and order.steps[index].has_reveal))

    def forward(self) -> None:
        with self._lock:
            if self.moment and self.moment.awaits_reveal:
                self._move(replace(self.moment, revealed=True))
            elif self.moment:
                self.go(self.moment.index + 1)

    def back(self) -> None:
        with self._lock:
            if self.moment and self.moment.revealed:
                self._move(replace(self.moment, revealed=False))
            elif self.moment:
                self.go(self.moment.index - 1, revealed=True)

    def reset(self) -> None:
        with self._lock:
            if self.moment:
                self.go(self.moment.index, revealed=self.moment.revealed)

    def minutes_gone(self) -> float:
        return 0 if self._started is None else (time.monotonic() - self._started) / 60

    def answers(self, step: Step) -> Answers:
        return self._answers.get(step, Answers())

    def has_answers(self, order: Order) -> bool:
        return any(self.answers(step) != Answers() for step in order.steps)

    def vote(self, step: Step, seat: int, option: int) -> None:
        """One vote a seat, which can be changed until the reveal."""
        with self._lock:
            if self.moment and self.moment.step is step and not self.moment.revealed:
                self._record(step, votes={**self.answers(step).votes, seat: option})

    def enter(self, step: Step, seat: int | None, entry: Pair) -> None:
        """One entry a seat. With no seat it is one more of the presenter's. Lines close at the reveal."""
        with self._lock:
            if self.moment and self.moment.step is step and not (self.moment.revealed and step.page == CONTEST):
                entries = self.answers(step).entries
                if seat is not None or len(entries) < state.SEATS:
                    self._record(step, entries={**entries, min([0, *entries]) - 1 if seat is None else seat: entry})
                if self.moment.revealed:
                    self.followers.wake(after=_LATECOMER_SECONDS)

    def remove(self, step: Step, seat: int) -> None:
        with self._lock:
            self._record(step, entries={at: entry for at, entry in self.answers(step).entries.items() if at != seat})
        self.followers.wake(after=_GATHER_SECONDS)

    def tell_presenters(self) -> None:
        self.presenters.wake(after=_GATHER_SECONDS)

    def _record(self, step: Step, **changes: dict) -> None:
        self._answers[step] = replace(self.answers(step), **changes)
        self.tell_presenters()

    def _move(self, moment: Moment) -> None:
        self.moment = moment
        self.presenters.wake()
        self.followers.wake(after=_PRESENTER_FIRST_SECONDS)


def _rehearse(order: Order) -> None:
    """Stops between steps when the app does. A daemon thread, cut off inside a library, would abort the process."""
    for step in order.steps:
        if threading.main_thread().is_alive():
            step.rehearse()


_making = threading.Lock()


def current() -> Show:
    """The room's show. With no room each browser has its own, which its windows share."""
    owner = state.current or identity.visitor()
    with _making:
        return _show_of(owner)


@lru_cache(maxsize=256)
def _show_of(owner: object) -> Show:
    return Show()
