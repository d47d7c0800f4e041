"""An analysis as charts, for the page, the room and the memo."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from mlcore.analysis.base import Analysis, Predictions
from mlcore.analysis.regression import Regression
from mlcore.arrays import Floats, Ints
from mlcore.checks.pictures import Bars, Scatter, along, bounded, logged_along, stops_along
from mlcore.table import Column
from mlcore.words import PER_CENT, percent
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.report.axes import axis, short, with_tidy_logs

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification

MOST_DOTS = 1_500
_STOPS = 160


def _tips(analysis: Analysis, shown: Ints) -> list[str]:
    """Each dot's row number, name and values."""
    table, rows = analysis.table, analysis.cases.rows[shown]
    names = table.naming_columns[:1]
    used = [table.by_name[name] for name in (*analysis.request.x[:3], analysis.request.y)]
    cells = [[f"{short(each.name)}: {text[:40]}" for text in each.texts(rows)] for each in (*names, *used)]
    return [
        " · ".join([f"Row {row}", *rest]) for row, *rest in zip(table.row_numbers[rows].tolist(), *cells, strict=True)
    ]


def _dot_size(dots: int) -> dict[str, Any]:
    return {"size": 45, "opacity": 0.7} if dots < 400 else {"size": 20, "opacity": 0.45}


def _your_case(x: Floats, y: Floats) -> Layer:
    return chart.dots(x, y, label="Your case", colour=palette.YOURS, shape="diamond", size=220, opacity=1)


def _axes(analysis: Regression) -> tuple[Column, Axis, Axis]:
    x = along(analysis.line)
    return x, axis(x, logged=logged_along(analysis.line)), axis(analysis.cases.outcome, logged=analysis.request.log_y)


def main_chart(
    analysis: Analysis, *, new: Predictions | None = None, coverage: float | None = None, before: Analysis | None = None
) -> Chart:
    """The rows and the model. `new` marks one new case, `coverage` adds a range, and `before` an earlier line."""
    if not isinstance(analysis, Regression):
        return _votes_chart(cast("Classification", analysis), new)
    x, x_axis, y_axis = _axes(analysis)
    y, own_input = analysis.cases.outcome, x is analysis.cases.inputs[0]
    shown = bounded(x.values, y.values, MOST_DOTS)
    label = "Rows" if len(shown) == len(y.values) else f"{len(shown):,} of {len(y.values):,} rows, extremes included"
    first, tips = analysis.cases.inputs[0], _tips(analysis, shown)
    if first.kind == "category" and len(analysis.cases.inputs) == 1:  # each label is one stripe of dots
        layers = _by_group(x.values[shown], y.values[shown], first.values[shown], _commonest(first), tips)
    else:
        layers = [chart.dots(x.values[shown], y.values[shown], label=label, tip=tips, **_dot_size(len(shown)))]
    at = None
    if new is not None and new.answered(0):
        at = (new.inputs[0] if own_input else new.columns["prediction"])[:1]
    reach = np.append(x.values[shown], () if at is None else at)
    stops = stops_along(analysis.line, reach, _STOPS)
    if own_input:
        layers = _line_layers(analysis, np.union1d(stops, [x.values.min(), x.values.max()]), layers, coverage, before)
    else:
        ends = stops[[0, -1]]
        layers.append(chart.line(ends, ends, label="Where a perfect prediction would fall"))
    if new is not None and at is not None:
        low, high, value = (new.columns[name][:1] for name in ("low", "high", "prediction"))
        layers.append(chart.rules(at, low, at, high, colour=palette.YOURS, width=3))
        layers.append(_your_case(at, value))
    return with_tidy_logs(Chart(layers, x_axis, y_axis, f"{y.name} against {x.name}. {analysis.sentence}", 330))


def _line_layers(
    analysis: Regression, stops: Floats, dots: list[Layer], coverage: float | None, before: Analysis | None
) -> list[Layer]:
    line, reach = analysis.line, analysis.familiar.reaches[analysis.request.x[0]]
    with np.errstate(all="ignore"):
        heights, layers = line.predict([stops]), list(dots)
        if coverage:
            low, high = analysis.ranges.around(line.design.encode([stops]), coverage)
            layers.insert(0, chart.band(stops, low, high, label=f"{percent(coverage)} range"))
        if isinstance(before, Regression) and (before.request.x, before.request.y) == (
            analysis.request.x,
            analysis.request.y,
        ):
            earlier = before.line.predict([stops])
            earlier[(earlier <= 0) & analysis.request.log_y] = np.nan
            layers.append(chart.line(stops, earlier, label="Before", colour=palette.MUTED, dashed=True, width=2))
    guessed = reach.outside(stops) | reach.in_gap(stops)
    layers.append(chart.line(stops, np.where(guessed, np.nan, heights), label="The fitted line"))
    if guessed.any():
        joined = np.convolve(guessed, [1, 1, 1], "same") > 0
        layers.append(
            chart.line(stops, np.where(joined, heights, np.nan), label="No data here", colour=palette.MISS, dashed=True)
        )
    return layers


