"""Logistic regression on a million rows against pandas with statsmodels, and its verdicts on real tables."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

import mlcore
from benchmarks.figure import Figure, best_time, race
from harness.real_tables import FRESH, TUNED
from mlcore.stats.chances import auc, brier

ROWS = 1_000_000
INPUTS = ["Claim", "Witnesses", "Months", "Evidence", "Distance"]
_PEER = "pandas and Logit"
_PEER_SCRIPT = f"""
import sys, pandas as pd, statsmodels.api as sm
frame = pd.read_csv(sys.argv[1])
print(sm.Logit(frame["Won"] == "Yes", sm.add_constant(frame[{INPUTS}])).fit(disp=0).summary())
"""


def _file() -> bytes:
    chance = np.random.default_rng(0)
    plain = chance.normal(size=(ROWS, len(INPUTS)))
    won = chance.logistic(size=ROWS) < plain @ [0.8, 0.5, -0.4, 1.0, 0.0] - 1
    frame = pd.DataFrame((plain * [900, 2, 5, 10, 40] + [5_000, 9, 24, 50, 200]).round(2), columns=INPUTS)
    return frame.assign(Won=np.where(won, "Yes", "No")).to_csv(index=False).encode()


def _speed() -> Iterator[Figure]:
    raw = _file()

    def peer() -> object:
        frame = pd.read_csv(io.BytesIO(raw))
        return sm.Logit(frame["Won"] == "Yes", sm.add_constant(frame[INPUTS])).fit(disp=0).summary()

    ours = best_time(lambda: mlcore.analyse(mlcore.read_table(raw), INPUTS, "Won").to_dict())
    yield race("Yes or no, a million rows: read, fit, score and check", ours, _PEER, best_time(peer), times=2)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "claims.csv")).write_bytes(raw)
        command = ["-m", "plainfit", "fit", path, "--y", "Won", *(f"--x={name}" for name in INPUTS)]
        ours, theirs = (
            best_time(lambda each=each: subprocess.run([sys.executable, *each], capture_output=True, check=True))
            for each in (command, ["-c", _PEER_SCRIPT, path])
        )
    yield race("The same as a command", ours, _PEER, theirs, times=2)


def _verdicts() -> Iterator[Figure]:
    for name, tasks in (("tuned", TUNED), ("fresh", FRESH)):
        useful, dismissed, trusted, gaps = 0, 0, 0, []
        tasks = [task for task in tasks if not task.is_amount]
        for task in tasks:
            seen, held = task.split()
            result = mlcore.analyse(seen, task.x, task.y, event=task.event(seen))
            chances = result.predict(held)["chance"].to_numpy()
            actual, chances = task.actual(held)[np.isfinite(chances)], chances[np.isfinite(chances)]
            beats = brier(actual, chances) < brier(actual, task.actual(seen).mean())
            summary = result.to_dict()
            useful += beats
            dismissed += beats and "no_pattern" in [each["code"] for each in summary["warnings"]]
            trusted += not beats and "no_pattern" in summary["checks_passed"]
            gaps.append(abs(summary["auc"] - auc(actual, chances)))
        yield Figure(
            f"Yes or no, {len(tasks)} {name} real tables",
            f"{dismissed} of {useful} useful models dismissed, {trusted} of {len(tasks) - useful} useless ones passed; "
            f"the stated AUC is {np.mean(gaps):.3f} from that on new rows",
        )


def measure() -> Iterator[Figure]:
    yield from _speed()
    yield from _verdicts()
