"""How often the warnings fire on sound files and on planted problems, beside statsmodels' textbook tests.

The seeds differ from those in the tests. The textbook warning is any of RESET, Breusch-Pagan, Jarque-Bera or
Ljung-Box at 5%, or a Cook's distance above 4/n.
"""

import numpy as np
import statsmodels.api as sm
from statsmodels.stats import diagnostic

from benchmarks.figure import Figure
from harness.made_up_files import fee_like, planted, sound, wandering, wavy
from mlcore import analyse
from mlcore.checks.findings import CHECKS

SEED = 2
FILES = 400
# The textbook test that is meant for each problem, where there is one.
COUNTERPARTS = {"curved": "RESET", "uneven_spread": "Breusch-Pagan", "influential_rows": "Cook's distance"}


def textbook(table):
    fit = sm.OLS(table["y"], sm.add_constant(table["x"])).fit()
    return {
        "RESET": diagnostic.linear_reset(fit, power=2, use_f=True).pvalue < 0.05,
        "Breusch-Pagan": diagnostic.het_breuschpagan(fit.resid, fit.model.exog)[1] < 0.05,
        "Jarque-Bera": sm.stats.jarque_bera(fit.resid)[1] < 0.05,
        "Ljung-Box": diagnostic.acorr_ljungbox(fit.resid, lags=1).lb_pvalue.iloc[0] < 0.05,
        "Cook's distance": fit.get_influence().cooks_distance[0].max() > 4 / fit.nobs,
    }


def codes(table, inputs):
    return {warning.code for warning in analyse(table, inputs, "y").warnings}


def false_alarms():
    for rows, files in ((30, 1_000), (150, 1_000), (5_000, 200)):
        made = [sound(np.random.default_rng([SEED, rows, number]), rows) for number in range(files)]
        ours, tests = np.mean([bool(codes(*each)) for each in made]), [textbook(table) for table, _ in made]
        any_test = np.mean([any(each.values()) for each in tests])
        without_cook = np.mean([any(list(each.values())[:-1]) for each in tests])
        peer = f"five textbook tests: {any_test:.0%}; without Cook's distance: {without_cook:.0%}"
        yield Figure(
            f"Sound files warned about, {rows:,} rows", f"{ours:.1%} of {files:,}", peer, "at most 3%", ours <= 0.03
        )


def catches():
    for code in CHECKS:
        made = [planted(code, np.random.default_rng([SEED, number])) for number in range(FILES)]
        ours, test = np.mean([code in codes(*each) for each in made]), COUNTERPARTS.get(code)
        peer = f"{test}: {np.mean([textbook(table)[test] for table, _ in made]):.0%}" if test else ""
        yield Figure(f"`{code}` caught, 150 rows", f"{ours:.1%} of {FILES}", peer, "95%", ours >= 0.95)


def harder_catches():
    chances = [np.random.default_rng([SEED, number]) for number in range(FILES)]
    waves = np.mean(["curved" in codes(*wavy(chance)) for chance in chances])
    yield Figure("Waves caught, 150 rows", f"{waves:.1%} of {FILES}")
    warned = np.mean([bool(codes(*wandering(chance))) for chance in chances])
    yield Figure("Unrelated wandering series warned about, 60 months", f"{warned:.1%} of {FILES}")


def ranges():
    held, negative = {"ours": [], "textbook": []}, {"ours": [], "textbook": []}
    for number in range(200):
        chance = np.random.default_rng([SEED, number])
        known, new = fee_like(chance, 400), fee_like(chance, 3_000)
        fit = sm.OLS(known["fees"], sm.add_constant(known["hours"])).fit()
        ends = {
            "ours": analyse(known, "hours", "fees").predict(new)[["low", "high"]].to_numpy().T,
            "textbook": fit.get_prediction(sm.add_constant(new["hours"])).conf_int(obs=True, alpha=0.1).T,
        }
        for name, (low, high) in ends.items():
            inside = (low <= new["fees"]) & (new["fees"] <= high)
            held[name].append(inside[np.argsort(new["hours"])].reshape(3, -1).mean(axis=1))
            negative[name].append(np.mean(low < 0))
    ours, theirs = (", ".join(f"{share:.0%}" for share in np.mean(each, axis=0)) for each in held.values())
    within = np.abs(np.array(held["ours"]) - 0.9) <= 0.04
    met = bool((np.abs(np.mean(held["ours"], axis=0) - 0.9) <= 0.04).all())
    yield Figure("90% ranges held, by third, over 200 fee-like files", ours, f"textbook: {theirs}", "86% to 94%", met)
    yield Figure("Single files with all three thirds in that band", f"{within.all(axis=1).mean():.0%}")
    ours, theirs = (np.mean(each) for each in negative.values())
    yield Figure("Ranges that go below zero", f"{ours:.0%}", f"textbook: {theirs:.0%}", "none", ours == 0)


def measure():
    yield from false_alarms()
    yield from catches()
    yield from harder_catches()
    yield from ranges()
