"""Does the line follow a real pattern?"""

import numpy as np

from mlcore.arrays import Floats
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotTell, Finding, Remedy
from mlcore.checks.strength import SIZEABLE, SLIGHT, another_input
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.scoring import mean_absolute_error

_ROWS_TO_RULE_OUT = 80
_ALPHA = 0.01
_ALPHA_IF_SIZEABLE = 0.05  # a small file cannot show even a useful pattern beyond all doubt


def _explained(line: Line) -> float:
    return float(1 - line.fit.ss_residual / (line.target.var() * len(line)))


def _p_value(line: Line, sample: Line, explained: float) -> float:
    """The F test, on as many rows as are separate evidence."""
    terms, effect = int(line.fit.kept.sum()), sample.design_effect(sample.fitted)
    df_residual = line.fit.df_residual if effect == 1 else round(len(sample) / effect) - terms - 1
    return evidence.f_test_p(explained, terms, max(df_residual, 1))


def _shows_a_pattern(line: Line, sample: Line) -> bool:
    explained = _explained(line)
    if explained >= SLIGHT and _p_value(line, sample, explained) < (
        _ALPHA_IF_SIZEABLE if explained >= SIZEABLE else _ALPHA
    ):
        return True
    # A few wild residuals can hide a pattern that the ranks still show.
    ranks = np.column_stack([evidence.normal_scores(each) for each in (*sample.matrix.T, sample.target)])
    ranked = fit_linear(ranks[:, :-1], ranks[:, -1])
    return ranked.r2 >= 2 * SLIGHT and _p_value(sample, sample, ranked.r2) < _ALPHA


def _average_misses(line: Line) -> Floats:
    y = line.target
    return np.abs(y - (y.sum() - y) / (len(y) - 1))


def _loses_to_the_average(line: Line) -> bool:
    """On each row left out in turn, by plain misses, with no sizeable gain in squared ones to make up for it."""
    ours, theirs = np.abs(line.loo_residuals), _average_misses(line)
    return bool(ours.sum() >= theirs.sum() and ours @ ours >= (1 - SIZEABLE) * (theirs @ theirs))


def has_pattern(line: Line, sample: Line) -> bool:
    return line.exact or (_shows_a_pattern(line, sample) and (sample.exact or not _loses_to_the_average(sample)))


def _clear_on_logarithms(line: Line) -> bool:
    if line.request.log_y or np.nanmin(line.cases.table.by_name[line.request.y].values) <= 0:
        return False
    logged = line.reshaped(log_y=True, intercept=True)
    return logged.fit.r2 >= SIZEABLE and has_pattern(logged, logged)


def _gain_in_standard_errors(line: Line) -> float:
    """Of the typical miss over the average's, with each row left out in turn, so that no shuffle changes it."""
    gains = _average_misses(line) - np.abs(line.loo_residuals)
    return float(gains.mean() / (gains.std() * (line.design_effect(line.fitted) / len(line)) ** 0.5 + 1e-300))


def no_pattern(line: Line, distinct: Line, sample: Line) -> Finding | None:
    """`distinct` has each case once, since a copy is no further evidence."""
    outcome, miss, average_miss = line.cases.outcome, line.unseen.miss, line.unseen.average_miss
    guess = "the average"
    if line.request.log_y:  # logarithms aim at a middling case, which beats the average with no input at all
        middling = np.exp((line.target.sum() - line.target) / (len(line) - 1))
        guess, average_miss = "one middling amount", mean_absolute_error(outcome.values, middling)
    ours, theirs = outcome.unit.apart(miss), outcome.unit.apart(average_miss)
    explained = _explained(distinct)
    p_value, gain = _p_value(distinct, sample, explained), _gain_in_standard_errors(sample)
    if has_pattern(distinct, sample):
        if distinct.exact or (gain >= 1 and miss < line.unseen.average_miss):
            return None
        if gain > -1 or miss < average_miss:
            raise CannotTell(f"on unseen rows its typical miss is {ours}, against {theirs} for guessing {guess}")
    elif explained >= SIZEABLE and p_value < 2 * _ALPHA_IF_SIZEABLE and gain > 0:
        raise CannotTell("with this many rows, a pattern of this size could be luck")
    matters = "That is no better, or better by so little that it could be luck or would not matter."
    if p_value < ALPHA:
        matters = "The pattern is more than luck, but it is of next to no help with any one case."
    elif len(distinct) < _ROWS_TO_RULE_OUT:
        matters += " So few rows cannot rule out a weak pattern."
    advice, remedy = "Use the average, or look for a different input.", another_input(line.cases)
    if _shows_a_pattern(distinct, sample) and _clear_on_logarithms(sample):
        advice = "The largest amounts swamp a pattern that shows on logarithms."
        remedy = Remedy("Use logarithms", {"log_y": True, "intercept": True})
    return Finding(
        "no_pattern",
        f"On rows it had not seen, the line's typical miss is {ours}, against {theirs} for always guessing {guess}.",
        matters,
        advice,
        pictures.around(line),
        remedy,
        grave=True,
        harms=("predict",) if p_value < ALPHA else (),
    )
