"""Seeded tables for measuring the warnings: sound ones of many kinds, and ones with a single problem planted."""

import numpy as np

INPUTS = {
    "even": lambda chance, rows: chance.uniform(1, 10, rows),
    "bell": lambda chance, rows: chance.normal(10, 2, rows),
    "skewed": lambda chance, rows: chance.lognormal(1, 0.8, rows),
}
NOISES = {
    "bell": lambda chance, rows: chance.normal(0, 1, rows),
    "skewed": lambda chance, rows: chance.exponential(1, rows) - 1,
    "heavy-tailed": lambda chance, rows: chance.standard_t(3, rows) / 3**0.5,
}


def _pick(chance, options):
    return options[chance.choice(list(options))]


def _table(chance, x, y):
    rows = len(x)
    return {
        "x": x,
        "y": y,
        "other": chance.normal(0, 1, rows),
        "size": chance.lognormal(0, 1, rows),
        "office": chance.choice(["North", "South", "East"], rows),
        "opened": np.datetime64("2022-01-01") + chance.integers(0, 1000, rows).astype("m8[D]"),
    }


def sound(chance, rows):
    """A true straight line with R² from 0.6 to 0.98, and four columns that have nothing to do with it."""
    x = _pick(chance, INPUTS)(chance, rows)
    noise = 3 * x.std() * np.exp(chance.uniform(np.log(0.14), np.log(0.8)))
    return _table(chance, x, 50 + 3 * x + noise * _pick(chance, NOISES)(chance, rows)), ["x"]


def planted(code, chance, rows=150):
    """A table and its inputs, with the problem that `code` names."""
    x = _pick(chance, INPUTS)(chance, rows)
    unit = (x - x.mean()) / x.std()
    noise = _pick(chance, NOISES)(chance, rows)
    table, inputs = _table(chance, x, 50 + 2 * unit + noise), ["x"]
    y = table["y"]
    if code == "no_pattern":
        table["y"] = 50 + noise
    elif code == "few_rows":
        inputs = [f"x{number}" for number in range(25)]
        table |= {name: chance.normal(0, 1, rows) + y / 10 for name in inputs}
    elif code == "curved":
        bend = chance.choice([x**2, np.log(np.abs(x)), np.exp(unit.clip(max=3))])
        off_line = bend - np.polyval(np.polyfit(x, bend, 1), x)
        table["y"] = bend + noise * np.abs(off_line).mean()
    elif code == "uneven_spread":
        table["y"] = 50 + 2 * unit + noise * 0.3 * 8 ** (x.argsort().argsort() / rows)
    elif code == "influential_rows":
        strays = chance.choice(rows, chance.choice([1, 3, 5]), replace=False)
        x[strays] = x.max() + x.std() * chance.uniform(4, 4.3, len(strays))
        y[strays] = 44 + noise[strays]
    elif code == "confounded":
        if chance.random() < 0.5:
            table["other"], table["x"] = x, unit + 0.7 * chance.normal(0, 1, rows)
        else:
            level = np.unique(table["office"], return_inverse=True)[1]
            table["x"], table["y"] = unit + 3 * level, 50 - unit + 4 * level + noise
    elif code == "group_bias":
        y += 1.2 * (table["office"] == "East")
    elif code == "thin_group":
        table["office"][: chance.integers(1, 6)] = "West"
    elif code == "drift":
        y += 2.2 * (table["opened"] - table["opened"].min()).astype(float) / 1000
    elif code == "collinear":
        table["other"], inputs = unit + 0.2 * chance.normal(0, 1, rows), ["x", "other"]
    elif code == "leakage":
        table["other"], inputs = 1.2 * y + chance.uniform(0, 0.07) * y.std() * chance.normal(0, 1, rows), ["x", "other"]
    elif code == "capped":
        table["y"] = np.minimum(y, np.quantile(y, 0.9)) if chance.random() < 0.5 else np.maximum(y, np.quantile(y, 0.1))
    elif code == "missing_pattern":
        y[(x > np.median(x)) & (chance.random(rows) < 0.5)] = np.nan
    return table, inputs


def wavy(chance, rows=150):
    """A rising line with one to six waves on it, as large as the noise or up to twice as large."""
    x = _pick(chance, INPUTS)(chance, rows)
    along = (x - x.min()) / np.ptp(x)
    wave = np.sin(2 * np.pi * (chance.uniform(1, 6) * along + chance.random()))
    noise = wave.std() * chance.uniform(0.5, 1) * _pick(chance, NOISES)(chance, rows)
    return _table(chance, x, 50 + 6 * along + wave + noise), ["x"]


def wandering(chance, rows=60):
    """Two monthly series that each drift at random, and have nothing to do with each other."""
    x, y = chance.normal(0, 1, (2, rows)).cumsum(axis=1)
    return {"x": x, "y": y, "month": (np.datetime64("2020-01") + np.arange(rows).astype("m8[M]")).astype("M8[D]")}, [
        "x"
    ]


def fee_like(chance, rows):
    """Fees whose spread grows with the size of the matter."""
    hours = chance.lognormal(3.5, 0.9, rows)
    return {"hours": hours, "fees": (500 + 250 * hours) * chance.lognormal(0, 0.35, rows)}


def by_client(chance, clients=12, rows=25, slope=0.0):
    """Many matters for each of a few clients. The input and the noise both go mostly by client."""
    client = chance.permutation(np.repeat(np.arange(clients), rows))
    x, noise = chance.normal(0, 1, (2, clients))[:, client] + chance.normal(0, 0.3, (2, len(client)))
    return {"x": x, "y": 50 + slope * x + noise, "client": [f"Client {each}" for each in client]}, ["x"]


def yes_or_no(chance, rows, bend=0.0):
    """A true logistic curve unless `bend` is given, and four columns that have nothing to do with it."""
    x = _pick(chance, INPUTS)(chance, rows)
    unit = (x - x.mean()) / x.std()
    log_odds = chance.uniform(-1, 0) + chance.uniform(1.3, 2.5) * unit + bend * np.cos(2 * unit)
    return _table(chance, x, (chance.logistic(0, 1, rows) < log_odds).astype(int)), ["x"]
