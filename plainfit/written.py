"""The text in data/written/, read without waiting for pandas."""

import csv

from plainfit import ROOT


def rows(name: str) -> list[dict[str, str]]:
    with (ROOT / "data" / "written" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
