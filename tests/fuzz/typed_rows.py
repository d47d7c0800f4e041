"""Row numbers typed into the receipt, such as "12, 40-45"."""

import random

import numpy as np

from mlcore import InputError
from mlcore.analysis.set_aside import row_runs
from plainfit.report import receipt
from tests.fuzz._text import garble


def attempt(chance: random.Random) -> None:
    runs = (f"{chance.randint(0, 60)}{chance.choice(['', '', '-', ' – '])}{chance.randint(0, 9)}" for _ in range(4))
    typed = chance.choice([", ", " ", ";", ","]).join(list(runs)[: chance.randint(0, 4)])
    try:
        rows = receipt.parse_rows(garble(chance, typed) if chance.random() < 0.6 else typed)
    except InputError:
        return
    assert list(rows) == sorted(set(rows)), typed
    assert not rows or receipt.parse_rows(", ".join(row_runs(np.array(rows), None))) == rows, typed
