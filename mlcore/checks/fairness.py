"""Is the model wrong about one group, or is a group too small to tell?"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, CannotTell, Check, Finding, Remedy, material_gap, require_small
from mlcore.checks.group_gaps import Gaps, gaps_under
from mlcore.checks.group_rates import rates_under
from mlcore.checks.groups import ENOUGH_ROWS, Group, as_groups, group_columns, summarise
from mlcore.checks.pictures import Bars
from mlcore.models.best.personal import is_personal
from mlcore.models.cases import Cases
from mlcore.models.event import has_two_answers
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import PER_CENT, count, listing, percent, quoted

_DWARFED = 6  # times smaller than every group that is large enough
_MOSTLY_WRONG = 0.75
_MORE_OFTEN = 0.1
_BEFORE_ALLOWING = (
    "Find out why. Allowing for the group closes the gap, but may be unfair or unlawful in decisions about people."
)
_WORTH_A_LOOK = 0.15  # of a material gap


def asked_first(scored: Scored, unasked: Check) -> Finding | None:
    """The group that the user chose is judged on the evidence for its gap, on every row, before any other column."""
    name = scored.request.group
    if not name or not scored.cases.column(name).varies:
        return unasked() or _built_in(scored.cases)
    doubt = None
    try:
        if finding := (_uneven_rates if scored.cases.outcome.kind == "category" else _gap_among_alike)(scored, name):
            return replace(finding, code="group_bias", heading=finding.title, asked=True)
    except CannotTell as reason:
        doubt = reason
    with suppress(CannotRun, CannotTell):
        if finding := unasked():
            return finding
    if doubt:
        raise doubt
    return None


def _built_in(cases: Cases) -> Finding | None:
    """Misses are even across an input's groups whatever the gap between them, so that is no pass."""
    for column in cases.inputs:
        if is_personal(column) and (column.labels or has_two_answers(column)):
            raise CannotTell(f"{quoted(column.name)} is an input, so any gap is built in: compare its groups to see it")
    return None


def _uneven_rates(scored: Scored, name: str) -> Finding | None:
    rates = rates_under(scored, name)
    if rates.clear("meaning") and not (rates.clear("false_alarms") or rates.clear("missed")):
        return rates.uneven_meaning()
    with suppress(CannotRun):  # a rare event may flag nobody, and the chances can still be compared
        if finding := rates.uneven_mistakes():
            return finding
    return rates.uneven_meaning()


def gap_sentence(scored: Scored, gaps: Gaps) -> str:
    request, gap = scored.request, gaps.of[gaps.focus]
    if gap is None:
        return f"The inputs give {quoted(gaps.grouping.name)} away entirely, so no rows are alike across its groups."
    others = [quoted(name) for name in request.x if name != gaps.grouping.name]
    opening = f"Among rows alike in {listing(others, most=3)}" if others else "Overall"
    return f"{opening}, the real {quoted(request.y)} is {gaps.contrast(gap)}"


def _gap_among_alike(scored: Scored, name: str) -> Finding | None:
    gaps = gaps_under(scored, name)
    if gaps is None:
        raise CannotTell("there is only one group")
    if not gaps.matters(float(np.abs(scored.residuals).mean())):
        gaps.rule_out(1.5 * material_gap(scored))
        if gaps.borderline and not gaps.clear:
            raise CannotTell(f"the gap for {gaps.grouping.who(gaps.borderline[0])} is borderline")
        return None
    seen, picture = gap_sentence(scored, gaps), gaps.bars("Gap among alike rows")
    if name in scored.request.x:
        return Finding(
            "group_bias",
            seen,
            f"{quoted(name)} is an input, so the model builds that gap into every prediction.",
            "Find out why it is there. Carrying it into decisions about people may be unfair or unlawful.",
            picture,
            heading="It predicts differently for one group",
        )
    return Finding(
        "group_bias",
        seen,
        "The model takes no account of that, so it is off for that group time after time, and more rows will not help.",
        _BEFORE_ALLOWING,
        picture,
        Remedy.allowing_for(scored.request, name),
    )


@dataclass(frozen=True, eq=False)
class _Lean:
    """How far one group's errors lie from everyone else's, in a column that nobody asked about."""

    column: Column
    group: Group
    groups: list[Group]
    size: float
    standard_error: float
    clear: bool


