"""Keep a room and its show on the disk, so that a restart loses nothing. Spreadsheets are never part of it."""

import json
import logging
import os
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from mlcore import InputError
from plainfit.workshop import reading
from plainfit.workshop.answers import Answers, by_question
from plainfit.workshop.room import storage
from plainfit.workshop.room.state import Person, Room
from plainfit.workshop.show import Moment, Show

VERSION = 1
_TOUCH_SECONDS = 60


class Saver:
    """Saves before a change is acknowledged. Changes that arrive during one write share the next."""

    def __init__(self, file: Path, room: Room, show: Show) -> None:
        self._file, self._room, self._show = file, room, show
        self._lock = threading.Lock()
        self._writes_begun = 0
        room.save = show.save = self.save

    def save(self) -> None:
        begun = self._writes_begun
        with self._lock:
            if self._writes_begun > begun:
                return
            self._writes_begun += 1
            try:
                if self._show.has_ended:
                    storage.delete(self._file)
                else:
                    storage.write(self._file, record(self._room, self._show))
                self._room.unsaved_because = ""
            except OSError as problem:  # the workshop goes on, and the presenter is told
                if not self._room.unsaved_because:
                    logging.getLogger(__name__).warning("The room could not be saved: %s", problem)
                self._room.unsaved_because = problem.strerror or "The disk refused it"

    def keep_fresh(self) -> None:
        """The file's age is the time since the app stopped, however long the room was quiet. It never returns."""
        while True:
            time.sleep(_TOUCH_SECONDS)
            with suppress(OSError):
                os.utime(self._file)


def record(room: Room, show: Show) -> dict[str, Any]:
    with show.lock:
        moment = show.moment
        return {
            "version": VERSION,
            "code": room.code,
            "key": room.key,
            "people": {visitor: asdict(person) for visitor, person in room.people.copy().items()},
            "presenters": sorted(room.presenters),
            "own_order": show.orders[reading.OWN].source if reading.OWN in show.orders else None,
            "place": moment
            and {"order": moment.order.name, "index": moment.index, "revealed": moment.revealed, "began": moment.began},
            "started": show.started,
            "revealed_earlier": sorted(show.revealed_earlier),
            "answers": {
                name: {asked: vars(show.answers(step)) for asked, step in by_question(order) if show.answers(step)}
                for name, order in show.orders.items()
            },
        }


def resume(file: Path, room: Room, show: Show) -> None:
    try:
        saved = json.loads(file.read_bytes())
        if saved["version"] != VERSION:
            raise ValueError("another version of Plainfit saved it")
        _restore(saved, room, show)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, InputError) as problem:
        raise InputError(f"The room in {file} cannot be resumed ({problem}). To start afresh, add --new.") from None


def _restore(saved: dict[str, Any], room: Room, show: Show) -> None:
    room.code, room.key, room.presenters = saved["code"], saved["key"], set(saved["presenters"])
    room.people = {visitor: Person(**person) for visitor, person in saved["people"].items()}
    if saved["own_order"]:
        show.own_order = reading.read_order(saved["own_order"].encode(), reading.OWN)
    for name, questions in saved["answers"].items():
        order = show.orders[name] = show.order_called(name)
        for asked, step in by_question(order):
            if answers := questions.get(asked):
                votes = {int(seat): option for seat, option in answers["votes"].items()}
                entries = {int(seat): tuple(entry) for seat, entry in answers["entries"].items()}
                show.answered[step] = Answers(votes, entries, answers["closed"])
    show.started, show.revealed_earlier = saved["started"], set(saved["revealed_earlier"])
    if place := saved["place"]:
        order = show.orders[place["order"]]
        show.moment = Moment(order, min(place["index"], len(order.steps) - 1), place["revealed"], began=place["began"])
