"""Claims at an imaginary tribunal: a yes-or-no outcome, and monthly filings with a yearly cycle."""

import numpy as np
import pandas as pd

CLAIMS = 400
MONTHS = 72


def _claims() -> pd.DataFrame:
    chance = np.random.default_rng(3)
    evidence = chance.beta(2, 2, CLAIMS) * 100
    witnesses, lawyer = chance.poisson(1.5, CLAIMS), chance.random(CLAIMS) < 0.55
    won = chance.logistic(size=CLAIMS) < 0.065 * (evidence - 55) + 0.15 * (witnesses - 1.5) + 0.3 * (lawyer - 0.5)
    return pd.DataFrame(
        {
            "Claim": [f"C-{number}" for number in range(2001, 2001 + CLAIMS)],
            "Evidence score": evidence.round().astype(int),
            "Witnesses": witnesses,
            "Had a lawyer": np.where(lawyer, "Yes", "No"),
            "Result": np.where(won, "Won", "Lost"),
        }
    )


def _filings() -> pd.DataFrame:
    chance = np.random.default_rng(4)
    season = np.array([0.14, 0.08, 0.12, 0.0, 0.02, 0.0, -0.08, -0.22, 0.08, 0.1, 0.04, -0.28])
    level = 5.7 + 0.005 * np.arange(MONTHS) + np.cumsum(chance.normal(0, 0.012, MONTHS))
    filed = np.exp(level + np.resize(season, MONTHS) + chance.normal(0, 0.03, MONTHS))
    months = pd.date_range("2020-01-01", periods=MONTHS, freq="MS")
    return pd.DataFrame({"Month": months, "Claims filed": filed.round().astype(int)})


def tables() -> dict[str, pd.DataFrame]:
    return {"claims": _claims(), "filings": _filings()}
