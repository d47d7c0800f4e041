"""Marking a reader of recipe lines against lines whose right answers are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Mask
from mlcore.stats.rates import Rate
from mlcore.teaching.rules.recipes.reading import NAME, QUANTITY, UNIT, Reading


@dataclass(frozen=True)
class Labelled:
    line: str
    quantity: str
    unit: str
    name: str

    @classmethod
    def of(cls, example: Reading) -> "Labelled":
        return cls(" ".join(example.words), *map(example.field, (QUANTITY, UNIT, NAME)))


def mark(read: Callable[[str], Reading], lines: Sequence[Labelled]) -> Mask:
    """For each line, whether its quantity, its unit and its name were read rightly."""
    return np.array([read(each.line).agrees(each.quantity, each.unit, each.name) for each in lines])


def all_right(marks: Mask) -> Rate:
    return Rate(int(marks.all(axis=1).sum()), len(marks))
