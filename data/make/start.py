"""Made-up flats for the start page: floor area and monthly rent."""

import numpy as np
import pandas as pd


def tables() -> dict[str, pd.DataFrame]:
    chance = np.random.default_rng(41)
    area = chance.integers(25, 126, 75)
    rent = 450 + 16 * area + chance.normal(0, 260, len(area))
    return {"flats": pd.DataFrame({"area_m2": area, "rent_usd": rent.round(-1).astype(int)})}
