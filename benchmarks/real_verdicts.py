"""The checks on real tables: is "passed" true, does a green for predicting hold, and do the remedies come to an end?

Each figure is given for the tables that the checks were developed on, and for as many that they were not.
"""

import warnings
from collections import Counter

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

from benchmarks.figure import Figure
from harness import real_tables
from harness.remedies import follow
from harness.survey import draw
from mlcore import InputError, analyse

TABLES = 160
SURE = 1e-4


def blatant(frame, x, y):
    """The codes of the problems that statsmodels puts beyond doubt, in size as well as in evidence."""
    used = frame[[*x, y]].dropna().astype(float)
    inputs = sm.add_constant((used[x] - used[x].mean()) / used[x].std())
    fit = sm.OLS(used[y], inputs).fit()
    if fit.rsquared > 0.9999:
        return set()
    cubic = sm.OLS(used[y], np.column_stack([inputs, inputs[x] ** 2, inputs[x] ** 3])).fit()
    thirds = [each.mean() for each in np.array_split(fit.resid.abs().to_numpy()[np.argsort(fit.fittedvalues)], 3)]
    found = {
        "curved": cubic.compare_f_test(fit)[1] < SURE and cubic.resid.abs().mean() < 0.85 * fit.resid.abs().mean(),
        "uneven_spread": het_breuschpagan(fit.resid, inputs)[1] < SURE and max(thirds) > 2 * min(thirds),
        "influential_rows": np.nanmax(fit.get_influence().cooks_distance[0]) > 1,
        "no_pattern": np.abs(fit.get_influence().resid_press).mean() > 1.02 * (used[y] - used[y].mean()).abs().mean(),
        "collinear": len(x) > 1 and max(variance_inflation_factor(inputs, at + 1) for at in range(len(x))) > 10,
        "confounded": len(x) == 1 and any(_reverses(frame, x[0], y, name) for name in frame if name not in (*x, y)),
    }
    return {code for code, present in found.items() if present}


def _reverses(frame, x, y, other):
    used = frame[[x, y, other]].replace([np.inf, -np.inf], np.nan).dropna()
    amount = pd.api.types.is_numeric_dtype(used[other])
    if len(used) < 0.9 * len(frame) or not (amount or used[other].nunique() <= 10):
        return False
    if amount and used.astype(float).corr("spearman")[other][[x, y]].abs().max() > 0.95:
        return False
    extra = used[[other]] if amount else pd.get_dummies(used[other], drop_first=True)
    before, after = (
        sm.OLS(used[y], sm.add_constant(np.column_stack(each).astype(float))).fit()
        for each in ([used[x]], [used[x], extra])
    )
    return (
        after.rsquared < 0.999
        and before.tvalues.iloc[1] * after.tvalues.iloc[1] < 0
        and min(abs(each.tvalues.iloc[1]) for each in (before, after)) > 3
    )


def models(drawn):
    """On one input, and on up to four."""
    for table in drawn:
        for x in dict.fromkeys([tuple(table.amounts[:1]), tuple(table.amounts[:4])]):
            try:
                yield table, list(x), analyse(table.frame, x, table.y)
            except InputError:
                continue


def false_comfort(fitted, which):
    states = Counter()
    for table, x, result in fitted:
        card = result.report_card
        for code in blatant(table.frame, x, table.y):
            states[
                "passed" if code in card.passed else "warned" if code in [w.code for w in card.warnings] else "open"
            ] += 1
    rest = f"{states['warned']} warned, {states['open']} could not tell or check"
    ours = f"{states['passed']} of {states.total()} ({rest})"
    yield Figure(f"Blatant problems listed as passed, {which} tables", ours, "", "none", not states["passed"])


def remedies(fitted, which):
    ends = [follow(result) for _, x, result in fitted if len(x) == 1]
    failed, steps = sum(end != "ended" for end, _ in ends), [steps for _, steps in ends]
    ours = f"{failed} of {len(ends)}; steps taken: median {np.median(steps):.0f}, most {max(steps)}"
    yield Figure(f"Remedies that loop, stick, undo or are refused, {which} tables", ours, "", "none", not failed)


def trials(tasks):
    """For each task on its own choice of input and on every input: the green, and how the held-back rows went."""
    for task in tasks:
        known, new = task.split()
        for x in (None, task.x):
            result = analyse(known, x, task.y, **({} if task.is_amount else {"event": task.event(known)}))
            found, actual = result.predict(new), task.actual(new)
            green = result.report_card.verdicts["predict"].level == "usable"
            predicted = found["prediction" if task.is_amount else "chance"].to_numpy(float)
            kept = np.isfinite(predicted)
            guess = np.full(kept.sum(), task.actual(known).mean())
            beats = task.error(new[kept], predicted[kept]) < task.error(new[kept], guess)
            if task.is_amount:
                held = np.mean(((found.low <= actual) & (actual <= found.high))[kept])
                holds = held >= 0.9 - max(0.03, 2 * (0.09 / kept.sum()) ** 0.5)
            else:  # the chances come true, by the Hosmer–Lemeshow test or to within five points
                bands = np.array_split(np.flatnonzero(kept)[np.argsort(predicted[kept], kind="stable")], 5)
                gaps = np.array([(actual - predicted)[band].mean() for band in bands])
                variances = np.array([(predicted * (1 - predicted))[band].mean() / len(band) for band in bands])
                held, holds = np.nan, np.abs(gaps).mean() < 0.05 or (gaps**2 / variances).sum() < 15.1
            yield task, result, green, bool(beats and holds), held


def greens(tasks, which):
    for kind, amounts in (("amounts", True), ("yes or no", False)):
        _, _, green, sound, held = map(
            np.array,
            zip(
                *((0, 0, *rest) for _, _, *rest in trials([each for each in tasks if each.is_amount == amounts])),
                strict=True,
            ),
        )
        cover = f"; their 90% ranges held {held[green].mean():.1%}" if amounts else ""
        true, given = sound[green].mean(), green[sound].mean()
        ours = f"{(green & sound).sum()} of {green.sum()}{cover}"
        yield Figure(f"Greens for predicting that held on new rows, {kind}, {which}", ours, "", "9 in 10", true >= 0.9)
        ours = f"{(green & sound).sum()} of {sound.sum()}"
        yield Figure(f"Models that held and got the green, {kind}, {which}", ours, "", "8 in 10", given >= 0.8)


def measure():
    warnings.filterwarnings("ignore", "The design matrix")  # statsmodels, on tables with an exact sum
    for which, tasks, skip in (("tuned", real_tables.TUNED, 0), ("fresh", real_tables.FRESH, 2 * TABLES)):
        yield from greens(tasks, f"{which} tasks")
        fitted = list(models(draw(TABLES, skip=skip)))
        yield from false_comfort(fitted, which)
        yield from remedies(fitted, which)
