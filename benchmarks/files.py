"""From a file's bytes to its verdict, predictions and exports, in Python and through the command.

Each time is the best of three. The peer for a verdict is pandas' reader with statsmodels' OLS, Cook's distance,
Breusch-Pagan and RESET, on the same four inputs. Memory is the command's peak above its peak on a 100-row file.
"""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import textbook
from benchmarks.figure import Figure, best_time, duration, race
from mlcore import analyse, read_table
from plainfit.report.cells import predictions_csv
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.workbook import workbook

INPUTS = ["hours", "pages", "lawyers", "costs"]


def matters(rows, extra_columns=0):
    chance = np.random.default_rng(rows)
    frame = pd.DataFrame(
        {
            "hours": chance.lognormal(3, 0.7, rows).round(1),
            "pages": chance.integers(1, 5_000, rows),
            "lawyers": chance.integers(1, 9, rows),
            "costs": chance.lognormal(7, 1, rows).round(2),
        }
        | {f"other {number}": chance.normal(50, 9, rows).round(2) for number in range(extra_columns)}
    )
    fees = 3_000 + 250 * frame.hours + frame.pages + 300 * frame.lawyers + frame.costs + chance.normal(0, 900, rows)
    return frame.assign(fees=fees.round(2))


def as_csv(frame):
    return frame.to_csv(index=False).encode()


def as_european(frame):
    marks = str.maketrans(",.", ".,")
    euros = {name: [f"{amount:,.2f} €".translate(marks) for amount in frame[name]] for name in ("costs", "fees")}
    return frame.assign(**euros).to_csv(index=False, sep=";", decimal=",").encode()


def as_workbook(frame):
    frame.to_excel(file := io.BytesIO(), index=False, engine="xlsxwriter")
    return file.getvalue()


def verdict(raw, y="fees"):
    analysis = analyse(read_table(raw), INPUTS, y)
    analysis.to_dict()
    return analysis


def against_textbook(work, raw, read=pd.read_csv, times=2):
    theirs = best_time(lambda: textbook.check(read(io.BytesIO(raw)), INPUTS))
    return race(
        f"Bytes to verdict, {work}", best_time(lambda: verdict(raw)), "pandas and statsmodels", theirs, times=times
    )


def growth(work, rows, prepare):
    """`prepare(rows)` returns the job to time."""
    usual, large = (best_time(prepare(size)) for size in (rows, 10 * rows))
    times = f"{duration(usual)}, {duration(large)}"
    return Figure(f"{work}, {rows:,} and {10 * rows:,} rows", times, "", "at most 12× longer", large <= 12 * usual)


def classifying(rows):
    frame = matters(rows)
    raw = as_csv(frame.assign(band=np.where(frame.fees > frame.fees.median(), "high", "low")))
    return lambda: verdict(raw, "band")


def predicting(rows):
    analysis, raw = verdict(as_csv(matters(400))), as_csv(matters(rows))
    return lambda: predictions_csv(table := analysis.read_new_cases(raw), analysis.predictions(table))


def exporting(rows):
    analysis = verdict(as_csv(matters(rows)))
    return lambda: (memo(Report(analysis, "")), workbook(analysis, ""))


def peak_bytes(command):
    # Through a small go-between, because a child's peak starts from its parent's size.
    run = "import resource as r, subprocess as s, sys; s.check_output(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    peak = int(subprocess.check_output([sys.executable, "-c", run, *command]))
    return peak if sys.platform == "darwin" else 1024 * peak


def through_the_command(large):
    with tempfile.TemporaryDirectory() as folder:
        small, big = Path(folder, "small.csv"), Path(folder, "big.csv")
        small.write_bytes(as_csv(matters(100)))
        big.write_bytes(large)
        fit = [sys.executable, "-m", "plainfit", "fit", "--y=fees", *(f"--x={name}" for name in INPUTS)]
        ours, theirs = (
            best_time(lambda command=command: subprocess.run(command, check=True, capture_output=True))
            for command in ([*fit, small], [sys.executable, "-m", textbook.__name__, small, *INPUTS])
        )
        yield race("`plainfit fit`, 100 rows, whole process", ours, "a pandas and statsmodels script", theirs, times=2)
        times = (peak_bytes([*fit, big]) - peak_bytes([*fit, small])) / len(large)
        yield Figure("Peak memory, a million rows by 5 columns", f"{times:.1f}× the file", "", "10×", times <= 10)


def measure():
    million = matters(1_000_000)
    clean, european = as_csv(million), as_european(million)
    yield against_textbook("a million rows by 5 columns", clean, times=3)
    plain, awkward = (best_time(lambda raw=raw: verdict(raw)) for raw in (clean, european))
    slower = f"{duration(awkward)} ({awkward / plain:.1f}× as long)"
    yield Figure(
        "The same with € signs and decimal commas",
        slower,
        f"clean: {duration(plain)}",
        "within 3×",
        awkward <= 3 * plain,
    )
    yield from through_the_command(clean)
    yield growth("Bytes to verdict", 300, lambda rows: partial(verdict, as_csv(matters(rows))))
    yield growth("200 columns", 1_000, lambda rows: partial(verdict, as_csv(matters(rows, 195))))
    yield growth("A workbook", 5_000, lambda rows: partial(verdict, as_workbook(matters(rows))))
    yield against_textbook("a workbook of 50,000 rows", as_workbook(matters(50_000)), pd.read_excel)
    yield growth("Classification", 1_000, classifying)
    yield growth("Batch prediction, file to file", 10_000, predicting)
    yield growth("Memo and workbook", 10_000, exporting)
