"""Awkward tables and random requests, through everything that words or draws an analysis."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mlcore import InputError, analyse, audit, compare
from mlcore.analysis.run import run
from plainfit.report.charts import picture_chart
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.terminal import terminal

NONSENSE = re.compile(r"\b(nan|inf)\b|too large to write|−\$?0(?![.,\d…])")


def _column(draw, rows, base):
    makers = (
        lambda: base * draw.normal() + draw.normal(0, draw.choice([0, 1e-9, 0.1, 1]), rows),
        lambda: np.exp(base + draw.normal(0, 0.3, rows)),
        lambda: base * 10.0 ** draw.integers(-55, 55),
        lambda: base + 10.0 ** draw.integers(3, 15),
        lambda: draw.integers(0, draw.choice([2, 3, 20]), rows).astype(float),
        lambda: (np.arange(rows) == 0).astype(float),
        lambda: np.maximum(base, 0),
        lambda: draw.standard_cauchy(rows) ** 3,
        lambda: np.where(draw.random(rows) < draw.random(), draw.choice([np.nan, np.inf]), base),
        lambda: np.array([f"kind {each}" for each in draw.geometric(draw.uniform(0.05, 0.95), rows)]),
        lambda: np.where(base > 0, "yes", "no"),
        lambda: np.datetime64("2020-01-01") + (base * draw.choice([1, 400])).astype(int).astype("m8[D]"),
        lambda: base + draw.logistic(0, 1, rows) > draw.choice([0, 0, 3]),
        lambda: 1 / (1 + np.exp(-base * draw.choice([1, 50]))),
        lambda: (np.datetime64("2001-01") + np.arange(rows) % 2_000).astype("M8[D]"),
        lambda: 10 + np.cumsum(base) * draw.choice([0, 1]) + np.arange(rows) % draw.choice([7, 12]),
    )
    return makers[draw.integers(len(makers))]()


def _predict(chance, table):
    shape = {name: chance.random() < 0.15 for name in ("log_x", "log_y", "best")}
    return analyse(
        table,
        chance.sample("abc", chance.choice([0, 1, 1, 2, 3])),
        "e",
        chance.choice([None, None, "a", "d"]),
        chance.choice([1, 1, 1, 2, 5]),
        chance.random() < 0.9,
        model=chance.choice([None] * 9 + ["neighbours"]),
        season=chance.choice([None] * 9 + ["month"]),
        **shape,
    )


def _compare(chance, table):
    groups, allow_for = chance.choice(["d", "d", "d", ["d", "c"]]), chance.sample("abc", chance.choice([0, 1, 2]))
    return compare(table, "e", groups, allow_for, log_y=chance.random() < 0.15, degree=chance.choice([1, 1, 2]))


def _audit(chance, table):
    outcome, groups = chance.choice(["e", "e", None]), chance.choice([None, "d", "d", ["d", "c"]])
    return audit(table, "a", outcome, groups, cutoff=chance.choice([None, None, 0.5]))


def _quotes(chance, result):
    with suppress(InputError):
        analysis = result.predictor
        usual = analysis.typical_case
        typed = {name: chance.choice([usual[name], usual[name], "0", "-5", "1e200"]) for name in usual}
        return [analysis.estimate(analysis.quote(typed, 0.9))]
    return []


def attempt(chance):
    draw = np.random.default_rng(chance.getrandbits(32))
    rows = chance.choice([2, 3, 4, 6, 12, 30, 30, 70, 70, 200, 200] * 4 + [12_000])
    base = draw.normal(0, 1, rows)
    table = {name: _column(draw, rows, base) for name in "abcde"}
    if chance.random() < 0.7:
        table["d"] = np.array([f"group {each}" for each in draw.geometric(draw.uniform(0.3, 0.9), rows)])
    if chance.random() < 0.25:
        table["e"] = base + draw.logistic(0, 1, rows) > chance.choice([0, 0, 3])
    with suppress(InputError):
        result = chance.choice([_predict, _predict, _compare, _audit])(chance, table)
        json.dumps(result.to_dict(), allow_nan=False)
        report = Report(result, "", 0.9, _quotes(chance, result))
        for words in (terminal(report), memo(report).decode(), result.summary()):
            assert not NONSENSE.search(words), NONSENSE.search(words)
        for warning in result.warnings:
            picture_chart(warning.picture, "")
            if warning.remedy:
                try:
                    assert run(result.table, replace(result.request, **warning.remedy.changes)).verdict.line
                except InputError as refusal:
                    raise AssertionError(f"{warning.remedy.label} is refused") from refusal
