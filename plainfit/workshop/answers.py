"""What a room has answered to one step."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from plainfit.workshop.order import Order, Step

Pair = tuple[float, float]


@dataclass(frozen=True)
class Answers:
    """By seat. An entry is a line (intercept, slope) or a point (x, y). The presenter's own have seats below 1.

    They are `closed` once the room has answered and then seen the answer.
    """

    votes: dict[int, int] = field(default_factory=dict)
    entries: dict[int, Pair] = field(default_factory=dict)
    closed: bool = False

    def __bool__(self) -> bool:
        return bool(self.votes or self.entries)

    def tally(self, options: int) -> list[int]:
        counts = Counter(self.votes.values())
        return [counts[option] for option in range(options)]


def by_question(order: Order) -> Iterator[tuple[str, Step]]:
    """Each step with what it asks, which finds its answers again in a corrected running order."""
    repeats: dict[str, int] = defaultdict(int)
    for step in order.steps:
        asked = " | ".join(filter(None, [step.page, step.texts["question"], *step.options, *step.columns]))
        repeats[asked] += 1
        yield f"{asked} | {repeats[asked]}", step
