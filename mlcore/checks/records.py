"""Was the data recorded faithfully: no values cut off at a limit, and no kind of row missing?"""

from collections.abc import Mapping

import numpy as np

from mlcore.arrays import Mask
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotRun, CannotTell, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases, no_logarithm
from mlcore.models.model import Scored
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import PER_CENT, count, listing, percent, quoted

_ROWS = 20_000
_MANY_LOST = 0.3
_FEWEST_VALUES = 12
_PILE_MATTERS = 0.15  # share of the squared residuals


def capped(scored: Scored, sample: Scored) -> Finding | None:
    outcome = scored.cases.outcome
    if ends := _piles(outcome, sample.cases.outcome):
        return _at_limit(scored, outcome, ends, ", and a line cannot stop at a limit")
    for column, sampled in zip(scored.cases.inputs, sample.cases.inputs, strict=True):
        for name, rows in _piles(column, sampled).items():
            if _off_the_line(sample, sampled.values == column.values[rows][0]):
                return _at_limit(
                    scored, column, {name: rows}, ", and these rows are well off the line through the rest"
                )
    if len(np.unique(sample.cases.outcome.values)) < _FEWEST_VALUES:
        raise CannotRun("too few different values")
    for name in _piles(outcome, sample.cases.outcome, times=1.25):
        raise CannotTell(f"rather many rows are at the {name} value")
    return None


def _piles(column: Column, sampled: Column, times: float = 2) -> dict[str, Mask]:
    """The rows at the highest value and at the lowest, if far more sit there than on any value near it."""
    values, counts = np.unique(sampled.values, return_counts=True)
    if len(values) < _FEWEST_VALUES or not column.holds_figures:
        return {}
    return {
        name: column.values == end
        for name, end, extreme, own, nearby in (
            ("highest", values[-1], np.max, counts[-1], counts[-6:-1]),
            ("lowest", values[0], np.min, counts[0], counts[1:6]),
        )
        if own >= max(5, 0.01 * counts.sum(), times * nearby.max() + 3) and end == extreme(column.values)
    }


def _off_the_line(scored: Scored, pile: Mask) -> bool:
    """Many honest inputs are often zero. It matters only if those rows do not follow the others."""
    marked = fit_linear(np.column_stack([scored.basis, pile]), scored.residuals, intercept=False)
    if scored.exact or not marked.kept[-1]:
        return False
    explained = 1 - marked.ss_residual / float(scored.residuals @ scored.residuals)
    p_value = evidence.f_test_p(explained, 1, marked.df_residual) * len(scored.request.x)
    return explained >= _PILE_MATTERS and p_value < ALPHA


def _at_limit(scored: Scored, column: Column, ends: Mapping[str, Mask], harm: str) -> Finding:
    marked = np.any(list(ends.values()), axis=0)
    piles = (
        f"{count(int(rows.sum()), 'row')} at exactly {_exactly(column, column.values[rows][0])} (its {name})"
        for name, rows in ends.items()
    )
    numbers = scored.cases.row_numbers[marked]
    return Finding(
        "capped",
        f"{quoted(column.name)} has {listing(piles)}.",
        f"That is {percent(marked.mean())} of the rows. A cap, a floor or a stand-in for “unknown” distorts the slope"
        f"{harm}.",
        "Find out how those values were recorded. Leaving them out shows how much they matter, but is no cure.",
        pictures.around(scored, marked, "At the limit"),
        Remedy("See it without them", {"without_rows": (*scored.request.without_rows, *numbers.tolist())}),
        numbers,
    )


def _exactly(column: Column, value: float) -> str:
    return column.say(value) if column.kind == "date" or column.holds_years else column.unit(value, 4, whole=True)


def missing_pattern(cases: Cases) -> Finding | None:
    table, request = cases.table, cases.request
    numbers = np.sort(np.concatenate([np.zeros(0, dtype=int), *(each.rows for each in cases.gaps)]))
    if len(numbers) < 5:
        return None
    considered = np.flatnonzero(~np.isin(table.row_numbers, request.without_rows))
    if len(numbers) < 0.03 * len(considered):
        return None
    rows = considered[evidence.spaced(len(considered), _ROWS)]
    missing = np.isin(table.row_numbers[rows], numbers)
    columns = [column for column in table.by_name.values() if column.informative]
    found, doubts = [], []
    for column in columns:
        known = column.known[rows]
        values, out = column.values[rows][known], missing[known]
        if min(out.sum(), (~out).sum()) < 5:
            continue
        labels = np.unique(values)[:30] if column.kind == "category" else [None]
        for label in labels:
            scores = evidence.normal_scores(values if label is None else (values == label).astype(float))
            p_value = evidence.rank_sum_p(scores, out) * len(columns) * len(labels)
            size = scores[out].mean() - scores[~out].mean()
            if p_value < ALPHA and abs(size) >= 0.5:
                found.append((abs(size) + 1e-9 * size, column, label, values[out], values[~out]))
            elif p_value < 0.05 and abs(size) >= 0.4:
                doubts.append(column.name)
    if not found:
        if doubts:
            raise CannotTell(f"the rows left out may differ in {quoted(doubts[0])}")
        if len(numbers) >= _MANY_LOST * len(considered):
            raise CannotTell(
                f"{percent(len(numbers) / len(considered))} of the rows are left out, perhaps for what is blank"
            )
        return None
    _, column, label, left_out, used = max(found, key=lambda each: each[0])
    if label is None:
        title, unit, heights = f"Average {column.name}", column.unit, [left_out.mean(), used.mean()]
        contrast = f"their {quoted(column.name)} averages {column.say(heights[0])}"
        usual = f"{column.say(heights[1])} in"
    else:
        title, unit, heights = (
            column.say(label),
            PER_CENT,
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
        "Do without logarithms if such cases matter." if _lost_to_logarithms(cases) else "Fill in the gaps if you can.",
        Bars(title, {"Left out": heights[0], "Used": heights[1]}, ["Left out"], unit),
        _fewer_gaps(cases, column.name),
        numbers,
    )


def _lost_to_logarithms(cases: Cases) -> bool:
    return any(each.reason == no_logarithm(column) for each in cases.gaps for column in (*cases.inputs, cases.outcome))


def _fewer_gaps(cases: Cases, differing: str) -> Remedy | None:
    request = cases.request
    if _lost_to_logarithms(cases):
        return Remedy("Do without logarithms", {"log_x": False, "log_y": False})
    gappiest = min(request.x, key=lambda name: cases.table.by_name[name].known.sum())
    if len(request.x) > 1 and not cases.table.by_name[gappiest].known.all():
        return Remedy(f"Remove {quoted(gappiest)}", {"x": tuple(name for name in request.x if name != gappiest)})
    if differing not in (*request.x, request.y, *cases.restatements):
        return Remedy.allowing_for(request, differing)
    return None
