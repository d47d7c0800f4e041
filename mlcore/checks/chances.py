"""The checks that only chances need: do they beat one chance for all, come true, and rest on enough events?"""

import numpy as np
from scipy import special

from mlcore.checks import strength
from mlcore.checks.findings import ALPHA, CannotTell, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.chance import Chance
from mlcore.models.chance_words import frequency
from mlcore.models.choosing import rank_inputs
from mlcore.models.model import Scored
from mlcore.stats.chances import Ranking, brier, calibration_bands
from mlcore.words import PER_CENT, count, percent, quoted

_LUCK = 0.01
_LUCK_IF_SIZEABLE = 0.05  # a small file cannot show even a useful pattern beyond all doubt
_OPEN = 0.15
_SLIGHT = 0.55  # AUC
_WEAK = 0.6
_SIZEABLE = 0.65
_EVENTS_A_WEIGHT = 5
_EVENTS_TO_TELL = 25
_OFF = 0.015  # chi-squared for each row: chances that are 6 points off at evens, or 4 at one in ten
_ROWS_RANKED = 20_000


def no_pattern(unseen: Scored, ranking: Ranking) -> Finding | None:
    """For any model, from its held-back chances alone."""
    # Each row also helps to predict the others, which about doubles the variance of a useless model's AUC.
    luck = np.sqrt((1 / max(ranking.events, 1) + 1 / max(ranking.others, 1)) / 6)
    z = (ranking.auc - 0.5) / luck
    if z > 2.33 and ranking.auc >= _SLIGHT and _beats_one_chance(unseen):
        return None
    if z > 1.645 and ranking.auc >= _SIZEABLE:
        raise CannotTell("it ranks unseen rows better than a coin, but its chances could be luck")
    return _no_better(unseen.cases, ranking)


def no_pattern_in_curve(model: Chance, ranking: Ranking) -> Finding | None:
    """Judged on all the rows by a likelihood-ratio test, so that it does not turn on the shuffle."""
    sample = model.fitted.at_most(_ROWS_RANKED)
    auc = ranking.auc if len(sample) < len(model.cases) else Ranking.of(sample.actual, sample.predicted).auc
    if not auc >= _SLIGHT or model.p_value > (_OPEN if auc >= _SIZEABLE else _LUCK_IF_SIZEABLE):
        return _no_better(model.cases, ranking)
    if model.p_value > (_LUCK_IF_SIZEABLE if auc >= _SIZEABLE else _LUCK):
        raise CannotTell("with this many rows, a pattern of this size could be luck")
    if auc < _WEAK and model.p_value > _LUCK**3:
        raise CannotTell("there is a pattern, but it is too slight to be sure of helping with new cases")
    if not _beats_one_chance(model.held_out):
        raise CannotTell("there is a pattern, but on unseen rows its chances were no closer than one chance for all")
    return None


def _beats_one_chance(unseen: Scored) -> bool:
    """As the model did, the rival learns its one chance without the rows that it is scored on."""
    actual, folds = unseen.actual, unseen.cases.folds
    rest = np.maximum(len(actual) - np.bincount(folds), 1)
    return brier(actual, unseen.predicted) < brier(actual, ((actual.sum() - np.bincount(folds, actual)) / rest)[folds])


def _no_better(cases: Cases, ranking: Ranking) -> Finding:
    auc, (other, event) = float(np.nan_to_num(ranking.auc, nan=0.5)), map(quoted, cases.outcome.labels)
    return Finding(
        "no_pattern",
        f"Given one unseen row that was {event} and one that was {other}, it picks the right one {percent(auc)} "
        "of the time. A coin gets 50%.",
        "That is no better, or better by so little that it could be luck or would not matter.",
        "Give every case the same chance, or look for a different input.",
        Bars("Picks the right one of a pair", {"The model": 100 * auc, "A coin": 50.0}, ["The model"], PER_CENT),
        strength.another_input(cases),
        grave=True,
    )


def few_events(cases: Cases, terms: int) -> Finding | None:
    """A chance is learned from the rarer answer, however many rows have the other."""
    if few := strength.few_rows(cases, terms):
        return few
    events = int(cases.outcome.values.sum())
    rarer = min(events, len(cases) - events) * cases.different // len(cases)
    needed, label = max(10, _EVENTS_A_WEIGHT * terms), cases.outcome.labels[2 * events <= len(cases)]
    if rarer >= needed:
        return None
    remedy = None
    if len(cases.inputs) > 1 and rarer >= 10:
        ranked = [column.name for column in rank_inputs(cases.table, cases.table.by_name[cases.request.y])]
        best = next((name for name in ranked if name in cases.request.x), cases.request.x[0])
        remedy = Remedy(f"Use only {quoted(best)}", {"x": (best,)})
    return Finding(
        "few_rows",
        f"{quoted(cases.request.y)} is {quoted(label)} in only {count(rarer, 'row')}, and a model with "
        f"{count(terms, 'weight')} needs about {needed} of each answer.",
        "Those rows are nearly all of the evidence, so a few different ones could give a different answer.",
        f"Collect more cases that were {quoted(label)}{', or use fewer inputs' * bool(remedy)}.",
        Bars(f"Rows that are {label}", {"You have": rarer, "Needed": needed}, ["You have"]),
        remedy,
        grave=rarer < max(5, 2 * terms),
    )


def miscalibrated(scored: Scored) -> Finding | None:
    """Hosmer and Lemeshow's test of whether the chances come true, with a size that matters."""
    sample = scored.without_copies().at_most(_ROWS_RANKED)
    found, events = calibration_bands(sample.actual, sample.predicted), sample.actual.sum()
    if min(events, len(sample) - events) < _EVENTS_TO_TELL:
        raise CannotTell("too few rows with the rarer answer")
    chi_squared = sum(band.surprise for band in found) / sample.design_effect(sample.predicted)
    p_value, size = special.chdtrc(len(found), chi_squared), (chi_squared - len(found)) / len(sample)
    if size < _OFF or p_value > _OPEN:
        return None
    if p_value > ALPHA:
        raise CannotTell("some chances look off, but that could be luck")
    worst, outcome = max(found, key=lambda band: band.surprise), sample.cases.outcome
    shares = {"The chance it gave": 100 * worst.mean, "How often it happened": 100 * worst.happened.share}
    return Finding(
        "miscalibrated",
        f"Where it gives a chance of {frequency(worst.mean)}, {quoted(outcome.name)} was {quoted(outcome.labels[1])} "
        f"in {frequency(worst.happened.share)} rows.",
        "It may still put cases in the right order, but its chances cannot be taken at face value.",
        "Try a curve, logarithms or more inputs.",
        Bars("The band that is furthest off", shares, ["The chance it gave"], PER_CENT),
    )


def perfect_split(model: Chance) -> Finding | None:
    if not model.splits_perfectly:
        return None
    other, event = model.cases.outcome.labels
    return Finding(
        "perfect_split",
        f"The inputs split {quoted(event)} from {quoted(other)} without one exception.",
        "Either a rule decides it, or an input records the answer, or there are too few rows to show the exceptions. "
        "The rows cannot say how steep the curve is, so it was made only as steep as they justify.",
        "Look for the rule. If there is one, use it and not a model.",
        Bars("Rows on the right side of the split", {event: 100.0, other: 100.0}, [], PER_CENT),
    )
