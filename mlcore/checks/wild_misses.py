"""A few rows that a model steers clear of may still decide its score."""

import numpy as np

from mlcore.checks import pictures
from mlcore.checks.findings import Finding, Remedy
from mlcore.models.model import Scored
from mlcore.words import count, percent

_MOST_ROWS = 5
_WILD = 30  # times the miss that nine rows in ten stay within
_SWAMPS = 0.4  # of the total miss


def wild_misses(scored: Scored) -> Finding | None:
    misses = np.abs(scored.actual - scored.predicted)
    worst = np.sort(np.argsort(-misses)[:_MOST_ROWS])
    worst = worst[misses[worst] > max(_WILD * np.quantile(misses, 0.9), np.quantile(np.abs(scored.actual), 0.9))]
    if not len(worst) or misses[worst].sum() < _SWAMPS * misses.sum():
        return None
    numbers, size = scored.cases.row_numbers[worst], scored.cases.outcome.unit.apart
    return Finding(
        "influential_rows",
        f"{percent(misses[worst].sum() / misses.sum())} of all its misses come from {count(len(worst), 'row')}: "
        f"{', '.join(map(str, numbers))}.",
        f"On the others its typical miss is {size(float(np.delete(misses, worst).mean()))}.",
        "Check for a typing mistake. If the amounts are right, expect surprises of that size again.",
        pictures.around(scored, np.isin(np.arange(len(scored)), worst), "Far off"),
        Remedy.leaving_out(scored.request, numbers),
        numbers,
        heading="A few rows swamp the score",
    )
