"""Awkward tables and random requests, through everything that words or draws an analysis."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mlcore import InputError, analyse
from mlcore.analysis.run import run
from plainfit.report.charts import picture_chart
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.terminal import terminal

NONSENSE = re.compile(r"\b(nan|inf)\b|too large to write|−\$?0(?![.,\d])")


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
    )
    return makers[draw.integers(len(makers))]()


def attempt(chance):
    draw = np.random.default_rng(chance.getrandbits(32))
    rows = chance.choice([2, 3, 4, 6, 12, 30, 70, 200] * 4 + [12_000])
    base = draw.normal(0, 1, rows)
    table = {name: _column(draw, rows, base) for name in "abcde"}
    shape = {name: chance.random() < 0.15 for name in ("log_x", "log_y")} | {"intercept": chance.random() < 0.85}
    with suppress(InputError):
        inputs, group = chance.sample("abc", chance.choice([0, 1, 1, 2, 3])), chance.choice([None, None, "a", "d"])
        analysis = analyse(table, inputs, "e", group, chance.choice([1, 1, 1, 2, 5]), **shape)
        json.dumps(analysis.to_dict(), allow_nan=False)
        quotes = []
        with suppress(InputError):
            typed = {
                name: chance.choice([usual, usual, "0", "-5", "1e200"]) for name, usual in analysis.typical_case.items()
            }
            quotes.append(analysis.estimate(analysis.quote(typed, 0.9)))
        for words in (terminal(Report(analysis, "", 0.9, quotes)), memo(Report(analysis, "", 0.9, quotes)).decode()):
            assert not NONSENSE.search(words), NONSENSE.search(words)
        for warning in analysis.warnings:
            picture_chart(warning.picture, "")
            if warning.remedy:
                assert run(analysis.table, replace(analysis.request, **warning.remedy.changes)).verdict.line
