"""The search for the best model on real tables, beside a black box and an explainable one.

Each model learns from three quarters of a table and predicts the rest. Errors are geometric means of ratios, and times
are medians of processor time on one core. The Explainable Boosting Machine takes about five minutes, so it runs only
when PLAINFIT_SLOW_PEERS is set.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.figure import Figure, best_time, duration, race, skipped
from benchmarks.peers.boosting import black_box, explainable
from harness.real_tables import FRESH, LATER, TUNED, Task
from mlcore import analyse

NOISE_TABLES = 60


def _timed(work: Callable, *arguments: object) -> tuple:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def _search(task: Task, train: pd.DataFrame, test: pd.DataFrame) -> tuple:
    found = analyse(train, task.x, task.y, best=True, event=None if task.is_amount else task.event(train))
    return found, found.predict(test)


def _run(task: Task, slow: bool) -> dict[str, float]:
    train, test = task.split()
    (found, predicted), seconds = _timed(_search, task, train, test)
    actual = task.actual(test)
    row = {
        "error": task.error(test, predicted["prediction" if task.is_amount else "chance"]),
        "seconds": seconds,
        "with checks": seconds + _timed(found.to_dict)[1],
        "held": np.mean((actual >= predicted["low"]) & (actual <= predicted["high"])),
        "black box": task.error(test, black_box(task, train, test)),
    }
    if slow:
        theirs, row["their seconds"] = _timed(explainable, task, train, test)
        row["explainable"] = task.error(test, theirs)
    return row


def _on_tables(which: str, tasks: Sequence[Task], slow: bool) -> Iterator[Figure]:
    rows = pd.DataFrame([_run(task, slow) for task in tasks])
    what = f"{len(tasks)} {which} {'amounts' if tasks[0].is_amount else 'yes-or-no outcomes'}"
    work = f"Best line: {'miss' if tasks[0].is_amount else 'Brier score'} as a share of boosting's, {what}"

    def share(name: str) -> float:
        return float(np.exp(np.log(rows[name] / rows["black box"]).mean()))

    if slow:
        peer = f"EBM: {share('explainable'):.3f} (ours is lower on {(rows['error'] < rows['explainable']).sum()})"
        yield Figure(work, f"{share('error'):.3f}", peer, "lower", share("error") < share("explainable"))
        theirs = rows["their seconds"].median()
        yield race(f"Best line: find it and predict, {what}", rows["seconds"].median(), "EBM", theirs, times=10)
        yield race(
            "The same, with every fold scored and every check", rows["with checks"].median(), "EBM", theirs, times=10
        )
    else:
        yield Figure(work, f"{share('error'):.3f}")
        yield Figure(f"Best line: find it and predict, {what}", duration(rows["seconds"].median()))
    if tasks[0].is_amount:
        held = rows["held"].mean()
        spread = f"{held:.1%} ({rows['held'].min():.0%} to {rows['held'].max():.0%})"
        yield Figure(f"Best line: 90% ranges that hold, {what}", spread, "", "88 to 92%", bool(0.88 <= held <= 0.92))


def _made_up(rows: int, columns: int, seed: int = 0) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Amounts, long tails and labels, and a sum of them with bends and pairs."""
    chance, table = np.random.default_rng(seed), {}
    for place in range(columns):
        draws = (chance.normal(size=rows), chance.lognormal(size=rows), chance.choice(list("abcde"), rows))
        table[f"c{place}"] = draws[(0, 0, 1, 2)[place % 4]]
    bends = sum(np.sin(table[f"c{place}"] * 2) for place in range(0, columns, 4))
    pairs = table["c0"] * table["c1"] + (table["c3"] == "a") * table["c5"]
    return table, bends + pairs + np.log(table["c2"]) + chance.normal(size=rows)


def _at_size(rows: int, most_seconds: float | None) -> Iterator[Figure]:
    table, total = _made_up(rows, 20)
    for kind, y in (("an amount", 100 * np.exp(total / 4)), ("yes or no", total > 0)):
        frame = pd.DataFrame(table | {"y": y})
        seconds = best_time(lambda frame=frame: analyse(frame, y="y", best=True).to_dict(), 2 if most_seconds else 1)
        target = (f"under {most_seconds} s", seconds < most_seconds) if most_seconds else ()
        yield Figure(f"Best line, scored and checked: {kind}, {rows:,} rows by 20", duration(seconds), "", *target)


def _on_noise() -> Figure:
    patterns = 0
    for seed in range(NOISE_TABLES):
        rows, chance = (60, 200, 600)[seed % 3], np.random.default_rng(10_000 + seed)
        y = chance.random(rows) < 0.3 if seed % 2 else chance.lognormal(size=rows)
        patterns += bool(analyse(_made_up(rows, 50, seed)[0] | {"y": y}, y="y", best=True).importance)
    work = f"Best line: patterns found in {NOISE_TABLES} tables of pure noise with 50 columns"
    return Figure(work, str(patterns), "", "none", not patterns)


def measure() -> Iterator[Figure]:
    slow = bool(os.environ.get("PLAINFIT_SLOW_PEERS"))
    with threadpool_limits(1):
        _run(TUNED[3], slow=False)  # loads the libraries
        for which, tasks in (("tuned", TUNED), ("fresh", FRESH)):
            for amounts in (True, False):
                yield from _on_tables(which, [task for task in tasks if task.is_amount == amounts], slow)
        yield from _on_tables("later", LATER, slow)
        if not slow:
            yield skipped("Best line beside the Explainable Boosting Machine (EBM)", "PLAINFIT_SLOW_PEERS=1")
        yield _on_noise()
        yield from _at_size(5_000, 2)
        yield from _at_size(1_000_000, None)