def _by_group(x: Floats, y: Floats, codes: Floats, labels: dict[int, str], tips: Sequence[str]) -> list[Layer]:
    """`labels` names up to five groups. The rest share one look."""
    members = {label: codes == code for code, label in labels.items()}
    members["Others "] = ~np.isin(codes, list(labels))
    looks = zip(members.items(), palette.GROUPS, palette.GROUP_SHAPES, strict=False)
    return [
        chart.dots(
            x[rows],
            y[rows],
            label=short(label),
            colour=colour,
            shape=shape,
            tip=np.array(tips)[rows],
            **_dot_size(len(x)),
        )
        for (label, rows), colour, shape in looks
        if rows.any()
    ]


def _commonest(column: Column) -> dict[int, str]:
    counts = np.bincount(column.values[column.known].astype(int))
    return {code: column.labels[code] for code in np.argsort(-counts, kind="stable")[:5].tolist() if counts[code]}


def group_chart(analysis: Regression, name: str) -> Chart:
    """Each group's rows, with a line of its own."""
    x, x_axis, y_axis = _axes(analysis)
    y, groups = analysis.cases.outcome, analysis.group_column(name)
    shown, labels = bounded(x.values, y.values, MOST_DOTS), _commonest(groups)
    if analysis.table.by_name[name].kind == "number" and len(labels) == 2:  # a bare 0 or 1 says nothing in a key
        labels = {code: f"{short(name)[:24]}: {label}" for code, label in labels.items()}
    layers = _by_group(x.values[shown], y.values[shown], groups.values[shown], labels, _tips(analysis, shown))
    colours = dict(zip(labels, palette.GROUPS, strict=False))
    for code, (stops, heights) in analysis.group_lines(groups, list(labels)).items():
        layers.append(
            chart.line(stops, np.where((heights <= 0) & analysis.request.log_y, np.nan, heights), colour=colours[code])
        )
    stops = stops_along(analysis.line, x.values, _STOPS)
    overall = analysis.line.predict([stops]) if x is analysis.cases.inputs[0] else stops
    layers.append(chart.line(stops, overall, label="Everyone together", colour=palette.INK, dashed=True, width=2))
    alt = f"{y.name} against {x.name}, with a line for each group in {name}."
    return with_tidy_logs(Chart(layers, x_axis, y_axis, alt, 330))


def _votes_chart(analysis: "Classification", new: Predictions | None) -> Chart:
    amounts = [column for column in analysis.cases.inputs if column.kind != "category"]
    if len(amounts) < 2:
        voters = np.arange(1, len(analysis.tuning.accuracy) + 1)
        guess = np.full(len(voters), 100 * analysis.majority_accuracy)
        layers = [
            chart.dots(voters, 100 * analysis.tuning.accuracy, label="Nearest neighbours", colour=palette.MODEL),
            chart.line(voters, guess, label="Always the commonest answer", colour=palette.MUTED, dashed=True),
        ]
        y_axis = Axis("Right on unseen rows", PER_CENT, (0, 100))
        return Chart(layers, Axis("Neighbours that vote", whole=True), y_axis, analysis.sentence, 330)
    x, y = amounts[:2]
    shown, outcome = bounded(x.values, y.values, MOST_DOTS), analysis.cases.outcome
    layers = _by_group(
        x.values[shown], y.values[shown], outcome.values[shown], _commonest(outcome), _tips(analysis, shown)
    )
    wrong = shown[analysis.row_errors[shown] > 0]
    rings = chart.dots(x.values[wrong], y.values[wrong], label="Got wrong", colour=palette.MISS, shape="ring", size=130)
    if new is not None and new.answered(0):
        layers.append(_your_case(*(new.inputs[analysis.request.x.index(each.name)][:1] for each in (x, y))))
    return Chart([rings, *layers], axis(x), axis(y), analysis.sentence, 330)


def picture_chart(picture: Scatter | Bars, alt: str) -> Chart:
    """A warning's small picture."""
    if isinstance(picture, Bars):
        names, heights = np.array(list(picture.values)), np.array(list(picture.values.values()), dtype=float)
        marked = np.isin(names, picture.marked)
        layers = [
            chart.bars(heights[rows], names[rows], colour=colour)
            for rows, colour in ((marked, palette.MISS), (~marked, palette.MUTED))
        ]
        x_axis = Axis(short(picture.title), picture.unit, zero=True)
        return Chart(layers, x_axis, Axis(kind="name", domain=names.tolist()), alt, 80 + 26 * len(names))
    x, y, marked = picture.x.values, picture.y.values, picture.marked
    layers = [chart.dots(x[~marked], y[~marked], size=18, opacity=0.55)]
    if marked.any():
        layers.append(
            chart.dots(x[marked], y[marked], label=picture.marked_label, colour=palette.MISS, shape="cross", size=50)
        )
    for place, (label, (stops, heights)) in enumerate(picture.lines.items()):
        heights = np.where((heights <= 0) & picture.log_y, np.nan, heights)
        drawn = chart.line(stops, heights, colour=(palette.MODEL, palette.UNSEEN)[place], dashed=place > 0, width=2.5)
        layers.append(replace(drawn, label=label * (len(picture.lines) > 1)))
    if not picture.lines:
        layers.append(chart.rules(y=[0], colour=palette.MODEL, width=2.5))
    axes = axis(picture.x, logged=picture.log_x), axis(picture.y, logged=picture.log_y)
    return with_tidy_logs(Chart(layers, *axes, alt, 200))
