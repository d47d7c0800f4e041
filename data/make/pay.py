"""Made-up pay at an imaginary firm, where women are paid a little less in each grade and promoted much less."""

import numpy as np
import pandas as pd

_STAFF = 480
_GRADES = {"1 Assistant": 38_000, "2 Associate": 52_000, "3 Senior": 70_000, "4 Director": 92_000}


def tables() -> dict[str, pd.DataFrame]:
    chance = np.random.default_rng(7)
    woman = chance.random(_STAFF) < 0.45
    years = np.minimum(chance.gamma(2.5, np.where(woman, 3.2, 3.8)), 35).round().astype(int)
    grade = np.digitize(0.12 * years - 0.45 * woman + chance.normal(0, 0.8, _STAFF), [0.2, 1.3, 2.3])
    city = chance.random(_STAFF) < 0.6
    usual = np.array(list(_GRADES.values()))[grade] + 450 * years + 4_000 * city - 2_000 * woman
    pay = usual * chance.lognormal(0, 0.07, _STAFF)
    columns = {
        "Sex": np.where(woman, "Women", "Men"),
        "Office": np.where(city, "City", "Regional"),
        "Years of service": years,
        "Grade": np.array(list(_GRADES))[grade],
        "Pay ($)": pay.round(-2).astype(int),
    }
    return {"pay": pd.DataFrame(columns)}
