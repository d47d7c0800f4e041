"""`python -m tests.fuzz 100000 [parser ...]` tries that many inputs on each parser. An input is known by its seed."""

import argparse
import importlib
import random
import sys
import time
import traceback
import warnings
from pathlib import Path

PARSERS = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if not path.stem.startswith(("_", "test_")))
_MOST_SHOWN = 5


def attempt(parser: str, seed: int) -> None:
    importlib.import_module(f"tests.fuzz.{parser}").attempt(random.Random(seed))


def failures(parser: str, seeds: range) -> int:
    failed, slowest = 0, 0.0
    for seed in seeds:
        start = time.process_time()
        try:
            attempt(parser, seed)
        except Exception:
            failed += 1
            if failed <= _MOST_SHOWN:
                print(f"{parser}, seed {seed}:\n{traceback.format_exc(-3)}", flush=True)
        slowest = max(slowest, time.process_time() - start)
    print(f"{parser}: {len(seeds):,} inputs, {failed:,} failed, slowest {slowest:.2f} s", flush=True)
    return failed


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("inputs", type=int)
    options.add_argument("parsers", nargs="*", help=", ".join(PARSERS))
    options.add_argument("--first", type=int, default=0, metavar="SEED")
    asked = options.parse_args()
    warnings.simplefilter("error", RuntimeWarning)
    seeds = range(asked.first, asked.first + asked.inputs)
    sys.exit(sum(failures(parser, seeds) for parser in asked.parsers or PARSERS) > 0)


if __name__ == "__main__":
    main()
