"""Whatever the table, comparing and checking give a whole report or a refusal."""

import json
import re

import numpy as np
import pytest

import mlcore
import plainfit
from mlcore import InputError
from plainfit import datasets
from plainfit.kit import vega
from plainfit.report.charts import drawn
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.terminal import terminal

MARKUP = "<script>b</script>"


def odd_table(random):
    rows = int(random.choice([4, 7, 12, 30, 90, 400]))

    def labels(*names):
        return random.choice(names, rows, p=random.dirichlet(np.full(len(names), random.choice([0.3, 5])))).tolist()

    amount = random.lognormal(0, random.choice([0.01, 1, 3]), rows) * 10.0 ** random.integers(-4, 9)
    table = {
        "amount": amount,
        "guess": amount * random.choice([1, 1.5, -1]) + random.choice([0, 1]) * random.normal(0, amount.std(), rows),
        "steps": random.integers(-1, 3, rows),
        "chance": random.random(rows).round(random.choice([1, 6])),
        "won": labels("Yes", "No"),
        "flag": (amount > np.quantile(amount, random.random())).astype(int),
        "sex": labels("F", MARKUP),
        "band": labels("Low", "Medium", "High"),
        "office": labels(*"ABCDEFG", ""),
        "client": [f"C{each}" for each in random.integers(rows // 2, size=rows)],
        "date": np.datetime64("2020-01-01") + random.integers(900, size=rows),
    }
    table["guess"][random.random(rows) < random.choice([0, 0.3])] = np.nan
    return table


def ask(random):
    table = odd_table(random)
    if random.random() < 0.6:
        del table["client"]
    names = [name for name in random.permutation(list(table)).tolist() if name != "client"]
    group = names[2 : 2 + random.choice([1, 1, 2])]
    event = "High" if names[0] == "band" else None
    if random.random() < 0.45:
        logged = bool(random.random() < 0.2)
        return mlcore.compare(table, names[0], group, names[4 : 4 + random.integers(4)], event=event, log_y=logged)
    if random.random() < 0.25:
        return mlcore.analyse(table, names[1:3], names[0], names[random.choice([2, 3])])
    outcome, cutoff = random.choice([names[0], names[0], None]), random.choice([None, None, 0.5, 2, -9])
    return mlcore.audit(table, names[1], outcome, group if random.random() < 0.8 else None, event=event, cutoff=cutoff)


def reports_whole(seed):
    try:
        result = ask(np.random.default_rng(seed))
    except InputError:
        return False
    report = Report(result, "odd.csv")
    json.dumps(result.to_dict(), allow_nan=False)
    page = memo(report).decode()
    assert MARKUP not in page
    assert not re.findall(r".{0,60}(?:\bnan\b|\binf\b|too large to write).{0,30}", terminal(report) + page)
    for warning in result.warnings:
        vega.spec(drawn(warning.picture, result.cases))
    return True


@pytest.mark.filterwarnings("error")
def test_odd_tables():
    assert sum(map(reports_whole, range(200))) > 100


def test_both_are_at_home_in_a_notebook():
    pay = datasets.load("made_up/pay")
    for result in (mlcore.compare(pay, "Pay ($)", "Sex", "Grade"), mlcore.audit(pay, "Pay ($)", "Office", "Sex")):
        assert result.sentence in repr(result)
        assert "Women" in plainfit.chart(result).to_json()
