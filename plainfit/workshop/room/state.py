"""The room's code, key and seats."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mlcore import InputError
from plainfit.workshop.room.brake import Brake

SEATS = 200
TRIES_EACH = 5
TRIES_IN_ALL = 50  # by those who have not joined, since a guesser can be a new browser every time
LONGEST_NICKNAME = 20
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without the look-alikes I, L, O, 0 and 1


@dataclass
class Person:
    seat: int
    nickname: str = ""

    @property
    def name(self) -> str:
        return self.nickname or f"Player {self.seat}"

    def rename(self, nickname: str) -> None:
        self.nickname = " ".join("".join(filter(str.isprintable, nickname)).split())[:LONGEST_NICKNAME]


class Room:
    """`url` is where phones reach it. A visitor is the token that `identity` gives a browser."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.code = _secret(6)
        self.key = "-".join(_secret(4) for _ in range(3))
        self.people: dict[str, Person] = {}
        self.presenters: set[str] = set()
        self.save: Callable[[], None] = lambda: None
        self.unsaved_because = ""
        self._each, self._outsiders = Brake(TRIES_EACH), Brake(TRIES_IN_ALL)
        self._lock = threading.Lock()

    def __contains__(self, visitor: str | None) -> bool:
        return visitor in self.people or visitor in self.presenters

    def admit(self, visitor: str, code: str) -> None:
        self._verify(visitor, code, self.code, "That is not this room's code. It is on the presenter's screen.")
        with self._lock:
            if visitor in self:
                return
            if len(self.people) >= SEATS:
                raise InputError(f"The room is full: it holds {SEATS} people.")
            self.people[visitor] = Person(len(self.people) + 1)
        self.save()

    def admit_presenter(self, visitor: str, key: str) -> None:
        refusal = "That is not the presenter's key. It is in the terminal where Plainfit was started."
        self._verify(visitor, key, self.key, refusal)
        self.presenters = self.presenters | {visitor}
        self.save()

    def names(self) -> dict[int, str]:
        """By seat, and all different: the second Sam is "Sam (2)"."""
        names, uses = dict[str, int](), Counter[str]()
        for person in list(self.people.values()):
            name = person.name
            while name in names:
                uses[person.name] += 1
                name = f"{person.name} ({uses[person.name] + 1})"
            names[name] = person.seat
        return {seat: name for name, seat in names.items()}

    def _verify(self, visitor: str, typed: str, secret: str, refusal: str) -> None:
        # Outsiders are counted for each secret apart, so guessing the code never shuts the presenter out.
        brakes = [(self._each, visitor)] + [(self._outsiders, secret)] * (visitor not in self)
        with self._lock:
            for brake, guesser in brakes:
                brake.check(guesser)
            if not _matches(typed, secret):
                for brake, guesser in brakes:
                    brake.note_wrong(guesser)
                raise InputError(refusal)


def _secret(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _matches(typed: str, secret: str) -> bool:
    """Case, spaces and dashes do not count."""
    left, right = ("".join(filter(str.isalnum, words)).upper().encode() for words in (typed, secret))
    return secrets.compare_digest(left, right)


# Set once, by `launch.prepare`. None means that there is no room.
current: Room | None = None
