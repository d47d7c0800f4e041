"""A line's pictures: the rows with the line through them, and a line for each group."""

import numpy as np

from mlcore.analysis.plots import MOST_DOTS, Plot, Series, by_group, commonest
from mlcore.analysis.predictions import Predictions
from mlcore.arrays import Floats
from mlcore.checks.pictures import along, bounded, logged_along, stops_along
from mlcore.models.calendar import each_period
from mlcore.models.line import Line
from mlcore.models.model import Model
from mlcore.models.ranges import Ranges
from mlcore.stats.extrapolation import Reach
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import percent

_STOPS = 160


def rows_and_line(
    line: Line,
    sentence: str,
    new: Predictions | None = None,
    band: tuple[Ranges, float] | None = None,
    before: Model | None = None,
) -> Plot:
    """`new` marks one new case, `band` adds ranges of some coverage, and `before` an earlier line."""
    x, y, first = along(line), line.cases.outcome, line.cases.inputs[0]
    shown = bounded(x.values, y.values, MOST_DOTS)
    label = "Rows" if len(shown) == len(line) else f"{len(shown):,} of {len(line):,} rows, extremes included"
    if first.kind == "category" and len(line.cases.inputs) == 1:  # each label is one stripe of dots
        series = by_group(x, y, shown, first, commonest(first))
    else:
        series = [Series("rows", x.values[shown], y.values[shown], label, cases=shown)]
    at = None
    if new is not None and new.answered(0):
        at = (new.inputs[0] if x is first else new.columns["prediction"])[:1]
    reached = new.inputs[0][:1] if new is not None and x is first and new.fails[0] else at
    stops = stops_along(line, np.append(x.values[shown], () if reached is None else reached), _STOPS)
    if x is first:
        stops = np.union1d(stops, [x.values.min(), x.values.max()])
        if line.request.season:  # a sawtooth needs a stop in every period
            stops = each_period(x, line.request.season, stops)
        with np.errstate(all="ignore"):
            if band:
                low, high = band[0].around(line.design.encode([stops]), band[1])
                series.insert(0, Series("range", stops, low, f"{percent(band[1])} range", high))
            if before and (before.cases.request.x, before.cases.request.y) == (line.request.x, line.request.y):
                series.append(Series("reference", stops, before.predict([stops]), "Before"))
            series += _within_and_beyond(stops, line.predict([stops]), Reach.of(x.values, logged=logged_along(line)))
    else:
        series.append(Series("model", stops[[0, -1]], stops[[0, -1]], "Where a perfect prediction would fall"))
    if new is not None and at is not None:
        low, high, value = (new.columns[name][:1] for name in ("low", "high", "prediction"))
        series += [Series("case range", at, low, y2=high), Series("case", at, value, "Your case")]
    return Plot(x, y, series, f"{y.name} against {x.name}. {sentence}", logged_along(line), line.request.log_y)


def _within_and_beyond(stops: Floats, heights: Floats, reach: Reach) -> list[Series]:
    guessed = reach.outside(stops) | reach.in_gap(stops)
    joined = np.convolve(guessed, [1, 1, 1], "same") > 0
    beyond = [Series("beyond", stops, np.where(joined, heights, np.nan), "No data here")] if guessed.any() else []
    return [Series("model", stops, np.where(guessed, np.nan, heights), "The fitted line"), *beyond]


def line_for_each_group(line: Line, groups: Column) -> Plot:
    """Each group's rows, with the same shape of line fitted to them alone."""
    x, y, labels = along(line), line.cases.outcome, commonest(groups)
    own_input = x is line.cases.inputs[0]
    if line.cases.table.by_name[groups.name].kind == "number" and len(labels) == 2:  # a bare 0 or 1 says nothing
        labels = {code: f"{groups.name[:24]}: {label}" for code, label in labels.items()}
    series = by_group(x, y, bounded(x.values, y.values, MOST_DOTS), groups, labels)
    for place, code in enumerate(labels):
        members = groups.values == code
        own = x.values[members]
        if len(own) >= 3 * (line.request.degree + 1) and np.ptp(own) > 0:
            stops = stops_along(line, own, 40)
            if own_input:
                heights = line.only(members).predict([stops])
            else:
                fitted = line.fitted[members]
                across = np.linspace(fitted.min(), fitted.max(), len(stops))
                heights = line.in_units(fit_linear(fitted, line.target[members]).predict(across))
            series.append(Series("model", stops, heights, group=place))
    stops = stops_along(line, x.values, _STOPS)
    series.append(Series("overall", stops, line.predict([stops]) if own_input else stops, "Everyone together"))
    alt = f"{y.name} against {x.name}, with a line for each group in {groups.name}."
    return Plot(x, y, series, alt, logged_along(line), line.request.log_y)
