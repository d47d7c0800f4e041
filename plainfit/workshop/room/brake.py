"""A brake on guessing the room's code or the presenter's key.

It never counts by address, because a whole room often shares one address with the guesser.
"""

import math
from time import monotonic

from mlcore import InputError
from mlcore.words import count

SECONDS = 60
REMEMBERED = 1000


class Brake:
    """Allows each guesser `tries` wrong guesses in any SECONDS. The caller holds a lock."""

    def __init__(self, tries: int) -> None:
        self._tries = tries
        self._wrong: dict[str, list[float]] = {}  # when each last guessed wrongly, latest guesser last

    def check(self, guesser: str) -> None:
        """Call before looking at a guess, so that someone who must wait learns nothing from trying."""
        times = self._wrong.get(guesser, [])
        if len(times) == self._tries and (wait := times[0] + SECONDS - monotonic()) > 0:
            raise InputError(f"Too many wrong tries. Try again in {count(math.ceil(wait), 'second')}.")

    def note_wrong(self, guesser: str) -> None:
        self._wrong[guesser] = [*self._wrong.pop(guesser, []), monotonic()][-self._tries :]
        if len(self._wrong) > REMEMBERED:
            del self._wrong[next(iter(self._wrong))]
