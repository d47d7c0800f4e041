"""Do the misses move with a date, so that the past misleads about the future?"""

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, MATERIAL, CannotRun, Finding, Remedy
from mlcore.checks.groups import ENOUGH_ROWS
from mlcore.checks.runs import Runs, find_runs
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import about, quoted


def drift(scored: Scored, *, straight: bool) -> Finding | None:
    """Runs are looked for only if the pattern is `straight`, since a bend in an input that grows makes them too."""
    dates = [column for column in scored.cases.others() if column.kind == "date" or column.holds_years]
    if not dates:
        raise CannotRun("no date column outside the model")
    dates = [column for column in dates if column.known.sum() >= 2 * ENOUGH_ROWS and column.varies]
    if not dates:
        raise CannotRun("too few dates")
    for column in dates:
        when, residuals = column.values[column.known], scored.residuals[column.known]
        scores = evidence.normal_scores(residuals)
        early, late, *recent = np.quantile(when, [1 / 3, 2 / 3, 0.8, 0.9], method="nearest")
        # A steady slide, or a recent jump.
        looks = [
            (
                evidence.correlation_p(scores, evidence.normal_scores(when)),
                when <= early,
                (when >= late) & (when > early),
            ),
            *((evidence.rank_sum_p(scores, when >= start), when < start, when >= start) for start in recent),
        ]
        for p_value, before, after in looks:
            if p_value * len(looks) * len(dates) < ALPHA and before.any() and after.any():
                shift = residuals[after].mean() - residuals[before].mean()
                if abs(shift) >= MATERIAL * np.abs(residuals).mean():
                    return _finding(scored, column, when[before].max(), when[after].min(), shift)
    runs = find_runs(scored, dates) if straight else None
    return _in_spells(scored, runs) if runs else None


def _in_spells(scored: Scored, runs: Runs) -> Finding:
    return Finding(
        "drift",
        f"In order of {quoted(runs.column.name)}, the line is too high for a spell and then too low. "
        f"Those spells make up {about(runs.cut)} of the typical miss.",
        "Rows close in time are not separate evidence: two things that each wander often go together by luck.",
        "Look for a season or an event behind the spells, and test the line on later rows before relying on it.",
        pictures.scatter(runs.column, pictures.residuals(scored)),
    )


def _finding(scored: Scored, column: Column, until: float, since: float, shift: float) -> Finding:
    start = f"From {column.say(since)}"
    return Finding(
        "drift",
        f"{start} in {quoted(column.name)}, {quoted(scored.request.y)} runs {change(scored, shift)} "
        f"than it did up to {column.say(until)}, for the same inputs.",
        f"The line averages over the past, so it is likely to be too {'low' if shift > 0 else 'high'} for new cases.",
        "Allow for the date, or use only recent rows, and fit again regularly.",
        pictures.scatter(column, pictures.residuals(scored), column.values >= since, start),
        Remedy.allowing_for(scored.request, column.name),
    )
