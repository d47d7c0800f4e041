"""The tables that ship in data/."""

import csv
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from mlcore.arrays import Floats
from plainfit import ROOT

if TYPE_CHECKING:
    import pandas as pd


@cache
def load(name: str) -> "pd.DataFrame":
    """`load("penguins")` or `load("made_up/matters")`. Every visitor shares the frame, so never change it."""
    import pandas as pd  # slow to import, and some pages do without it

    return pd.read_csv(ROOT / "data" / f"{name}.csv")


def numbers(name: str, *columns: str) -> Floats:
    """(columns, rows), from a table with no blanks or quoted cells, without waiting for pandas."""
    with (ROOT / "data" / f"{name}.csv").open(encoding="utf-8") as file:
        header = file.readline().strip().split(",")
        return np.loadtxt(file, delimiter=",", usecols=[header.index(each) for each in columns], unpack=True)


def rows(name: str) -> list[dict[str, str]]:
    """Each row's cells as text, without waiting for pandas."""
    with (ROOT / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
