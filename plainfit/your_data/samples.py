"""Files to try with one click: one for each warning, one that gets none, and some real ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mlcore.checks.findings import CHECKS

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
WITH_A_PROBLEM = {
    code: Sample(kind.title, f"made_up/sample_{code}", _INPUTS.get(code, ("Hours",))) for code, kind in CHECKS.items()
}
SAMPLES = TO_EXPLORE | WITH_A_PROBLEM
