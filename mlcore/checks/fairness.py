"""Is the model wrong about one group, or is a group too small to tell?"""

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, MATERIAL, CannotRun, Finding, Remedy
from mlcore.checks.groups import ENOUGH_ROWS, Group, as_groups, group_columns, summarise
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import PER_CENT, count, listing, percent, quoted

_DWARFED = 6  # times smaller than every group that is large enough
_MOSTLY_WRONG = 0.75


def _outside_groups(cases: Cases) -> list[Column]:
    return [column for column in group_columns(cases) if column.name not in cases.request.x]


def _need_groups(cases: Cases) -> None:
    if not _outside_groups(cases):
        raise CannotRun("no group column")


def _worst_group(cases: Cases, errors: Floats, material: float) -> tuple[Column, Group, list[Group]] | None:
    """The group whose errors differ most clearly, and by enough, from everyone else's."""
    columns = _outside_groups(cases)
    if not columns:
        return None
    scores, found = evidence.normal_scores(errors), []
    for column in columns:
        groups = summarise(column, errors)
        ranked = {group.code: group.mean for group in summarise(column, scores)}
        total, everyone = sum(group.rows for group in groups), sum(group.rows * group.mean for group in groups)
        usual = scores[column.known].mean() if total else 0
        comparisons = len(columns) * (len(groups) if len(groups) > 2 else 1)
        for group in groups:
            if min(group.rows, total - group.rows) >= ENOUGH_ROWS / 2:
                rest = (everyone - group.rows * group.mean) / (total - group.rows)
                share = (ranked[group.code] - usual) ** 2 * group.rows / (total - group.rows)
                p_value = evidence.f_test_p(share, 1, total - 2) * comparisons
                agrees = (group.mean - rest) * (ranked[group.code] - usual) > 0
                if p_value < ALPHA and agrees and abs(group.mean - rest) >= material:
                    found.append((abs(group.mean), column, group, groups))
    return max(found, key=lambda each: each[0])[1:] if found else None


def furthest_off(scored: Scored) -> tuple[Column, Group, list[Group]] | None:
    return _worst_group(scored.cases, scored.residuals, MATERIAL * np.abs(scored.residuals).mean())


def group_bias(scored: Scored) -> Finding | None:
    _need_groups(scored.cases)
    worst = furthest_off(scored)
    return _off_on_average(scored, *worst) if worst else None


def _off_on_average(scored: Scored, column: Column, group: Group, groups: list[Group]) -> Finding:
    return Finding(
        "group_bias",
        f"Where {quoted(column.name)} is {quoted(group.label)}, the real {quoted(scored.request.y)} averages "
        f"{change(scored, group.mean)} than predicted.",
        f"The line keeps {'under' if group.mean > 0 else 'over'}-predicting that group, and more rows will not help.",
        "Find out why. Allowing for the group closes the gap, but may be unfair or unlawful in decisions about people.",
        pictures.changes(scored, "Real less predicted", {each.label: each.mean for each in groups}, group.label),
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
    _need_groups(cases)
    worst = _worst_group(cases, wrong, 0.1)
    if worst is None:
        return None
    column, group, groups = worst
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
    used = [column for column in (*cases.inputs, cases.outcome) if column.kind == "category"]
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
