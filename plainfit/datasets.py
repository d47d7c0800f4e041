"""The tables that ship in data/."""

from functools import cache

import pandas as pd

from plainfit import ROOT


@cache
def load(name: str) -> pd.DataFrame:
    """`load("penguins")` or `load("made_up/matters")`. Every visitor shares the frame, so never change it."""
    return pd.read_csv(ROOT / "data" / f"{name}.csv")
