"""Does the line follow a real pattern?"""

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import Finding, Remedy
from mlcore.checks.strength import SIZEABLE, SLIGHT, another_input
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.scoring import mean_absolute_error

_ALPHA = 0.01
_ALPHA_IF_SIZEABLE = 0.05  # a small file cannot show even a useful pattern beyond all doubt


def _shows_a_pattern(line: Line, sample: Line) -> bool:
    terms, explained = int(line.fit.kept.sum()), 1 - line.fit.ss_residual / (line.target.var() * len(line))
    allowed = _ALPHA_IF_SIZEABLE if explained >= SIZEABLE else _ALPHA
    if explained >= SLIGHT and evidence.f_test_p(explained, terms, line.fit.df_residual) < allowed:
        return True
    # A few wild misses can hide a pattern that the ranks still show.
    ranks = np.column_stack([evidence.normal_scores(each) for each in (*sample.matrix.T, sample.target)])
    ranked = fit_linear(ranks[:, :-1], ranks[:, -1])
    return ranked.r2 >= 2 * SLIGHT and evidence.f_test_p(ranked.r2, terms, ranked.df_residual) < _ALPHA


def _loses_to_the_average(line: Line) -> bool:
    """On each row left out in turn, by plain misses, with no sizeable gain in squared ones to make up for it."""
    y = line.target
    ours, theirs = np.abs(line.loo_residuals), np.abs(y - (y.sum() - y) / (len(y) - 1))
    return bool(ours.sum() >= theirs.sum() and ours @ ours >= (1 - SIZEABLE) * (theirs @ theirs))


def has_pattern(line: Line, sample: Line) -> bool:
    return line.exact or (_shows_a_pattern(line, sample) and (sample.exact or not _loses_to_the_average(sample)))


def _clear_on_logarithms(line: Line) -> bool:
    if line.request.log_y or np.nanmin(line.cases.table.by_name[line.request.y].values) <= 0:
        return False
    logged = line.reshaped(log_y=True, intercept=True)
    return logged.fit.r2 >= SIZEABLE and has_pattern(logged, logged)


def no_pattern(line: Line, distinct: Line, sample: Line) -> Finding | None:
    """`distinct` has each case once, since a copy is no further evidence."""
    if has_pattern(distinct, sample):
        return None
    outcome, miss, average_miss = line.cases.outcome, line.unseen.miss, line.unseen.average_miss
    guess = "the average"
    if line.request.log_y:  # logarithms aim at a middling case, which beats the average with no input at all
        middling = np.exp((line.target.sum() - line.target) / (len(line) - 1))
        guess, average_miss = "one middling amount", mean_absolute_error(outcome.values, middling)
    advice, remedy = "Use the average, or look for a different input.", another_input(line.cases)
    if _shows_a_pattern(distinct, sample) and _clear_on_logarithms(sample):
        advice = "The largest amounts swamp a pattern that shows on logarithms."
        remedy = Remedy("Use logarithms", {"log_y": True, "intercept": True})
    return Finding(
        "no_pattern",
        f"On rows it had not seen, the line's typical miss is {outcome.unit.apart(miss)}, "
        f"against {outcome.unit.apart(average_miss)} for always guessing {guess}.",
        "That is no better, or better by so little that it could be luck or would not matter.",
        advice,
        pictures.around(line),
        remedy,
        grave=True,
    )
