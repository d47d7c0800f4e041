"""Real recipe lines that played no part in writing the rule or the tagger."""

import csv

from mlcore.teaching.rules.recipes.marking import Labelled

DEVELOPMENT_STEP = 20  # every twentieth line was read while the rule and the tagger were written, so is not scored


def held_out(path):
    """Lines with several amounts are left out: their labels run the amounts together, so have no one quantity."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for place, row in enumerate(csv.DictReader(file)) if place % DEVELOPMENT_STEP]
    return [
        Labelled(row["input"], row["qty"], row["unit"], row["name"]) for row in rows if row["several_amounts"] == "0"
    ]
