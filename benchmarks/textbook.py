"""The usual way to fit and check a line: `python -m benchmarks.textbook FILE INPUT...`."""

import sys

import pandas as pd
import statsmodels.api as sm
from statsmodels.stats import diagnostic


def check(frame, inputs):
    fit = sm.OLS(frame["fees"], sm.add_constant(frame[inputs])).fit()
    cook = fit.get_influence().cooks_distance[0].max()
    uneven = diagnostic.het_breuschpagan(fit.resid, fit.model.exog)[1]
    return fit.params, cook, uneven, diagnostic.linear_reset(fit, power=2, use_f=True).pvalue


def check_file(path, inputs):
    """With the quickest reader that pandas has, and a column for each label."""
    frame = pd.read_excel(path, engine="calamine") if str(path).endswith(".ods") else pd.read_csv(path)
    columns = pd.get_dummies(frame[inputs], drop_first=True, dtype=float)
    return check(columns.assign(fees=frame["fees"]), list(columns))


if __name__ == "__main__":
    print(*check_file(sys.argv[1], sys.argv[2:]))
