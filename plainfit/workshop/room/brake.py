"""A brake on guessing the room's code or the presenter's key.

It counts by browser and never by address, because a whole room often shares one address with the guesser.
"""

import math
from time import monotonic

from mlcore import InputError
from mlcore.words import count

TRIES = 5
SECONDS = 60
REMEMBERED = 1000


class Brake:
    """Allows each visitor TRIES wrong guesses in any SECONDS. The caller holds a lock."""

    def __init__(self) -> None:
        self._wrong: dict[str, list[float]] = {}  # when each visitor last guessed wrongly, latest visitor last

    def check(self, visitor: str) -> None:
        """Call before looking at a guess, so that a visitor who must wait learns nothing from trying."""
        times = self._wrong.get(visitor, [])
        if len(times) == TRIES and (wait := times[0] + SECONDS - monotonic()) > 0:
            raise InputError(f"Too many wrong tries. Try again in {count(math.ceil(wait), 'second')}.")

    def note_wrong(self, visitor: str) -> None:
        self._wrong[visitor] = [*self._wrong.pop(visitor, []), monotonic()][-TRIES:]
        if len(self._wrong) > REMEMBERED:
            del self._wrong[next(iter(self._wrong))]
