"""Typed measurements of a bouncing ball."""

import random

from mlcore import InputError
from mlcore.teaching.ball.bounce import best_slope, read_drops

NUMBERS = ["100", "55", "5", "0", "1000", "80.5", "60,25", "1,000", "-3", "1e9", "nan", "٣", "²", "9" * 400, ".", ""]
BETWEEN = [" ", " ", "\t", ",", ", ", ";", "cm ", "", "\n", "\u00a0", "\x00", " drop "]


def attempt(chance: random.Random) -> None:
    def line() -> str:
        numbers = NUMBERS[: chance.choice([7, len(NUMBERS)])]
        return chance.choice(BETWEEN).join(chance.choices(numbers, k=chance.choice([1, 2, 2, 2, 2, 3])))

    try:
        drops = read_drops("\n".join(line() for _ in range(chance.choice([0, 1, 1, 2, 3, 40]))))
    except InputError:
        return
    assert -1e-12 <= best_slope(drops) <= 1 + 1e-12
