"""Is there a pattern at all, and are there enough rows to show it?"""

import numpy as np

from mlcore.arrays import Ints
from mlcore.checks import pictures
from mlcore.checks.findings import Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.choosing import rank_inputs
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.scoring import mean_absolute_error
from mlcore.words import PER_CENT, count, percent, quoted

_LUCK = 0.01
_SLIGHT = 0.01  # of the variation
_SIZEABLE = 0.1
_LUCK_IF_SIZEABLE = 0.05  # a small file cannot show even a useful pattern beyond all doubt


def _shows_a_pattern(line: Line, sample: Line) -> bool:
    terms, explained = int(line.fit.kept.sum()), 1 - line.fit.ss_residual / (line.target.var() * len(line))
    allowed = _LUCK_IF_SIZEABLE if explained >= _SIZEABLE else _LUCK
    if explained >= _SLIGHT and evidence.f_test_p(explained, terms, line.fit.df_residual) < allowed:
        return True
    # A few wild misses can hide a pattern that the ranks still show.
    ranks = np.column_stack([evidence.normal_scores(each) for each in (*sample.matrix.T, sample.target)])
    ranked = fit_linear(ranks[:, :-1], ranks[:, -1])
    return ranked.r2 >= 2 * _SLIGHT and evidence.f_test_p(ranked.r2, terms, ranked.df_residual) < _LUCK


def _loses_to_the_average(line: Line) -> bool:
    """On each row left out in turn, by plain misses, with no sizeable gain in squared ones to make up for it."""
    y = line.target
    ours, theirs = np.abs(line.loo_residuals), np.abs(y - (y.sum() - y) / (len(y) - 1))
    return bool(ours.sum() >= theirs.sum() and ours @ ours >= (1 - _SIZEABLE) * (theirs @ theirs))


def has_pattern(line: Line, sample: Line) -> bool:
    return line.exact or (_shows_a_pattern(line, sample) and (sample.exact or not _loses_to_the_average(sample)))


def _clear_on_logarithms(line: Line) -> bool:
    if line.request.log_y or np.nanmin(line.cases.table.by_name[line.request.y].values) <= 0:
        return False
    logged = line.reshaped(log_y=True, intercept=True)
    return logged.fit.r2 >= _SIZEABLE and has_pattern(logged, logged)


def no_pattern(line: Line, distinct: Line, sample: Line) -> Finding | None:
    """`distinct` has each case once, since a copy is no further evidence."""
    if has_pattern(distinct, sample):
        return None
    outcome, miss, average_miss = line.cases.outcome, line.unseen.miss, line.unseen.average_miss
    guess = "the average"
    if line.request.log_y:  # logarithms aim at a middling case, which beats the average with no input at all
        middling = np.exp((line.target.sum() - line.target) / (len(line) - 1))
        guess, average_miss = "one middling amount", mean_absolute_error(outcome.values, middling)
    advice, remedy = "Use the average, or look for a different input.", _another_input(line.cases)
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


def no_pattern_in_votes(cases: Cases, guesses: Ints) -> Finding | None:
    truth = cases.outcome.values.astype(np.intp)
    majority = int(np.bincount(truth).argmax())
    gain = (guesses == truth).astype(float) - (truth == majority)
    ours, theirs = float(np.mean(guesses == truth)), float(np.mean(truth == majority))
    enough = min(_SLIGHT, _SIZEABLE * (1 - theirs))  # catching every one of a rare answer gains under a point
    if gain.mean() >= enough and gain.mean() > 2.33 * gain.std() / np.sqrt(cases.different):
        return None
    return Finding(
        "no_pattern",
        f"It is right for {percent(ours)} of unseen rows, against {percent(theirs)} for always guessing "
        f"{quoted(cases.outcome.labels[majority])}.",
        "That is no better, or better by so little that it could be luck.",
        "Look for different inputs.",
        Bars(
            "Right on unseen rows",
            {"The model": 100 * ours, "Commonest answer": 100 * theirs},
            ["The model"],
            PER_CENT,
        ),
        _another_input(cases),
        grave=True,
    )


def _another_input(cases: Cases) -> Remedy | None:
    ranked = rank_inputs(cases.table, cases.table.by_name[cases.request.y])
    other = next((column.name for column in ranked if column.name not in cases.request.x and column.informative), None)
    return Remedy(f"Try {quoted(other)} instead", {"x": (other,)}) if other else None


def few_rows(cases: Cases, terms: int) -> Finding | None:
    rows, needed, request = cases.different, max(20, 10 * terms), cases.request
    if rows >= needed:
        return None
    remedy = None
    if request.degree > 1:
        remedy = Remedy("Use a straight line", {"degree": 1})
    elif len(request.x) > 1:
        ranked = [column.name for column in rank_inputs(cases.table, cases.table.by_name[request.y])]
        best = next((name for name in ranked if name in request.x), request.x[0])
        remedy = Remedy(f"Use only {quoted(best)}", {"x": (best,)})
    have = f"{rows} usable rows" if rows == len(cases) else f"only {rows} different rows among the {len(cases):,}"
    return Finding(
        "few_rows",
        f"There are {have}, and a model with {count(terms, 'weight')} needs about {needed}.",
        f"Each row is {percent(1 / rows)} of the evidence, so a few different rows could give a different answer.",
        "Collect more rows, or use a simpler model." if remedy else "Collect more rows.",
        Bars("Rows", {"You have": rows, "Needed": needed}, ["You have"]),
        remedy,
        grave=rows < max(8, 3 * terms),
    )
