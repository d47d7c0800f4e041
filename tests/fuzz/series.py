"""Typed number series: tidy, extreme and garbled."""

import random

from mlcore import InputError
from mlcore.teaching.rules import series

_ODD = (
    "",
    "-",
    "−3",
    ".",
    "1.",
    ".5",
    "1/0",
    "0/7",
    "-2/3",
    "1e9",
    "nan",
    "1,000",
    "1,,2",
    "…",
    "?",
    "٣",
    "²",
    "x",
    "\0",
)


def attempt(chance: random.Random) -> None:
    size = chance.choice((2, 10, 10**6, 10**12 - 1))
    makers = (
        lambda: str(chance.randint(-size, size)),
        lambda: str(chance.randint(0, 3)),
        lambda: f"{chance.randint(0, 999_999)}/{chance.randint(1, 999_999)}",
        lambda: f"{chance.random():.{chance.randint(1, 11)}f}",
        lambda: chance.choice(_ODD),
    )
    chosen = chance.sample(makers, chance.choice((1, 1, 2)))
    typed = chance.choice((" ", ", ", ",", ";")).join(chance.choice(chosen)() for _ in range(chance.randint(0, 32)))
    try:
        found = series.induce(series.parse(typed))
    except InputError:
        return
    assert found.best or found.rivals, typed
    for rule in filter(None, (found.best, *found.rivals)):
        assert not any("too large" in series.write(term) for term in rule.upcoming), typed
