"""A workshop in progress: where it has got to, and what the room has answered. Every screen draws from it."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from mlcore import InputError
from plainfit.kit.lesson import Settings
from plainfit.server import identity
from plainfit.workshop import reading
from plainfit.workshop.answers import Answers, Pair, by_question
from plainfit.workshop.order import SURVEY, Order, Step
from plainfit.workshop.room import state
from plainfit.workshop.room.push import Channel

_GATHER_SECONDS = 0.2  # answers that arrive together reach the projector together
_PRESENTER_FIRST_SECONDS = 0.02
_LATECOMER_SECONDS = 2  # a point added after the reveal redraws every phone, so several share one redraw


@dataclass(frozen=True)
class Moment:
    """One place in a running order. A new `cue` tells each screen to put its controls back to the step's."""

    order: Order
    index: int
    revealed: bool = False
    cue: object = field(default_factory=object)
    began: float = field(default_factory=time.time)

    @property
    def step(self) -> Step:
        return self.order.steps[self.index]

    @property
    def preset(self) -> Settings:
        return self.step.settings(revealed=self.revealed)

    @property
    def minutes_left(self) -> int:
        """Of this step, rounded up."""
        return max(0, math.ceil(self.step.minutes - (time.time() - self.began) / 60))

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
        self.own_order: Order | None = None  # as last loaded, which need not be the one under way
        self.orders: dict[str, Order] = {}  # the last presented of each name, whose answers are kept
        self.answered: dict[Step, Answers] = {}
        self.revealed_earlier: set[int] = set()  # the steps up to this one whose answer the room has seen
        self.started: float | None = None
        self.has_ended = False
        self.projecting_uploads: frozenset[str] = frozenset()  # the presenters whose own spreadsheet is up
        self.presenters, self.followers = Channel(), Channel()
        self.lock = threading.RLock()
        self.save: Callable[[], None] = lambda: None
        self._rehearsed: Order | None = None

    def order_called(self, name: str) -> Order:
        order = self.orders.get(name) or (self.own_order if name == reading.OWN else reading.ready_made(name))
        if order is None:
            raise InputError("Your own running order is no longer loaded. Load the file again.")
        return order

    def start(self, order: Order, *, forget: bool = False) -> None:
        """Go to its first step. Its answers go only with `forget`, so that a stray click or an old link loses none."""
        with self._change():
            self._adopt(order, forget=forget)
            self.started, self.has_ended = None, False
            self._move(Moment(order, 0))

    def carry_on(self, corrected: Order) -> None:
        """Put a new version in place of the running order that is under way, keeping the place and the clock."""
        with self._change():
            assert self.moment
            index, revealed = self.place_in(corrected), self.moment.revealed
            same_step = self._counterparts(corrected).get(self.moment.step) is corrected.steps[index]
            self._adopt(corrected)
            self.revealed_earlier = set()
            self._go(index, revealed=revealed and same_step, order=corrected)

    def place_in(self, corrected: Order) -> int:
        assert self.moment
        step = self._counterparts(corrected).get(self.moment.step)
        return step.number - 1 if step else min(self.moment.index, len(corrected.steps) - 1)

    def would_lose(self, order: Order) -> list[Step]:
        """The answered steps of its earlier version that it no longer asks."""
        return [old for old, new in self._counterparts(order).items() if new is None and self.answers(old)]

    def end(self) -> None:
        """Forget everything, and send every screen away."""
        with self._change():
            self.orders, self.answered, self.own_order, self.started, self.has_ended = {}, {}, None, None, True
            self._move(None)

    def rehearse(self) -> None:
        """Work out every step while people arrive, so that none keeps a roomful waiting."""
        if self.moment and self.moment.order is not self._rehearsed:
            self._rehearsed = self.moment.order
            threading.Thread(target=_rehearse, args=(self._rehearsed,), daemon=False).start()

    def go(self, index: int, *, revealed: bool = False) -> None:
        with self._change():
            self._go(index, revealed=revealed)

    def forward(self) -> None:
        with self._change():
            if self.moment and self.moment.awaits_reveal:
                self._move(replace(self.moment, revealed=True))
            elif self.moment:
                self._go(self.moment.index + 1)

    def back(self) -> None:
        with self._change():
            if self.moment and self.moment.revealed:
                self._move(replace(self.moment, revealed=False))
            elif self.moment:
                self._go(self.moment.index - 1, revealed=self.moment.index - 1 in self.revealed_earlier)

    def reset(self) -> None:
        with self._change():
            if self.moment:
                self._move(Moment(self.moment.order, self.moment.index, self.moment.revealed))

    def reopen(self) -> None:
        """Take answers to this step again, as after a reveal by mistake."""
        with self._change():
            if self.moment:
                self._record(self.moment.step, closed=False)
                self._move(replace(self.moment, revealed=False))

    def minutes_gone(self) -> float:
        return 0 if self.started is None else (time.time() - self.started) / 60

    def answers(self, step: Step) -> Answers:
        return self.answered.get(step, Answers())

    def has_answers(self, order: Order) -> bool:
        return any(map(self.answers, order.steps))

    def is_open(self, step: Step) -> bool:
        """Whether it takes answers now. The room's data does even after the reveal."""
        moment = self.moment
        if moment is None or moment.step is not step:
            return False
        return step.page == SURVEY or not (moment.revealed or self.answers(step).closed)

    def is_polling_on(self, page: str) -> bool:
        moment = self.moment
        return bool(moment and moment.step.page == page and moment.step.options and self.is_open(moment.step))

    def vote(self, step: Step, seat: int, option: int) -> None:
        """One vote a seat, which can be changed until the reveal."""
        with self._change():
            if self.is_open(step):
                self._record(step, votes={**self.answers(step).votes, seat: option})

    def enter(self, step: Step, seat: int | None, entry: Pair) -> None:
        """One entry a seat. With no seat it is one more of the presenter's."""
        with self._change():
            if self.moment and self.is_open(step):
                entries = self.answers(step).entries
                if seat is not None or len(entries) < state.SEATS:
                    self._record(step, entries={**entries, min([0, *entries]) - 1 if seat is None else seat: entry})
                if self.moment.revealed:
                    self.followers.wake(after=_LATECOMER_SECONDS)

    def remove(self, step: Step, seat: int) -> None:
        with self._change():
            self._record(step, entries={at: entry for at, entry in self.answers(step).entries.items() if at != seat})
        self.followers.wake(after=_GATHER_SECONDS)

    def put_back(self, step: Step, removed: dict[int, Pair]) -> None:
        with self._change():
            self._record(step, entries=removed | self.answers(step).entries)
        self.followers.wake(after=_GATHER_SECONDS)

    def note_upload(self, presenter: str, *, shown: bool) -> None:
        with self.lock:
            if shown != (presenter in self.projecting_uploads):
                self.projecting_uploads ^= {presenter}
                self.followers.wake()

    def tell_presenters(self) -> None:
        self.presenters.wake(after=_GATHER_SECONDS)

    @contextmanager
    def _change(self) -> Iterator[None]:
        with self.lock:
            yield
        self.save()  # outside the lock, so that others can vote while the disk works

    def _counterparts(self, order: Order) -> dict[Step, Step | None]:
        """For each step of its earlier version, the step that now asks the same."""
        now = dict(by_question(order))
        return {step: now.get(asked) for asked, step in by_question(self.orders.get(order.name, order))}

    def _adopt(self, order: Order, *, forget: bool = False) -> None:
        pairs = self._counterparts(order)
        carried = {new: self.answers(old) for old, new in pairs.items() if new and not forget}
        self.answered = {step: answers for step, answers in self.answered.items() if step not in pairs} | carried
        self.orders[order.name] = order

    def _go(self, index: int, *, revealed: bool = False, order: Order | None = None) -> None:
        order = order or (self.moment.order if self.moment else None)
        if order and 0 <= index < len(order.steps):
            # The first step may be up while people arrive, so the clock starts on leaving it.
            if self.started is None and index > 0:
                self.started = time.time() - 60 * order.minutes_before(index)
            step = order.steps[index]
            self._move(Moment(order, index, step.has_reveal and (revealed or self.answers(step).closed)))

    def _record(self, step: Step, **changes: Any) -> None:
        self.answered[step] = replace(self.answers(step), **changes)
        self.tell_presenters()

    def _move(self, moment: Moment | None) -> None:
        self.moment = moment
        self.revealed_earlier = {index for index in self.revealed_earlier if moment and index < moment.index}
        if moment and moment.revealed:
            self.revealed_earlier.add(moment.index)
            self._record(moment.step, closed=bool(self.answers(moment.step)))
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
        return of(owner)


@lru_cache(maxsize=256)
def of(owner: object) -> Show:
    return Show()
