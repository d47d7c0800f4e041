"""The checks on what the search found. It was chosen to predict, so it gets no verdict on explaining."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mlcore.checks.design.run import input_checks
from mlcore.checks.findings import CannotRun, Check, Finding, Remedy, ReportCard, Use
from mlcore.checks.pictures import Bars
from mlcore.checks.run import SAMPLE_ROWS
from mlcore.models.best.model import Best
from mlcore.words import listing, quoted

USES: tuple[Use, ...] = ("predict", "groups")
_MOST_FOR_LEAKS = 300  # weights in the straight line that the check uses
_WITH_A_REMEDY = ("leakage", "influential_rows")  # the search has already tried what the others would change


def check_found(
    model: Best, checks: Mapping[str, Check], ranked: Sequence[str], asked: Sequence[str], caveat: str
) -> ReportCard:
    """`ranked` is the columns used, the most important first, and `asked` those that could have been."""
    kept = {code: check for code, check in checks.items() if code != "uneven_spread"}  # its ranges allow for that
    kept["leakage"] = lambda: _leakage(model, ranked, asked)
    offered = replace(model.cases, request=replace(model.cases.request, x=tuple(asked), best=True))
    card = ReportCard.of(kept, uses=USES, caveat=caveat, cases=offered)
    warnings = [each if each.code in _WITH_A_REMEDY else replace(each, remedy=None) for each in card.warnings]
    return replace(card, warnings=warnings)


def _leakage(model: Best, ranked: Sequence[str], asked: Sequence[str]) -> Finding | None:
    widths = np.cumsum([len(model.cases.table.by_name[name].labels) or 1 for name in ranked])
    leading = tuple(ranked[: max(int(np.searchsorted(widths, _MOST_FOR_LEAKS)), 1)])
    cases = replace(model.cases, request=replace(model.cases.request, x=leading, log_y=False))
    if not cases.at_most(SAMPLE_ROWS).all_vary:
        raise CannotRun("an input hardly varies")
    finding = input_checks(cases)["leakage"]()
    if not (finding and finding.remedy):
        return finding
    suspects = [name for name in leading if name not in finding.remedy.changes.get("x", leading)]
    if not (suspects and set(model.shortlist.tried) - set(suspects)):
        return replace(finding, remedy=None)
    rest = tuple(name for name in asked if name not in suspects)
    return replace(finding, remedy=Remedy(f"Search again without {listing(map(quoted, suspects))}", {"x": rest}))


def no_pattern(answer: str, picture: Bars, mostly: str) -> Finding:
    """`answer` is what to give every case instead. `mostly` says so, if most rows have that one amount."""
    seen = "There is no pattern that holds on rows the search had not seen."
    matters = "Among many columns some always seem to matter by luck, and none did better than that."
    advice = f"Collect other columns or more rows. Until then, give every case {answer}."
    if mostly:
        seen, matters = mostly, "Guessing that is hard to beat, even if the columns do bear on the rest."
        advice = "Add a yes-or-no column for whether it is anything else, and predict that."
    return Finding("no_pattern", seen, matters, advice, picture, grave=True)
