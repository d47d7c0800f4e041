"""How often the warnings fire on sound files and on planted problems, beside statsmodels' textbook tests.

The seeds differ from those in the tests. The textbook warning is any of RESET, Breusch-Pagan, Jarque-Bera or
Ljung-Box at 5%, or a Cook's distance above 4/n.
"""

import numpy as np
import statsmodels.api as sm
from statsmodels.stats import diagnostic

from benchmarks.figure import Figure
from harness.made_up_files import by_client, fee_like, planted, sound, wandering, wavy, yes_or_no
from mlcore import analyse
from mlcore.checks.findings import CHECKS

SEED = 2
FILES = 200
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
    for rows, files in ((30, 500), (150, 500), (5_000, 100)):
        made = [sound(np.random.default_rng([SEED, rows, number]), rows) for number in range(files)]
        ours, tests = np.mean([bool(codes(*each)) for each in made]), [textbook(table) for table, _ in made]
        any_test = np.mean([any(each.values()) for each in tests])
        without_cook = np.mean([any(list(each.values())[:-1]) for each in tests])
        peer = f"five textbook tests: {any_test:.0%}; without Cook's distance: {without_cook:.0%}"
        yield Figure(
            f"Sound files warned about, {rows:,} rows", f"{ours:.1%} of {files:,}", peer, "at most 3%", ours <= 0.03
        )


def passes():
    for name, make, rows in (("amounts", sound, 150), ("yes or no", yes_or_no, 150), ("yes or no", yes_or_no, 1_500)):
        made = [make(np.random.default_rng([SEED, rows, number]), rows) for number in range(FILES)]
        cards = [analyse(*each, "y").report_card for each in made]
        passed, unsure, warned = (
            sum(len(getattr(card, each)) for card in cards) for each in ("passed", "unsure", "warnings")
        )
        share, alarms = passed / (passed + unsure + warned), np.mean([bool(card.warnings) for card in cards])
        ours, met = f"{share:.1%}; {alarms:.1%} of files warned about", share >= 0.9 and alarms < 0.03
        yield Figure(f"Checks passed on sound files, {name}, {rows:,} rows", ours, "", "90%; under 3%", met)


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
    undated = [{name: table[name] for name in "xy"} for table, _ in map(wandering, chances)]
    usable = np.mean([analyse(table, "x", "y").verdict.level == "usable" for table in undated])
    yield Figure("The same with no date column, called usable", f"{usable:.1%} of {FILES}")
    passed = np.mean(["no_pattern" in analyse(*by_client(chance), "y").report_card.passed for chance in chances])
    yield Figure("A useless input said to beat guessing, 300 rows from 12 clients", f"{passed:.1%} of {FILES}")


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
    yield from passes()
    yield from catches()
    yield from harder_catches()
    yield from ranges()
