"""Columns of amounts. A tidy one must give the values that were written, or ask; a garbled one must not crash."""

import random

import numpy as np

from mlcore import Ambiguous
from mlcore.reading import arrow
from mlcore.reading.columns import read_column
from mlcore.reading.grid import Cells
from mlcore.reading.ways import EVERY_WAY, Guide
from tests.fuzz._text import garble
from tests.mlcore.reading.made_up import CURRENCIES, MARKS, NEGATIVES

_UNITS = (*CURRENCIES, "{}%", "{} kg", " {} ")


def attempt(chance: random.Random) -> None:
    marks = dict(zip(map(ord, ",."), chance.choice(MARKS), strict=True))
    unit, negative, decimals = chance.choice(_UNITS), chance.choice(NEGATIVES), chance.randint(0, 4)
    values = [round(chance.uniform(-1, 3) * 10 ** chance.randint(0, 8), decimals) for _ in range(chance.randint(1, 5))]
    cells = [unit.format(f"{abs(value):,.{decimals}f}".translate(marks)) for value in values]
    cells = [negative.format(cell) if value < 0 else cell for cell, value in zip(cells, values, strict=True)]
    if chance.random() < 0.4:
        column = read_column("Amount", Cells(arrow.strings(cells)))
        # A leading $ or £ is taken to go with decimal points when nothing else in the column shows.
        if not isinstance(column.problem, Ambiguous) and not (unit[0] in "$£" and marks[ord(".")] == ","):
            assert column.values.tolist() == values, cells
        return
    cells = [garble(chance, cell) if chance.random() < 0.6 else cell for cell in cells]
    column = read_column("Amount", Cells(arrow.strings(cells)), Guide.of(chance.choice([""] * 40 + list(EVERY_WAY))))
    assert len(column.values) == len(cells) and not np.isinf(column.values).any(), cells
