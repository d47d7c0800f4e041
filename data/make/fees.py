"""The fees lesson's three tables. The lesson trains on the first half of each."""

import numpy as np
import pandas as pd

from mlcore.stats.least_squares import fit_linear

CHAPTER_11_SHARE, CHAPTER_11_BASE = 0.0492, 116_314


def schoolbook() -> pd.DataFrame:
    x = np.arange(1, 11)
    return pd.DataFrame({"x": x, "y": x + 1})


def matters(rows: int = 400, seed: int = 3) -> pd.DataFrame:
    """Hours follow the work, the hourly rate follows seniority, and the meeting room has no bearing on either."""
    chance = np.random.default_rng(seed)
    documents = np.round(100 + 5_900 * chance.beta(1.1, 2.2, rows))
    lawyers = 1 + chance.binomial(6, 0.2 + documents / 20_000)
    years = chance.integers(4, 31, rows)
    jurisdictions = 1 + chance.binomial(4, 0.25, rows)
    usual_hours = 0.06 * documents + 17 * lawyers + 26 * jurisdictions - 20
    hours = np.round(usual_hours * chance.lognormal(0, 0.09, rows))
    hourly_rate = (290 + 8 * years) * chance.lognormal(0, 0.04, rows)
    columns = {
        "Documents": documents,
        "Lawyers": lawyers,
        "Seniority (years)": years,
        "Jurisdictions": jurisdictions,
        "Meeting room": chance.integers(1, 21, rows),
        "Billable hours": hours,
        "Fee ($)": np.round(hours * hourly_rate, -1),
    }
    return pd.DataFrame(columns).astype(int)


def chapter_11(rows: int = 80, seed: int = 11) -> pd.DataFrame:
    """Each half's scatter is stripped of any trend, so the training half and the whole share one best line."""
    chance = np.random.default_rng(seed)
    capitalisation = np.round(1e6 + 39e6 * chance.beta(1, 1.9, rows), -4)
    line = CHAPTER_11_BASE + CHAPTER_11_SHARE * capitalisation
    scatter = (40_000 + 0.14 * line) * chance.normal(size=rows)
    for half in np.split(np.arange(rows), 2):
        scatter[half] -= fit_linear(capitalisation[half], scatter[half]).predict(capitalisation[half])
    columns = {"Market capitalisation ($)": capitalisation, "Fee ($)": np.round(line + scatter)}
    return pd.DataFrame(columns).astype(int)


def tables() -> dict[str, pd.DataFrame]:
    return {"schoolbook": schoolbook(), "matters": matters(), "chapter_11": chapter_11()}
