"""Files to try with one click: one for each warning, one that gets none, and some real ones."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mlcore.checks.findings import CHECKS
from plainfit import ROOT, datasets

_COMPAS = "compas_counts"
_MADE_UP = "Made-up data"
_PENGUINS = "Real data: Kristen Gorman and Palmer Station LTER"


@dataclass(frozen=True)
class Sample:
    title: str
    file: str
    x: tuple[str, ...] = ("Hours",)
    y: str = "Fees"
    credit: str = _MADE_UP
    choices: Mapping[str, Any] = field(default_factory=dict)  # any others that it opens with


_INPUTS = {
    "no_pattern": ("Miles to client",),
    "confounded": ("Meetings",),
    "collinear": ("Hours", "Days worked"),
    "leakage": ("Hours", "Tax charged"),
}
TO_EXPLORE = {
    "sound": Sample("Hours and fees", "made_up/sample_sound"),
    "matters": Sample("Law-firm matters", "made_up/matters", ("Billable hours",), "Fee ($)"),
    "claims": Sample("Won or lost?", "made_up/claims", ("Evidence score",), "Result"),
    "filings": Sample("Claims by month", "made_up/filings", ("Month",), "Claims filed"),
    "penguins": Sample("Penguins' bills", "penguins", ("bill_length_mm",), "bill_depth_mm", _PENGUINS),
    "species": Sample("Which penguin?", "penguins", ("bill_length_mm", "flipper_length_mm"), "species", _PENGUINS),
    "heights": Sample(
        "Height and income",
        "heights_income",
        ("height_in",),
        "income_usd",
        "Real data: US Bureau of Labor Statistics, NLSY79",
    ),
}
ABOUT_BIAS = {
    "pay": Sample(
        "Is there a pay gap?",
        "made_up/pay",
        ("Years of service",),
        "Pay ($)",
        choices={"question": "compare", "group": "Sex", "allow_for": ("Office", "Years of service", "Grade")},
    ),
    "compas": Sample(
        "COMPAS risk scores",
        _COMPAS,
        ("COMPAS score",),
        "Re-arrested",
        "Real data: ProPublica, “Machine Bias” (2016), expanded from counts",
        {"question": "audit", "score": "COMPAS score", "group": "Race", "cutoff": 5.0},
    ),
}
WITH_A_PROBLEM = {
    code: Sample(kind.title, f"made_up/sample_{code}", _INPUTS.get(code, ("Hours",))) for code, kind in CHECKS.items()
}
SAMPLES = TO_EXPLORE | ABOUT_BIAS | WITH_A_PROBLEM


def contents(file: str) -> bytes:
    if file != _COMPAS:
        return (ROOT / "data" / f"{file}.csv").read_bytes()
    lines = []
    for row in datasets.rows(file):
        people, rearrested = int(row["people"]), int(row["rearrested"])
        lines += [
            f"{row['race']},{row['decile_score']},{'Yes' if each < rearrested else 'No'}" for each in range(people)
        ]
    random.Random(0).shuffle(lines)  # the order of the counts would look like a pattern
    return "\n".join(["Race,COMPAS score,Re-arrested", *lines]).encode()
