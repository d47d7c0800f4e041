"""What a drawing pad might send."""

import random

import numpy as np

from mlcore import InputError
from mlcore.teaching.handwriting.letters import drawing, pixels

ODD = [None, True, "", "0.5", "x", [], {}, [[]], -1, 2, 1e-300, 10**400, float("nan"), float("inf")]


def attempt(chance: random.Random) -> None:
    oddness, spread = chance.choice([0, 0, 0.01, 0.2]), chance.choice([1, 1, 0.002, 0])

    def usually(value):
        return chance.choice(ODD) if chance.random() < oddness else value

    def stroke():
        points = chance.choice([1, 2, 5, 40, 600])
        return [usually([usually(spread * chance.random()) for _ in "xy"]) for _ in range(points)]

    try:
        strokes = drawing.read_strokes(usually([usually(stroke()) for _ in range(chance.randrange(6))]))
    except InputError:
        return
    assert np.isfinite(pixels.tidy(pixels.photograph(strokes)[None])).all()
