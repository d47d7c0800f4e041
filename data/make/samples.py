"""One small made-up table for each warning, and one that gets none."""

import numpy as np
import pandas as pd

ROWS = 120


def _matters(seed: int, rows: int = ROWS) -> tuple[pd.DataFrame, np.random.Generator]:
    chance = np.random.default_rng(seed)
    hours = chance.uniform(10, 120, rows).round(1)
    fees = 2_500 + 260 * hours + chance.normal(0, 1_900, rows)
    names = [f"M-{number}" for number in range(1001, 1001 + rows)]
    return pd.DataFrame({"Matter": names, "Hours": hours, "Fees": fees}), chance


def _sound() -> pd.DataFrame:
    table, chance = _matters(1)
    opened = pd.Timestamp("2024-01-08") + pd.to_timedelta(np.sort(chance.integers(0, 700, ROWS)), "D")
    return table.assign(Office=chance.choice(["Leeds", "Bristol", "Cardiff"], ROWS), Opened=opened)


def _no_pattern() -> pd.DataFrame:
    table, chance = _matters(2)
    table.insert(1, "Miles to client", chance.integers(1, 90, ROWS))
    return table


def _curved() -> pd.DataFrame:
    table, chance = _matters(3)
    return table.assign(Fees=4_000 + 2.6 * table["Hours"] ** 2 + chance.normal(0, 1_200, ROWS))


def _uneven_spread() -> pd.DataFrame:
    table, chance = _matters(4)
    return table.assign(Fees=290 * table["Hours"] * chance.lognormal(0, 0.22, ROWS))


def _influential_rows() -> pd.DataFrame:
    table, _ = _matters(5)
    table.loc[[17, 18, 19], "Hours"] = [312.0, 325.0, 340.0]
    return table


def _confounded() -> pd.DataFrame:
    table, chance = _matters(6)
    table.insert(1, "Meetings", (table["Hours"] / 6 + chance.normal(2, 2.5, ROWS)).clip(lower=0).round().astype(int))
    return table


def _group_bias() -> pd.DataFrame:
    table, chance = _matters(7)
    office = chance.choice(["Leeds", "Bristol", "London"], ROWS)
    return table.assign(Fees=table["Fees"] + 4_000 * (office == "London"), Office=office)


def _thin_group() -> pd.DataFrame:
    table, chance = _matters(8)
    work = chance.choice(["Property", "Employment"], ROWS).astype(object)
    work[[30, 61, 99]] = "Patents"
    return table.assign(Work=work)


def _drift() -> pd.DataFrame:
    table, chance = _matters(9)
    days = np.sort(chance.integers(0, 1_450, ROWS))
    return table.assign(Fees=table["Fees"] + 4 * days, Opened=pd.Timestamp("2022-01-10") + pd.to_timedelta(days, "D"))


def _collinear() -> pd.DataFrame:
    table, chance = _matters(10)
    table.insert(2, "Days worked", (table["Hours"] / 7 + chance.normal(0, 0.4, ROWS)).round(1))
    return table


def _leakage() -> pd.DataFrame:
    table, _ = _matters(11)
    return table.assign(**{"Tax charged": table["Fees"] * 0.2})


def _capped() -> pd.DataFrame:
    table, _ = _matters(12)
    return table.assign(Fees=table["Fees"].clip(upper=30_000))


def _missing_pattern() -> pd.DataFrame:
    table, chance = _matters(13)
    return table.assign(Fees=table["Fees"].mask((table["Hours"] > 80) & (chance.random(ROWS) < 0.65)))


def _with_dollars(table: pd.DataFrame) -> pd.DataFrame:
    money = [name for name in ("Fees", "Tax charged") if name in table]
    return table.assign(**{name: table[name].map("${:,.0f}".format, na_action="ignore") for name in money})


def tables() -> dict[str, pd.DataFrame]:
    makers = (_sound, _no_pattern, _curved, _uneven_spread, _influential_rows, _confounded, _group_bias)
    more = (_thin_group, _drift, _collinear, _leakage, _capped, _missing_pattern)
    made = {make.__name__[1:]: make() for make in (*makers, *more)} | {"few_rows": _matters(14, 9)[0]}
    return {f"sample_{name}": _with_dollars(table) for name, table in made.items()}
