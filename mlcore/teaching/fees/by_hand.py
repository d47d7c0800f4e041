"""Hot or cold with fixed steps, one example and one dial at a time, so a person can check every sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from mlcore.teaching.examples import Examples

NUDGE = 0.1
_MOST_PASSES = 12


def _decimal(value: float) -> float:
    """As it would come out on paper, where 0.1 + 0.2 is 0.3."""
    return round(value, 9) + 0.0


@dataclass(frozen=True)
class Line:
    m: float
    b: float

    def predict(self, x: float) -> float:
        return _decimal(self.m * x + self.b)

    def absolute_error(self, x: float, y: float) -> float:
        return _decimal(abs(self.predict(x) - y))

    def turned(self, dial: str, by: float) -> "Line":
        return Line(_decimal(self.m + by), self.b) if dial == "m" else Line(self.m, _decimal(self.b + by))


@dataclass(frozen=True)
class Turn:
    """One dial, "m" or "b", tried against one example."""

    pass_number: int
    x: float
    y: float
    dial: str
    line: Line
    step: float

    @property
    def up(self) -> Line:
        return self.line.turned(self.dial, NUDGE)

    @property
    def down(self) -> Line:
        return self.line.turned(self.dial, -NUDGE)

    def absolute_error(self, line: Line) -> float:
        return line.absolute_error(self.x, self.y)

    @property
    def heading(self) -> int:
        """1 or −1 for the nudge that shrinks the error, or 0 if neither does."""
        if min(self.absolute_error(self.up), self.absolute_error(self.down)) >= self.absolute_error(self.line):
            return 0
        return 1 if self.absolute_error(self.up) < self.absolute_error(self.down) else -1

    @property
    def result(self) -> Line:
        return self.line.turned(self.dial, self.heading * self.step)


def solves(line: Line, examples: Examples) -> bool:
    return not any(line.absolute_error(x, y) for x, y in zip(examples.x, examples.y, strict=True))


def play(examples: Examples, line: Line, step: float) -> Iterator[Turn]:
    """Turns until one starts on a line with no error, a pass starts as an earlier one did, or passes run out."""
    starts = set()
    cases = list(zip(examples.x.tolist(), examples.y.tolist(), strict=True))
    for number in range(1, _MOST_PASSES + 1):
        if line in starts:
            return
        starts.add(line)
        for (x, y), dial in product(cases, "mb"):
            turn = Turn(number, x, y, dial, line, step)
            yield turn
            if solves(line, examples):
                return
            line = turn.result
