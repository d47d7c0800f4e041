"""Made-up heights and incomes: a tidy textbook sample, and an arch that no straight line can see."""

import numpy as np
import pandas as pd

from mlcore.stats.least_squares import fit_linear


def _textbook() -> pd.DataFrame:
    chance = np.random.default_rng(3)
    height = chance.normal(67, 4.5, 60).round().clip(58, 78)
    noise = chance.normal(0, 3500, len(height))
    noise -= fit_linear(height, noise).predict(height)  # so that the best line is the one below, to the dollar
    return pd.DataFrame({"height_in": height.astype(int), "income_usd": (989 * height + 30_687 + noise).round(2)})


def _arch() -> pd.DataFrame:
    height = np.arange(56, 80.5, 0.5)
    return pd.DataFrame({"height_in": height, "income_usd": (120_000 - 400 * (height - 68) ** 2).astype(int)})


def tables() -> dict[str, pd.DataFrame]:
    return {"income_textbook": _textbook(), "income_arch": _arch()}
