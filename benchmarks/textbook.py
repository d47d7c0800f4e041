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


if __name__ == "__main__":
    print(*check(pd.read_csv(sys.argv[1]), sys.argv[2:]))
