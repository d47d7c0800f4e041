"""Is there a pattern at all, and are there enough rows to show it?"""

import numpy as np

from mlcore.arrays import Ints
from mlcore.checks import pictures
from mlcore.checks.findings import CannotTell, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.calendar import CYCLES
from mlcore.models.cases import Cases
from mlcore.models.choosing import rank_inputs
from mlcore.models.model import Scored
from mlcore.words import PER_CENT, count, percent, quoted

SLIGHT = 0.01  # of the variation
SIZEABLE = 0.1
_FEWEST_ROWS, _NEXT_TO_NONE = 20, 8


def no_pattern(scored: Scored) -> Finding | None:
    """Amounts are judged by their typical miss, and chances by their squared miss (the Brier score)."""
    outcome, actual = scored.cases.outcome, scored.actual
    power = 2 if outcome.kind == "category" else 1
    average = (actual.sum() - actual) / (len(actual) - 1)
    ours, theirs = (np.abs(actual - each) ** power for each in (scored.predicted, average))
    gain = theirs - ours
    rows = scored.cases.different / scored.design_effect(scored.fitted)
    if gain.mean() >= SLIGHT / 2 * theirs.mean():
        if gain.mean() > gain.std() / np.sqrt(rows):
            return None
        if gain.mean() >= SIZEABLE / 2 * theirs.mean():
            raise CannotTell("with this many rows, its lead over guessing could be luck")
    if power == 2:
        seen = "On rows it had not seen, its chances are about as far off as giving every case the same chance."
    else:
        seen = (
            f"On rows it had not seen, its typical miss is {outcome.unit.apart(ours.mean())}, "
            f"against {outcome.unit.apart(theirs.mean())} for always guessing the average."
        )
    matters = "That is no better, or better by so little that it could be luck or would not matter."
    advice = "Use the average, or look for a different input."
    return Finding(
        "no_pattern", seen, matters, advice, pictures.around(scored), another_input(scored.cases), grave=True
    )


def no_pattern_in_votes(cases: Cases, guesses: Ints) -> Finding | None:
    truth = cases.outcome.values.astype(np.intp)
    majority = int(np.bincount(truth).argmax())
    gain = (guesses == truth).astype(float) - (truth == majority)
    ours, theirs = float(np.mean(guesses == truth)), float(np.mean(truth == majority))
    enough = min(SLIGHT, SIZEABLE * (1 - theirs))  # catching every one of a rare answer gains under a point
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
        another_input(cases),
        grave=True,
    )


def another_input(cases: Cases, verb: str = "Try") -> Remedy | None:
    unfit = {*cases.request.x, *cases.restatements, cases.client_column}
    ranked = rank_inputs(cases.table, cases.table.by_name[cases.request.y])
    other = next((column.name for column in ranked if column.name not in unfit and column.informative), None)
    return Remedy(f"{verb} {quoted(other)} instead", {"x": (other,)}) if other else None


def few_clients(scored: Scored) -> Finding | None:
    """Where the inputs and the residuals both go by client, a client's many rows say little more than one."""
    cases = scored.cases
    if cases.clients is None or not cases.client_column:
        return None
    worth = round(len(scored) / scored.design_effect(scored.fitted))
    name, clients = quoted(cases.client_column), int(cases.clients.max()) + 1
    if worth >= min(1.5 * _FEWEST_ROWS, len(scored)):
        return None
    if worth >= _FEWEST_ROWS:
        raise CannotTell(f"they come from only {clients} values of {name}")
    return Finding(
        "few_rows",
        f"The rows come from only {clients} different values of {name}, and those that share one are alike.",
        f"Together they are worth about {count(worth, 'separate case')}, so others could give a different answer.",
        f"Collect rows from more values of {name}.",
        Bars("Separate cases", {"You have": worth, "Needed": _FEWEST_ROWS}, ["You have"]),
        grave=worth < _NEXT_TO_NONE,
    )


def few_rows(cases: Cases, terms: int) -> Finding | None:
    rows, request = cases.different, cases.request
    seasonal = sum(len(CYCLES[name].labels) - 1 for name in request.season)  # each gets an even share of the rows
    needed = max(_FEWEST_ROWS, 10 * terms - 7 * seasonal)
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
        "Each weight rests on so few rows that a few different ones could give a different answer.",
        "Collect more rows, or use a simpler model." if remedy else "Collect more rows.",
        Bars("Rows", {"You have": rows, "Needed": needed}, ["You have"]),
        remedy,
        grave=rows < max(_NEXT_TO_NONE, 3 * terms - seasonal),
    )
