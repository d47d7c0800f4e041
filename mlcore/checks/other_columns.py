"""What the columns outside the model say about it: a hidden cause, a group it is wrong about, or a drift in time."""

import numpy as np

from mlcore import evidence
from mlcore.analysis.cases import Cases
from mlcore.analysis.design import Amount, part_for
from mlcore.analysis.groups import ENOUGH_ROWS, Group, as_groups, group_columns, summarise
from mlcore.analysis.line import Line
from mlcore.analysis.sentences import change, step
from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.findings import CannotRun, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import Unit, count, listing, percent, quoted

_LUCK = 0.002
_MATERIAL = 0.6  # of the typical miss
_COPY = 0.995  # a column this close to the outcome is the outcome, not a rival explanation
_MOST_NUMBERS = 2_000_000  # rows × columns examined


def _allow_for(line: Line, column: Column) -> Remedy:
    return Remedy(f"Allow for {quoted(column.name)}", {"x": (*line.request.x, column.name)})


def confounded(line: Line) -> Finding | None:
    line = line.at_most(max(1_000, _MOST_NUMBERS // len(line.cases.table.columns) // line.design.width))
    others = list(line.cases.others())
    slopes = [
        (part, span)
        for part, span in zip(line.design.parts, line.design.slices, strict=True)
        if isinstance(part, Amount)
    ]
    if not others or not slopes:
        raise CannotRun("no other columns" if slopes else "no slope")
    found = []
    for other in others:
        known = other.known
        extra = part_for(other).encode(other.values[known]) if other.varies else np.zeros((0, 0))
        if len(extra) < max(len(line) / 2, 3 * (extra.shape[1] + line.design.width) + 5):
            continue
        matrix, y = line.matrix[known], line.target[known]
        before = line.fit if known.all() else fit_linear(matrix, y, intercept=line.fit.has_intercept)
        after = fit_linear(np.hstack([matrix, extra]), y, intercept=line.fit.has_intercept)
        explained = 1 - after.squared_misses / (before.squared_misses or np.inf)
        if evidence.luck_of_share(explained, extra.shape[1], after.spare_rows) * len(others) >= _LUCK:
            continue
        for part, span in slopes:
            # The straight-line trend through this input's curve, which for a line is its slope.
            trend = fit_linear(matrix[:, span.start], matrix[:, span] @ before.weights[span]).weights[0]
            left = fit_linear(matrix[:, span.start], matrix[:, span] @ after.weights[span]).weights[0]
            was_clear = abs(trend) > 3 * (before.standard_errors[span.start] if part.width == 1 else 0) and trend
            if was_clear and left / trend < 0.45 and (other.kind == "category" or fit_linear(extra, y).r2 < _COPY):
                found.append((explained, other, part, trend, left))
    if not found:
        return None
    _, other, part, trend, left = max(found, key=lambda each: each[0])
    size, name = step(part)
    was, now = (slope * size / part.powers.scale for slope in (trend, left))
    reverses = left / trend < -0.25
    unit = Unit(suffix="%") if line.request.log_y else line.cases.outcome.unit
    heights = 100 * np.expm1(np.minimum([was, now], 50)) if line.request.log_y else [was, now]
    return Finding(
        "confounded",
        f"Each {name} goes with {quoted(line.request.y)} being {change(line, was)}. Among rows alike in "
        f"{quoted(other.name)}, it is {change(line, now)}.",
        f"The slope {'reverses' if reverses else 'mostly vanishes'}, so the line may be showing "
        f"{quoted(other.name)} rather than {quoted(part.column.name)}.",
        f"Do not use the slope to argue for changing {quoted(part.column.name)}.",
        Bars("Slope", {"As fitted": heights[0], "Allowing for it": heights[1]}, ["Allowing for it"], unit),
        _allow_for(line, other),
        grave=bool(reverses),
    )


def _worst_group(cases: Cases, errors: Floats, material: float) -> tuple[Column, Group, list[Group]] | None:
    """The group whose errors differ most clearly, and by enough, from everyone else's."""
    columns = [column for column in group_columns(cases) if column.name not in cases.request.x]
    if not columns:
        raise CannotRun("no group column")
    scored, found = evidence.scores(errors), []
    for column in columns:
        groups = summarise(column, errors)
        ranked = {group.code: group.mean for group in summarise(column, scored)}
        total, everyone = sum(group.rows for group in groups), sum(group.rows * group.mean for group in groups)
        usual = scored[column.known].mean() if total else 0
        tries = len(columns) * (len(groups) if len(groups) > 2 else 1)
        for group in groups:
            if min(group.rows, total - group.rows) >= ENOUGH_ROWS / 2:
                rest = (everyone - group.rows * group.mean) / (total - group.rows)
                share = (ranked[group.code] - usual) ** 2 * group.rows / (total - group.rows)
                luck = evidence.luck_of_share(share, 1, total - 2) * tries
                agrees = (group.mean - rest) * (ranked[group.code] - usual) > 0
                if luck < _LUCK and agrees and abs(group.mean - rest) >= material:
                    found.append((abs(group.mean), column, group, groups))
    return max(found, key=lambda each: each[0])[1:] if found else None


def group_bias(line: Line) -> Finding | None:
    worst = _worst_group(line.cases, line.misses, _MATERIAL * np.abs(line.misses).mean())
    if worst is None:
        return None
    column, group, groups = worst
    misses = pictures.misses(line)
    heights = {each.label: 100 * np.expm1(each.mean) if line.request.log_y else each.mean for each in groups}
    return Finding(
        "group_bias",
        f"Where {quoted(column.name)} is {quoted(group.label)}, the real {quoted(line.request.y)} averages "
        f"{change(line, group.mean)} than predicted.",
        f"The line keeps {'under' if group.mean > 0 else 'over'}-predicting that group, and more rows will not help.",
        "Find out why. Allowing for the group closes the gap, but may be unfair or unlawful in decisions about people.",
        Bars("Real less predicted", heights, [group.label], misses.unit),
        _allow_for(line, column),
    )


def group_bias_in_votes(cases: Cases, wrong: Floats) -> Finding | None:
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
        Bars("Wrong on unseen rows", {each.label: 100 * each.mean for each in groups}, [group.label], Unit(suffix="%")),
        Remedy(f"Allow for {quoted(column.name)}", {"x": (*cases.request.x, column.name)}),
    )


def thin_group(cases: Cases) -> Finding | None:
    """In a column nobody asked about, a group must also be far smaller than its fellows."""
    used = [column for column in (*cases.inputs, cases.outcome) if column.kind == "category"]
    chosen = [as_groups(cases.column(cases.request.group))] if cases.request.group else []
    columns = [*used, *chosen, *(column for column in cases.others() if column.kind == "category")]
    if not columns:
        raise CannotRun("no column of labels")
    for column in columns:
        counts = np.bincount(column.values[column.known].astype(np.intp))
        present = np.count_nonzero(counts)
        if column in used or column.name == cases.request.group:
            enough = ENOUGH_ROWS if len(cases) >= 6 * ENOUGH_ROWS else ENOUGH_ROWS / 2
        else:
            enough = (
                min(8, counts.sum() / max(present, 1) / 4) if len(cases) >= 6 * ENOUGH_ROWS and present <= 12 else 0
            )
        thin = np.flatnonzero((counts > 0) & (counts < enough)).tolist()
        if len(thin):
            names = listing((f"{quoted(column.labels[code])} ({count(counts[code], 'row')})" for code in thin), most=3)
            numbers = cases.row_numbers[np.isin(column.values, thin)]
            without = (*cases.request.without_rows, *numbers.tolist())
            return Finding(
                "thin_group",
                f"In {quoted(column.name)}, there is very little on {names}.",
                "The model could be far off for such cases without it showing.",
                "Collect more of them, or do not use the model for them.",
                Bars(
                    "Rows",
                    {column.labels[code]: counts[code] for code in np.flatnonzero(counts).tolist()},
                    [column.labels[code] for code in thin],
                ),
                Remedy(f"Leave out {count(len(numbers), 'row')}", {"without_rows": without})
                if 2 * len(numbers) < len(cases)
                else None,
                numbers,
            )
    return None


def drift(line: Line) -> Finding | None:
    dates = [column for column in line.cases.others() if column.kind == "date" or column.holds_years]
    if not dates:
        raise CannotRun("no other date column")
    for column in dates:
        when, misses = column.values[column.known], line.misses[column.known]
        if len(when) < 2 * ENOUGH_ROWS or not column.varies:
            continue
        scored = evidence.scores(misses)
        early, late, latest = np.quantile(when, [1 / 3, 2 / 3, 0.8], method="nearest")
        # A steady slide, or a recent jump.
        for luck, before, after in (
            (evidence.luck_of_trend(scored, evidence.scores(when)), when <= early, (when >= late) & (when > early)),
            (evidence.luck_of_difference(scored, when >= latest), when < latest, when >= latest),
        ):
            if luck * 2 * len(dates) < _LUCK and before.any() and after.any():
                shift = misses[after].mean() - misses[before].mean()
                if abs(shift) >= _MATERIAL * np.abs(misses).mean():
                    start = column.say(when[after].min())
                    return Finding(
                        "drift",
                        f"From {start} in {quoted(column.name)}, {quoted(line.request.y)} runs {change(line, shift)} "
                        "than in the earliest rows with the same inputs.",
                        f"The line averages over the past, so it is likely to be too "
                        f"{'low' if shift > 0 else 'high'} for new cases.",
                        "Allow for the date, or use only recent rows, and fit again regularly.",
                        pictures.scatter(
                            column, pictures.misses(line), column.values >= when[after].min(), f"From {start}"
                        ),
                        _allow_for(line, column),
                    )
    return None