def _leans(cases: Cases, errors: Floats, scores: Floats, design_effect: Callable[[Floats], float]) -> list[_Lean]:
    """`scores` are the errors as they are tested."""
    columns = [column for column in group_columns(cases) if column.name not in cases.request.x]
    if not columns:
        raise CannotRun("no group column")
    found, spread = [], float(errors.std())
    for column in columns:
        groups = summarise(column, errors)
        ranked = {group.code: group.mean for group in summarise(column, scores)}
        total, everyone = sum(group.rows for group in groups), sum(group.rows * group.mean for group in groups)
        usual = scores[column.known].mean() if total else 0
        comparisons = len(columns) * (len(groups) if len(groups) > 2 else 1)
        for group in groups:
            if min(group.rows, others := total - group.rows) >= ENOUGH_ROWS / 2:
                gap = group.mean - (everyone - group.rows * group.mean) / others
                share = (ranked[group.code] - usual) ** 2 * group.rows / others
                clear = gap * (ranked[group.code] - usual) > 0 and _stands_out(share, total, comparisons)
                if clear:
                    effect = design_effect((column.values == group.code).astype(float))
                    clear = _stands_out(share / effect, total, comparisons)
                error = spread * (1 / group.rows + 1 / others) ** 0.5
                found.append(_Lean(column, group, groups, abs(gap), error, clear))
    if any(each.clear for each in found):  # bands of the outcome are no group
        found = [each for each in found if each.column.name not in cases.restatements]
    return found


def _stands_out(share: float, rows: int, comparisons: int) -> bool:
    return evidence.f_test_p(share, 1, rows - 2) * comparisons < ALPHA


def _worst(leans: list[_Lean], material: float) -> _Lean | None:
    off = (each for each in leans if each.clear and each.size >= material)
    return max(off, key=lambda each: abs(each.group.mean), default=None)


def _rule_out(leans: list[_Lean], material: float) -> None:
    """Small groups have a check of their own, so passing speaks for the rest."""
    for lean in leans:  # ranks can miss a gap in the averages of skewed amounts
        if lean.size >= _WORTH_A_LOOK * material and (lean.clear or lean.size > 4 * lean.standard_error):
            raise CannotTell(f"{quoted(lean.column.name)} shows a smaller gap: compare its groups to see it")
    largest = [each for each in leans if each.group is each.groups[0]]
    if not largest:
        raise CannotTell("too few rows")
    lean = max(largest, key=lambda each: each.size + each.standard_error)
    require_small(lean.size, lean.standard_error, material, f"a gap in {quoted(lean.column.name)} could be luck")


def _residual_leans(scored: Scored) -> list[_Lean]:
    return _leans(scored.cases, scored.residuals, scored.residual_scores, scored.design_effect)


def furthest_off(scored: Scored) -> tuple[Column, Group, list[Group]] | None:
    with suppress(CannotRun):
        if lean := _worst(_residual_leans(scored), material_gap(scored)):
            return lean.column, lean.group, lean.groups
    return None


def group_bias(scored: Scored) -> Finding | None:
    leans = _residual_leans(scored)
    lean = _worst(leans, material_gap(scored))
    if lean is None:
        _rule_out(leans, material_gap(scored))
        return None
    column, group, outcome = lean.column, lean.group, scored.cases.outcome
    measure = f"the real {quoted(outcome.name)} averages"
    if outcome.kind == "category":
        measure = f"the share with {quoted(outcome.labels[1])} is"
    return Finding(
        "group_bias",
        f"Where {quoted(column.name)} is {quoted(group.label)}, {measure} {change(scored, group.mean)} than predicted.",
        f"The model keeps {'under' if group.mean > 0 else 'over'}-predicting that group, and more rows will not help.",
        _BEFORE_ALLOWING,
        pictures.changes(scored, "Real less predicted", {each.label: each.mean for each in lean.groups}, group.label),
        Remedy.allowing_for(scored.request, column.name),
    )


def group_bias_in_votes(cases: Cases, wrong: Floats) -> Finding | None:
    return _answer_missed(cases, wrong) or _wrong_more_often(cases, wrong)


