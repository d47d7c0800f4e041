"""Run the benchmarks and print one Markdown table: `python -m benchmarks [NAME...]`.

A benchmark is a module here that defines `measure()`. Each runs in a fresh process, so that none inherits another's
imports, caches or memory. The soak takes ten minutes and runs last. The exit status is 1 if a benchmark broke; a
missed target only shows in the table.
"""

import argparse
import multiprocessing
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figure import measure_module

_MET = {True: "yes", False: "**no**", None: ""}


def available() -> list[str]:
    modules = sorted(Path(__file__).parent.glob("*.py"), key=lambda path: (path.stem == "soak", path.stem))
    return [path.stem for path in modules if re.search(r"^def measure\(", path.read_text(encoding="utf-8"), re.M)]


def row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def main(arguments: list[str]) -> int:
    known = available()
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure Plainfit beside its peers.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; by default, all")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME", help="leave one out, such as soak")
    options = parser.parse_args(arguments)
    if unknown := {*options.names, *options.skip} - set(known):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}; choose from {', '.join(known)}")

    print(row("Work", "Plainfit", "Peer", "Target", "Met"), "|---|---|---|---|---|", sep="\n", flush=True)
    seconds, broken = {}, False
    for name in known:
        if name in (options.names or known) and name not in options.skip:
            started = time.perf_counter()
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                figures, finished = process.submit(measure_module, name).result()
            for figure in figures:
                print(row(figure.work, figure.plainfit, figure.peer, figure.target, _MET[figure.met]), flush=True)
            seconds[name], broken = time.perf_counter() - started, broken or not finished
    print("\nSeconds taken:", ", ".join(f"{name} {taken:.0f}" for name, taken in seconds.items()), file=sys.stderr)
    return int(broken)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
