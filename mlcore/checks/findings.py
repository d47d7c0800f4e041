"""What a check reports, and the verdict that the reports add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore.arrays import Ints
from mlcore.checks.pictures import Bars, Scatter
from mlcore.models.request import Request
from mlcore.words import count, listing, quoted

ALPHA = 0.002  # a pattern must be less likely than this to arise by chance
MATERIAL = 0.6  # a gap must be at least this share of the typical miss

# Each code, with its heading as a warning and its name in the list of checks. Causes come before their symptoms.
CHECKS = {
    "no_pattern": ("No better than guessing", "beats guessing"),
    "leakage": ("An input looks like the answer", "no giveaway input"),
    "few_rows": ("Too few rows", "enough rows"),
    "capped": ("Values pile up at a limit", "no cap or floor"),
    "confounded": ("Another column may be behind it", "holds allowing for other columns"),
    "curved": ("The pattern bends", "right shape"),
    "uneven_spread": ("The misses are uneven", "even misses"),
    "influential_rows": ("A few rows drive the line", "no rows dominate"),
    "group_bias": ("It is off for one group", "even across groups"),
    "drift": ("The pattern shifts over time", "steady over time"),
    "collinear": ("The inputs overlap", "distinct inputs"),
    "missing_pattern": ("The rows left out are different", "no pattern in the gaps"),
    "thin_group": ("A group is too small to judge", "groups large enough"),
}


@dataclass(frozen=True)
class Remedy:
    label: str
    changes: Mapping[str, Any]  # to the Request

    @classmethod
    def allowing_for(cls, request: Request, name: str) -> "Remedy":
        return cls(f"Allow for {quoted(name)}", {"x": (*request.x, name)})

    @classmethod
    def leaving_out(cls, request: Request, rows: Ints) -> "Remedy":
        return cls(f"Leave out {count(len(rows), 'row')}", {"without_rows": (*request.without_rows, *rows.tolist())})


@dataclass(frozen=True, eq=False)
class Finding:
    code: str
    seen: str
    matters: str
    advice: str
    picture: Scatter | Bars
    remedy: Remedy | None = None
    rows: Ints = field(default_factory=lambda: np.zeros(0, dtype=int))  # as numbered in the spreadsheet
    grave: bool = False

    @property
    def title(self) -> str:
        return CHECKS[self.code][0]

    @property
    def message(self) -> str:
        return f"{self.seen} {self.matters} {self.advice}"


class CannotRun(Exception):
    """Raised by a check that has nothing to work on. The message says why."""


@dataclass(frozen=True)
class Verdict:
    level: str  # "usable", "usable with care" or "don't rely on it"
    tone: str  # "good", "care" or "bad"
    reason: str

    @property
    def lead(self) -> str:
        return f"{self.level.capitalize()}."

    @property
    def line(self) -> str:
        return f"{self.lead} {self.reason}"


@dataclass(frozen=True)
class ReportCard:
    warnings: Sequence[Finding]  # grave ones first
    passed: Sequence[str]
    not_run: Mapping[str, str]  # code → why
    caveat: str = ""  # added to a verdict of usable

    @property
    def verdict(self) -> Verdict:
        if not self.warnings:
            return Verdict("usable", "good", f"It passed all {len(self.passed)} checks that could run.{self.caveat}")
        reason = " ".join(f"{each.title}." for each in self.warnings[:3])
        if len(self.warnings) > 3:
            reason += f" And {len(self.warnings) - 3} more."
        level, tone = ("don't rely on it", "bad") if self.warnings[0].grave else ("usable with care", "care")
        return Verdict(level, tone, reason + self.caveat * (tone == "care"))

    @property
    def passed_line(self) -> str:
        return f"Passed: {listing(CHECKS[code][1] for code in self.passed)}." if self.passed else ""

    @property
    def not_run_line(self) -> str:
        by_reason: dict[str, list[str]] = {}
        for code, reason in self.not_run.items():
            by_reason.setdefault(reason, []).append(CHECKS[code][1])
        parts = [f"{listing(names)} ({reason})" for reason, names in by_reason.items()]
        return f"Could not check: {'; '.join(parts)}." if parts else ""