def _answer_missed(cases: Cases, wrong: Floats) -> Finding | None:
    """A rare answer can be outvoted every time, at little cost to the overall accuracy."""
    answers = summarise(cases.outcome, wrong)
    missed = [
        each
        for each in answers
        if not each.thin and each.mean >= _MOSTLY_WRONG and each.rate.interval[0] > max(0.5, wrong.mean())
    ]
    if not missed:
        return None
    worst = max(missed, key=lambda each: each.mean)
    return Finding(
        "group_bias",
        f"Where {quoted(cases.request.y)} is really {quoted(worst.label)}, it is wrong for "
        f"{worst.rate.cases:,} of {count(worst.rows, 'unseen row')}.",
        "The overall accuracy hides that it seldom or never spots that answer.",
        f"Do not use it to rule out {quoted(worst.label)}.",
        _error_rates(answers, missed),
    )


def _error_rates(groups: list[Group], marked: list[Group]) -> Bars:
    rates = {each.label: 100 * each.mean for each in groups}
    return Bars("Wrong on unseen rows", rates, [each.label for each in marked], PER_CENT)


def _wrong_more_often(cases: Cases, wrong: Floats) -> Finding | None:
    leans = _leans(cases, wrong, evidence.normal_scores(wrong), lambda members: 1)
    asked = [each for each in leans if each.column.name == cases.request.group]
    lean = _worst(asked, 0) or _worst(leans, _MORE_OFTEN)
    if lean is None:
        _rule_out(leans, 2 * _MORE_OFTEN)
        return None
    column, group, groups = lean.column, lean.group, lean.groups
    rest = wrong[column.known & (column.values != group.code)].mean()
    return Finding(
        "group_bias",
        f"Where {quoted(column.name)} is {quoted(group.label)}, it is wrong for {percent(group.mean)} of unseen rows, "
        f"against {percent(rest)} elsewhere.",
        "The overall accuracy hides that difference.",
        "Find out why before using it for decisions about that group.",
        _error_rates(groups, [group]),
        Remedy.allowing_for(cases.request, column.name),
    )


def thin_group(cases: Cases) -> Finding | None:
    used = [column for column in cases.inputs if column.kind == "category"]
    used += [cases.outcome] * (len(cases.outcome.labels) > 2)  # of two answers, a rare one is a lack of rows
    chosen = [as_groups(cases.column(cases.request.group))] if cases.request.group else []
    unasked = [each for each in cases.others() if each.kind == "category" and each.name != cases.request.group]
    if not (used or chosen or unasked):
        raise CannotRun("no column of labels")
    roomy = len(cases) >= 6 * ENOUGH_ROWS
    for column in (*used, *chosen):
        if finding := _smaller_than(ENOUGH_ROWS if roomy else ENOUGH_ROWS / 2, cases, column):
            return finding
    uneven = [column for column in unasked if any(group < ENOUGH_ROWS for group in _sizes(column) if group)]
    for column in uneven:
        # Most columns of labels trail off into small groups. Unasked, only a group that all the rest dwarf is news.
        sizes = _sizes(column)
        large = sizes[sizes >= ENOUGH_ROWS]
        can_tell = roomy and len(large) and np.count_nonzero(sizes) <= 12
        if can_tell and (finding := _smaller_than(min(8, large.min() / _DWARFED), cases, column)):
            return finding
    if uneven:
        names = listing((quoted(column.name) for column in uneven), most=2)
        raise CannotRun(f"the small groups in {names} are judged only if you choose to compare them")
    return None


def _sizes(column: Column) -> Ints:
    return np.bincount(column.values[column.known].astype(np.intp))


def _smaller_than(enough: float, cases: Cases, column: Column) -> Finding | None:
    sizes = _sizes(column)
    thin = np.flatnonzero((sizes > 0) & (sizes < enough)).tolist()
    if not thin:
        return None
    names = listing((f"{quoted(column.labels[code])} ({count(sizes[code], 'row')})" for code in thin), most=3)
    marked = np.isin(column.values, thin)
    numbers = cases.row_numbers[marked]
    can_spare = 2 * len(numbers) < len(cases) and cases.only(~marked).all_vary
    return Finding(
        "thin_group",
        f"In {quoted(column.name)}, there is very little on {names}.",
        "The model could be far off for such cases without it showing.",
        "Collect more of them, or do not use the model for them.",
        Bars(
            "Rows",
            {column.labels[code]: sizes[code] for code in np.flatnonzero(sizes).tolist()},
            [column.labels[code] for code in thin],
        ),
        Remedy.leaving_out(cases.request, numbers) if can_spare else None,
        numbers,
    )
