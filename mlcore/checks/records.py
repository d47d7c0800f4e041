"""Was the data recorded faithfully: no values cut off at a limit, and no kind of row missing?"""

import numpy as np

from mlcore import evidence
from mlcore.analysis.cases import Cases, within_reason
from mlcore.analysis.line import Line
from mlcore.checks import pictures
from mlcore.checks.findings import LUCK, CannotRun, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.words import Unit, count, listing, percent, quoted

_ROWS = 20_000


def capped(line: Line, sample: Line) -> Finding | None:
    outcome = line.cases.outcome
    values, counts = np.unique(sample.cases.outcome.values, return_counts=True)
    if len(values) < 12:
        raise CannotRun("too few different values")
    ends = {}
    for name, end, own, nearby in (
        ("highest", outcome.values.max(), counts[-1], counts[-6:-1]),
        ("lowest", outcome.values.min(), counts[0], counts[1:6]),
    ):
        if end in (values[0], values[-1]) and own >= max(5, 0.01 * len(sample), 2 * nearby.max() + 3):
            ends[name] = outcome.values == end
    if not ends:
        return None
    marked = np.any(list(ends.values()), axis=0)
    piles = (
        f"{count(int(rows.sum()), 'row')} at exactly "
        f"{outcome.unit(outcome.values[rows][0], 4, whole=True)} (its {name})"
        for name, rows in ends.items()
    )
    numbers = line.cases.row_numbers[marked]
    return Finding(
        "capped",
        f"{quoted(outcome.name)} has {listing(piles)}.",
        f"That is {percent(marked.mean())} of the rows. A cap, a floor or a stand-in for “unknown” distorts the slope, "
        "and a line cannot stop at a limit.",
        "Find out how those values were recorded. Leaving them out shows how much they matter, but is no cure.",
        pictures.around(line, marked, "At the limit"),
        Remedy("See it without them", {"without_rows": (*line.request.without_rows, *numbers.tolist())}),
        numbers,
    )


def missing_pattern(cases: Cases) -> Finding | None:
    table, request = cases.table, cases.request
    numbers = np.sort(np.concatenate([np.zeros(0, dtype=int), *(each.rows for each in cases.gaps)]))
    considered = np.flatnonzero(~np.isin(table.row_numbers, request.without_rows))
    if len(numbers) < max(5, 0.03 * len(considered)):
        return None
    rows = considered[evidence.spaced(len(considered), _ROWS)]
    missing = np.isin(table.row_numbers[rows], numbers)
    columns = [column for column in table.by_name.values() if column.informative and within_reason(column)]
    found = []
    for column in columns:
        known = column.known[rows]
        values, out = column.values[rows][known], missing[known]
        if min(out.sum(), (~out).sum()) < 5:
            continue
        labels = np.unique(values)[:30] if column.kind == "category" else [None]
        for label in labels:
            scored = evidence.scores(values if label is None else (values == label).astype(float))
            luck = evidence.luck_of_difference(scored, out) * len(columns) * len(labels)
            size = scored[out].mean() - scored[~out].mean()
            if luck < LUCK and abs(size) >= 0.5:
                found.append((abs(size) + 1e-9 * size, column, label, values[out], values[~out]))
    if not found:
        return None
    _, column, label, left_out, used = max(found, key=lambda each: each[0])
    if label is None:
        title, unit, heights = f"Average {column.name}", column.unit, [left_out.mean(), used.mean()]
        contrast = f"their {quoted(column.name)} averages {column.say(heights[0])}"
        usual = f"{column.say(heights[1])} in"
    else:
        title, unit, heights = (
            column.say(label),
            Unit(suffix="%"),
            [100 * np.mean(each == label) for each in (left_out, used)],
        )
        contrast = f"{quoted(column.name)} is {quoted(column.say(label))} in {unit(heights[0], 2)} of them"
        usual = f"{unit(heights[1], 2)} of"
    if column.kind == "date":
        title, heights = "Days after the earliest", [each - min(left_out.min(), used.min()) for each in heights]
    return Finding(
        "missing_pattern",
        f"{count(len(numbers), 'row')} could not be used, and {contrast}, against {usual} the rows used.",
        f"That is {percent(len(numbers) / len(considered))} of the file. The model may be wrong about such cases.",
        "Fill in the gaps if you can.",
        Bars(title, {"Left out": heights[0], "Used": heights[1]}, ["Left out"], unit),
        _fewer_gaps(cases, column.name),
        numbers,
    )


def _fewer_gaps(cases: Cases, differing: str) -> Remedy | None:
    request = cases.request
    if any("logarithm" in each.reason for each in cases.gaps):
        return Remedy("Do without logarithms", {"log_x": False, "log_y": False})
    gappiest = min(request.x, key=lambda name: cases.table.by_name[name].known.sum())
    if len(request.x) > 1 and not cases.table.by_name[gappiest].known.all():
        return Remedy(f"Remove {quoted(gappiest)}", {"x": tuple(name for name in request.x if name != gappiest)})
    if differing not in (*request.x, request.y):
        return Remedy.allowing_for(request, differing)
    return None
