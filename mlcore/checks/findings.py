"""What a check reports, and the verdict that the reports add up to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from mlcore.arrays import Ints
from mlcore.checks.pictures import Bars, Scatter
from mlcore.checks.remedies import vetted
from mlcore.models.cases import Cases
from mlcore.models.model import Scored
from mlcore.models.request import Request
from mlcore.words import count, listing, quoted

ALPHA = 0.002  # a pattern must be less likely than this to arise by chance
MATERIAL = 0.6  # a gap must be at least this share of the typical miss

Use = Literal["predict", "explain", "groups"]
QUESTIONS: dict[Use, str] = {
    "predict": "Can I predict a case like these?",
    "explain": "Can I explain what goes with what?",
    "groups": "Is it even across groups?",
}
BOTH: tuple[Use, ...] = ("predict", "explain")


@dataclass(frozen=True)
class Kind:
    title: str  # as a warning
    name: str  # in the list of checks
    harms: tuple[Use, ...]  # unless a finding says otherwise


# Every card accounts for these. Causes come before their symptoms.
CHECKS = {
    "no_pattern": Kind("No better than guessing", "beats guessing", BOTH),
    "leakage": Kind("An input looks like the answer", "no giveaway input", BOTH),
    "few_rows": Kind("Too few rows", "enough rows", BOTH),
    "capped": Kind("Values pile up at a limit", "no cap or floor", ("explain",)),
    "confounded": Kind("Another column may be behind it", "holds allowing for other columns", ("explain",)),
    "curved": Kind("The pattern bends", "right shape", ("explain",)),
    "uneven_spread": Kind("The misses are uneven", "even misses", ("explain",)),
    "influential_rows": Kind("A few rows drive the line", "no rows dominate", BOTH),
    "group_bias": Kind("It is off for one group", "even across groups", ("groups",)),
    "drift": Kind("The pattern shifts over time", "steady over time", BOTH),
    "collinear": Kind("The inputs overlap", "distinct inputs", ("explain",)),
    "missing_pattern": Kind("The rows left out are different", "no pattern in the gaps", ("explain",)),
    "thin_group": Kind("A group is too small to judge", "groups large enough", ("groups",)),
}
# These appear only on the cards that run them.
OTHER_CHECKS = {
    "seasonal": Kind("It comes round in a cycle", "no yearly or weekly cycle", BOTH),
    "miscalibrated": Kind("Its chances do not come true", "chances come true", ("predict",)),
    "perfect_split": Kind("The inputs split the answers perfectly", "no perfect split", BOTH),
    # Comparing groups
    "allows_for_outcome": Kind("It allows for the outcome itself", "outcome not allowed for", ("explain",)),
    "little_overlap": Kind("The groups overlap too little", "groups overlap", ("explain",)),
    "gap_needs_curve": Kind("Straight lines distort the gap", "same gap with curves", ("explain",)),
    "gap_from_few": Kind("A few rows drive the gap", "no rows dominate", ("explain",)),
    "gap_varies": Kind("The gap is not the same throughout", "similar gap throughout", ("explain",)),
    # Checking someone's predictions
    "cutoff_outside": Kind("The cut-off divides nobody", "cut-off in range", ("predict", "groups")),
    "too_good": Kind("It looks too good to be true", "not too good to be true", ("predict",)),
    "wild_misses": Kind("A few misses are enormous", "no wild misses", ("predict",)),
    "runs_off": Kind("It runs high or low", "right on average", ("predict",)),
    "off_in_places": Kind("It is off for large or small cases", "right at every size", ("predict",)),
    "uneven_meaning": Kind("A score means different things by group", "scores mean the same", ("groups",)),
    "uneven_selection": Kind("One group is selected more often", "similar selection rates", ("groups",)),
}
KINDS = CHECKS | OTHER_CHECKS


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
    harms: tuple[Use, ...] = ()  # if not those of its kind
    heading: str = ""  # if not that of its kind
    asked: bool = False  # about a group that the user chose, so it goes before other warnings

    @property
    def title(self) -> str:
        return self.heading or KINDS[self.code].title

    @property
    def message(self) -> str:
        return f"{self.seen} {self.matters} {self.advice}"


class CannotRun(Exception):
    """Raised by a check that has nothing to work on. The message says why."""


class CannotTell(Exception):
    """Raised by a check that neither found a problem nor could rule one out. The message says why."""


def require_small(size: float, standard_error: float, threshold: float, why: str) -> None:
    """To pass, a problem must measure well under the `threshold` for a warning, and precisely enough to be believed."""
    vague = size + 1.28 * standard_error >= 1.5 * threshold
    if size >= 0.8 * threshold and (size > 1.645 * standard_error or not vague):
        raise CannotTell(why)
    if vague:
        raise CannotTell("too few rows")


def material_gap(scored: Scored) -> float:
    """The smallest shift in the residuals that matters. For chances it is 10 points at evens, and less if rare."""
    share = MATERIAL / 3 if scored.cases.outcome.kind == "category" else MATERIAL
    return share * float(np.abs(scored.residuals).mean())


Check = Callable[[], Finding | None]  # None means that the data speaks against a problem of a size that matters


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
    unsure: Mapping[str, str]  # code → why
    not_run: Mapping[str, str]  # code → why
    uses: Sequence[Use] = tuple(QUESTIONS)  # those that the result could serve
    caveat: str = ""  # on predicting, added unless the verdict is not to rely on it
    groups_asked: bool = False

    @classmethod
    def of(
        cls,
        checks: Mapping[str, Check],
        why_not_the_rest: str = "",
        *,
        uses: Sequence[Use] = tuple(QUESTIONS),
        caveat: str = "",
        cases: Cases | None = None,
    ) -> "ReportCard":
        """Run the checks. Given a reason, the rest of `CHECKS` are listed as not run.

        Given the `cases`, a remedy is dropped if it would undo an earlier one or be refused.
        """
        warnings, passed, unsure, not_run = [], [], {}, dict[str, str]()
        for code in KINDS:
            if code not in checks:
                not_run |= {code: why_not_the_rest} if why_not_the_rest and code in CHECKS else {}
                continue
            try:
                if finding := checks[code]():
                    warnings.append(finding if cases is None else _with_vetted_remedy(finding, cases))
                else:
                    passed.append(code)
            except CannotTell as reason:
                unsure[code] = str(reason)
            except CannotRun as reason:
                not_run[code] = str(reason)
        warnings.sort(key=lambda each: (not each.grave, not each.asked))
        return cls(warnings, passed, unsure, not_run, uses, caveat, bool(cases and cases.request.group))

    def harms(self, warning: Finding) -> list[Use]:
        """The uses that a warning counts against: always at least one."""
        return [use for use in warning.harms or KINDS[warning.code].harms if use in self.uses] or [self.uses[0]]

    @property
    def verdicts(self) -> dict[Use, Verdict | None]:
        """None where a use does not apply."""
        return {use: self._verdict_for(use) if use in self.uses else None for use in QUESTIONS}

    def _verdict_for(self, use: Use) -> Verdict | None:
        caveat = self.caveat * (use == "predict")
        if against := [each for each in self.warnings if use in self.harms(each)]:
            return _warned(against, caveat)
        if use == "groups" and self._evenness not in self.passed:
            return self._unsettled_groups
        if use != "groups" and "no_pattern" in self.unsure:
            return self._unproven
        return Verdict("usable", "good", self._assurance(use) + caveat)

    @property
    def _evenness(self) -> str:
        """The check that answers for groups: on mistakes if it ran, or else on who is selected."""
        return "group_bias" if "group_bias" in (*self.passed, *self.unsure) else "uneven_selection"

    @property
    def _unsettled_groups(self) -> Verdict | None:
        """Not knowing is never a yes. It is a caution if the user asked, and otherwise no answer at all."""
        if not (self.groups_asked and "groups" in self.uses and self._evenness in self.unsure):
            return None
        reason = f"The rows cannot show that it is even across groups: {self.unsure[self._evenness]}."
        return Verdict("usable with care", "care", reason)

    def _assurance(self, use: Use) -> str:
        if doubts := [KINDS[code].name for code in self.unsure if use in KINDS[code].harms]:
            return f"No problem was found, though the data could not settle {listing(map(quoted, doubts), most=2)}."
        if use == "predict" and "no_pattern" in self.passed:
            return "It beats guessing on rows it had not seen."
        if use == "explain" and "confounded" in self.not_run:
            return "No problem was found, though no other column was tried as a rival cause."
        return "No group is clearly off." if use == "groups" else "No check found a problem with that."

    @property
    def _unproven(self) -> Verdict:
        return Verdict("usable with care", "care", f"It may not beat guessing: {self.unsure['no_pattern']}.")

    @property
    def verdict(self) -> Verdict:
        """The worst of `verdicts`, with the reasons for them all."""
        if self.warnings:
            return _warned(self.warnings, self.caveat)
        if "no_pattern" in self.unsure:
            return self._unproven
        if self._unsettled_groups:
            return self._unsettled_groups
        every = {1: "the one check", 2: "both checks"}.get(len(self.passed), f"all {len(self.passed)} checks")
        reason = f"It passed {every} that could run."
        if self.unsure:
            reason = f"It passed {count(len(self.passed), 'check')}, and {len(self.unsure)} more could not tell."
        return Verdict("usable", "good", reason + self.caveat)

    @property
    def passed_line(self) -> str:
        return f"Passed: {listing(KINDS[code].name for code in self.passed)}." if self.passed else ""

    @property
    def unsure_line(self) -> str:
        return _with_reasons("Could not tell", self.unsure)

    @property
    def not_run_line(self) -> str:
        return _with_reasons("Could not check", self.not_run)


def _with_vetted_remedy(finding: Finding, cases: Cases) -> Finding:
    remedy = finding.remedy
    changes = remedy and vetted(remedy.changes, cases, finding.code)
    return replace(finding, remedy=Remedy(remedy.label, changes) if remedy and changes else None)


def _warned(warnings: Sequence[Finding], caveat: str) -> Verdict:
    reason = " ".join(f"{each.title}." for each in warnings[:3])
    if len(warnings) > 3:
        reason += f" And {len(warnings) - 3} more."
    if any(each.grave for each in warnings):
        return Verdict("don't rely on it", "bad", reason)
    return Verdict("usable with care", "care", reason + caveat)


def _with_reasons(opening: str, reasons: Mapping[str, str]) -> str:
    by_reason: dict[str, list[str]] = {}
    for code, reason in reasons.items():
        by_reason.setdefault(reason, []).append(KINDS[code].name)
    parts = [f"{listing(names)} ({reason})" for reason, names in by_reason.items()]
    return f"{opening}: {'; '.join(parts)}." if parts else ""
