"""Checks on someone else's predictions, taken exactly as they were given."""

from collections.abc import Callable
from dataclasses import replace

from mlcore.arrays import Floats
from mlcore.checks import chances, pictures
from mlcore.checks.findings import CannotTell, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.model import Scored
from mlcore.stats.chances import Ranking
from mlcore.table import Column
from mlcore.words import PER_CENT, percent, quoted

ENOUGH_ROWS, _ENOUGH_EVENTS = 30, 20
BACKWARDS = "The score runs backwards"
OTHERWISE = "anything else"  # the other answer, where one of several is counted
_WEAK_AUC, _PERFECT_AUC = 0.6, 0.995


def suspiciously_good(seen: str, picture: pictures.Scatter | Bars) -> Finding:
    return Finding(
        "too_good",
        seen,
        "Predictions that good were often made, or changed, after the answer was known.",
        "Check it on cases whose predictions were written down beforehand.",
        picture,
    )


def enough_rows(cases: Cases) -> Finding | None:
    have, needed, what = len(cases), ENOUGH_ROWS, "usable rows"
    if (outcome := cases.outcome).kind == "category":
        events = int(outcome.values.sum())
        have, needed = min(events, len(cases) - events), _ENOUGH_EVENTS
        what = f"rows where {quoted(outcome.name)} is {quoted(outcome.labels[have == events])}"
    if have >= needed:
        return None
    return Finding(
        "few_rows",
        f"It takes about {needed} {what} to judge predictions, and this file has {have}.",
        "A few different cases could give a different answer.",
        "Collect more cases.",
        Bars("Rows", {"You have": have, "Needed": needed}, ["You have"]),
        grave=3 * have < needed,
    )


def cutoff_outside(score: Column, cutoff: float, better: Callable[[], float]) -> Finding | None:
    low, high = float(score.values.min()), float(score.values.max())
    if low < cutoff <= high:
        return None
    return Finding(
        "cutoff_outside",
        f"{quoted(score.name)} runs from {score.say(low)} to {score.say(high)}, so a cut-off of {cutoff:g} flags "
        f"{'nobody' if cutoff > high else 'everyone'}.",
        "Every group then looks the same, whatever the scores do.",
        "Choose a cut-off inside that range.",
        Bars("Score", {"Lowest": low, "Highest": high, "Cut-off": cutoff}, ["Cut-off"]),
        Remedy("Move the cut-off", {"cutoff": better()}),
        grave=True,
    )


def on_ranking(ranking: Ranking, outcome: Column) -> str:
    low, high = map(percent, ranking.interval)
    return (
        f"Shown one case where {quoted(outcome.name)} was {quoted(outcome.labels[1])} and one where it was not, it "
        f"picks the right one {percent(ranking.auc)} of the time ({low} to {high}), where a coin gets 50%."
    )


def _against_a_coin(ranking: Ranking) -> Bars:
    return Bars("Picks the right one", {"It": 100 * ranking.auc, "A coin": 50}, ["It"], PER_CENT)


def ranks(ranking: Ranking, outcome: Column) -> Finding | None:
    (low, high), seen, picture = ranking.interval, on_ranking(ranking, outcome), _against_a_coin(ranking)
    if high < 0.5:
        return Finding(
            "no_pattern",
            seen,
            f"So a higher score, or a flag, goes with {quoted(outcome.labels[0])}, and these rates are upside down.",
            "If that is how it is meant to be read, count the other answer.",
            picture,
            Remedy(f"Count {quoted(outcome.labels[0])}", {"event": outcome.labels[0]})
            if outcome.labels[0] != OTHERWISE
            else None,
            grave=True,
            heading=BACKWARDS,
        )
    if low <= 0.5 and ranking.auc >= _WEAK_AUC:
        raise CannotTell("its lead over a coin could be luck")
    if low <= 0.5 or ranking.auc < 0.55:
        matters = "That is no better, or better by so little that it could be luck or would not matter."
        return Finding("no_pattern", seen, matters, "Do not use it to decide anything.", picture, grave=True)
    if ranking.auc < _WEAK_AUC:
        return Finding(
            "no_pattern",
            seen,
            "It says very little about any one case.",
            "Do not let it decide alone.",
            picture,
            heading="Little better than guessing",
        )
    return None


def ranks_too_well(ranking: Ranking, outcome: Column) -> Finding | None:
    if ranking.auc < _PERFECT_AUC or min(ranking.events, ranking.others) < _ENOUGH_EVENTS:
        return None
    return suspiciously_good(on_ranking(ranking, outcome), _against_a_coin(ranking))


def chances_come_true(cases: Cases, promised: Floats) -> Finding | None:
    finding = chances.miscalibrated(Scored(cases, promised.clip(1e-4, 1 - 1e-4)))
    return finding and replace(
        finding, advice="Do not quote them as chances until they are corrected on cases like yours."
    )
