"""Comparing groups and checking predictions: their speed, how often their margins hold, and their false alarms."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from fairlearn import metrics
from sklearn.metrics import precision_score

import mlcore
from benchmarks.figure import Figure, best_time, race
from harness import fair_data, real_tables

DRAWS = 20  # for each real table
_RATES = {
    "selected": metrics.selection_rate,
    "false_alarms": metrics.false_positive_rate,
    "missed": metrics.false_negative_rate,
    "flags_right": precision_score,
}


def people(rows: int) -> pd.DataFrame:
    chance = np.random.default_rng(0)
    grade, years, risk = chance.integers(6, size=rows), chance.gamma(3, 3, rows), chance.random(rows)
    columns = {
        "Sex": chance.choice(["Female", "Male"], rows, p=[0.4, 0.6]),
        "Race": chance.choice(["Asian", "Black", "Hispanic", "White"], rows, p=[0.1, 0.2, 0.2, 0.5]),
        "Grade": np.array([f"Grade {each}" for each in "ABCDEF"])[grade],
        "Years": years,
        "Pay": (30_000 + 8_000 * grade + 500 * years) * chance.lognormal(0, 0.15, rows),
        "Risk": np.ceil(10 * risk),
        "Rearrested": chance.choice(["No", "Yes"], rows),
    }
    columns["Rearrested"][chance.random(rows) < risk / 2] = "Yes"
    return pd.DataFrame(columns)


def _compare(frame: pd.DataFrame) -> object:
    return mlcore.compare(frame, y="Pay", group="Sex", allow_for=["Grade", "Years"]).to_dict()


def _statsmodels(frame: pd.DataFrame) -> object:
    return [smf.ols(each, frame).fit(cov_type="HC3").conf_int() for each in ("Pay ~ Sex", "Pay ~ Sex + Grade + Years")]


def _audit(frame: pd.DataFrame) -> object:
    return mlcore.audit(frame, score="Risk", outcome="Rearrested", cutoff=5, group="Race").to_dict()


def _fairlearn(frame: pd.DataFrame) -> object:
    truth, flagged = (frame["Rearrested"] == "Yes").astype(int), (frame["Risk"] >= 5).astype(int)
    return metrics.MetricFrame(metrics=_RATES, y_true=truth, y_pred=flagged, sensitive_features=frame["Race"]).by_group


def speeds() -> Iterator[Figure]:
    for rows, runs in ((5_000, 15), (1_000_000, 1)):
        frame = people(rows)
        for work, ours, peer, theirs, times in (
            ("Compare groups", _compare, "pandas and statsmodels", _statsmodels, 2),
            ("Check predictions", _audit, "fairlearn's MetricFrame", _fairlearn, 10),
        ):
            taken = (best_time(partial(each, frame), runs) for each in (ours, theirs))
            yield race(f"{work}, {rows:,} rows, with every check", next(taken), peer, next(taken), times=times)


def honesty() -> Iterator[Figure]:
    for work, simulate, kinds, tables in (
        ("Compare amounts", fair_data.compare_amounts, fair_data.AMOUNTS, 2_000),
        ("Compare a yes or no", fair_data.compare_events, fair_data.EVENTS, 1_000),
        ("Check amounts", fair_data.audit_amounts, fair_data.EQUALLY_ACCURATE, 500),
        ("Check chances", fair_data.audit_events, fair_data.EVENTS, 500),
    ):
        held, unfair = np.array([simulate(kind, tables) for kind in kinds]).T
        among = f"{len(kinds)} kinds of fair data"
        met = bool(held.min() >= 0.93 and held.max() <= 0.97)
        yield Figure(
            f"{work}: 95% margins hold, {among}", f"{held.min():.1%} to {held.max():.1%}", "", "93 to 97%", met
        )
        alarms = f"{unfair.mean():.1%}, at worst {unfair.max():.1%}"
        yield Figure(f"{work}: called unfair, {among}", alarms, "", "under 5%", bool(unfair.max() < 0.05))


def on_real_tables() -> Iterator[Figure]:
    """A tenth of the rows, and at least 12, are drawn by lot to be a group. Its true gap is zero."""
    chance, held, clear = np.random.default_rng(0), [], []
    for task in real_tables.FRESH:
        frame = task.frame().head(1_000).dropna()
        for _ in range(DRAWS):
            frame["By lot"] = chance.permutation(len(frame)) < max(12, len(frame) // 10)
            gap = mlcore.compare(frame, task.y, "By lot", task.x[:3]).to_dict()["gaps"][0]
            held.append(gap["adjusted"]["low"] <= 0 <= gap["adjusted"]["high"])
            clear.append(gap["clear"])
    work, hold, unfair = f"Groups drawn by lot in {len(real_tables.FRESH)} real tables", np.mean(held), np.mean(clear)
    yield Figure(f"{work}: 95% margins hold", f"{hold:.1%}", "", "93 to 97%", bool(0.93 <= hold <= 0.97))
    yield Figure(f"{work}: called unfair", f"{unfair:.1%}", "", "under 5%", bool(unfair < 0.05))


def measure() -> Iterator[Figure]:
    yield from speeds()
    yield from honesty()
    yield from on_real_tables()
