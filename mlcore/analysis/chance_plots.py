"""The pictures of a chance: an S-curve over the observed shares, and whether the chances came true."""

from collections.abc import Callable, Sequence

import numpy as np

from mlcore.analysis.plots import Plot, Series
from mlcore.analysis.predictions import Predictions
from mlcore.arrays import Floats
from mlcore.models.chance import ChanceModel
from mlcore.models.model import Model
from mlcore.stats.chances import Band, bands, rows_and_evidence
from mlcore.stats.extrapolation import Reach
from mlcore.stats.logistic import chance_of, log_odds_of
from mlcore.table import Column
from mlcore.words import PER_CENT

_STOPS = 160
_ROWS_BANDED = 100_000
_MOST_BANDS = 14
_MOST_BARS = 15
_ROWS_A_BAND = 15


def _shares(found: Sequence[Band], label: str, across: Callable[[Floats], Floats]) -> list[Series]:
    x = across(np.array([band.mean for band in found]))
    low, high = 100 * np.array([band.happened.interval for band in found]).T
    shares = np.array([100 * band.happened.share for band in found])
    return [Series("share range", x, low, y2=high), Series("shares", x, shares, label)]


def _up_to(series: Sequence[Series]) -> tuple[float, float]:
    top = max(np.nanmax(each.y if each.y2 is None else each.y2, initial=0) for each in series)
    return 0, next(end for end in (1, 2, 5, 10, 20, 50, 100) if top <= end or end == 100)


def s_curve(
    model: ChanceModel, sentence: str, new: Predictions | None, coverage: float | None, before: Model | None
) -> Plot:
    """Along the input if it is one amount, and otherwise along the score that the inputs add up to."""
    cases = model.cases.at_most(_ROWS_BANDED)
    (x, *more), outcome = cases.inputs, cases.outcome
    y = Column(f"Chance that {outcome.name} is {outcome.labels[1]}", "number", np.zeros(0), PER_CENT)
    if x.kind == "category" and not more:
        return _by_label(model, y, sentence, new)
    chances = model.predict([column.values for column in cases.inputs])
    logged = not more and cases.is_logged(x)
    if more:
        x = Column("All the inputs, added up as one score", "number", log_odds_of(chances.clip(1e-4, 1 - 1e-4)))
    measured, back = (np.log, np.exp) if logged else (np.asarray, np.asarray)
    most = int(np.clip(len(cases) // _ROWS_A_BAND, 3, _MOST_BANDS))
    found = bands(outcome.values, measured(x.values), most, by=rows_and_evidence(chances))
    series = _shares(found, "Share among similar rows", back)
    at: Floats = np.zeros(0)
    if new is not None and new.answered(0):
        at = log_odds_of(new.columns["chance"][:1]) if more else new.inputs[0][:1]
    ends = measured(np.append([x.values.min(), x.values.max()], at))
    stops = np.union1d(back(np.linspace(ends.min(), ends.max(), _STOPS)), [x.values.min(), x.values.max()])
    with np.errstate(all="ignore"):
        heights = 100 * (chance_of(stops) if more else model.predict([stops]))
        if coverage and not more:
            low, high = model.chance_range([stops], coverage)
            series.insert(0, Series("range", stops, 100 * low, f"{coverage:.0%} range", 100 * high))
        if (
            before
            and not more
            and (before.cases.request.x, before.cases.outcome.labels) == (cases.request.x, outcome.labels)
        ):
            series.append(Series("reference", stops, 100 * before.predict([stops]), "Before"))
    guessed = Reach.of(x.values, logged=logged).outside(stops)
    series.append(Series("model", stops, np.where(guessed, np.nan, heights), "The fitted chance"))
    if guessed.any():
        joined = np.convolve(guessed, [1, 1, 1], "same") > 0
        series.append(Series("beyond", stops, np.where(joined, heights, np.nan), "No data here"))
    if new is not None and len(at):
        low, high, chance = (100 * new.columns[name][:1] for name in ("low", "high", "chance"))
        series += [Series("case range", at, low, y2=high), Series("case", at, chance, "Your case")]
    return Plot(x, y, series, f"{y.name}, against {x.name}. {sentence}", logged, y_domain=_up_to(series))


def commonest_codes(column: Column) -> Floats:
    """In the labels' own order."""
    counts = np.bincount(column.values.astype(np.intp))
    return np.sort(np.argsort(-counts, kind="stable")[: min(_MOST_BARS, np.count_nonzero(counts))]).astype(float)


def _by_label(model: ChanceModel, chance: Column, sentence: str, new: Predictions | None) -> Plot:
    column = model.cases.inputs[0]
    codes = commonest_codes(column)
    chances, places = 100 * model.predict([codes]), np.arange(float(len(codes)))
    series = [Series("bars", chances, places)]
    if new is not None and (own := codes == new.inputs[0][0]).any():
        series.append(Series("case", chances[own], places[own], "Your case"))
    labels = Column(column.name, "category", places, labels=[column.say(code) for code in codes])
    return Plot(
        chance, labels, series, f"{chance.name}, by {column.name}. {sentence}", height=max(200, 90 + 28 * len(codes))
    )


def calibration(found: Sequence[Band], sentence: str) -> Plot:
    series = _shares(found, "Unseen rows, in bands", lambda chances: 100 * chances)
    ends = np.array(_up_to([*series, Series("shares", series[0].x, series[0].x)]), dtype=float)
    series.insert(0, Series("reference", ends, ends, "Where true chances would fall"))
    x, y = (Column(name, "number", ends, PER_CENT) for name in ("The chance it gave", "How often it happened"))
    return Plot(x, y, series, sentence, y_domain=(0, ends[1]), height=280)
