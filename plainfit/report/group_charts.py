"""The pictures that set groups side by side, as charts."""

from dataclasses import replace

import numpy as np

from mlcore.analysis.group_plots import Calibration, GroupPlot, Intervals, Mistakes
from mlcore.checks.group_rates import share
from mlcore.words import PER_CENT, number
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.rates import Crowd, crowds, say_shares, shares_by_score
from plainfit.report.axes import axis, short

_ROW = 50  # pixels
_LONGEST_NAME = 22  # that fits over a crowd on a phone


def group_chart(picture: GroupPlot) -> Chart:
    if isinstance(picture, Intervals):
        return _intervals(picture)
    return _mistakes(picture) if isinstance(picture, Mistakes) else _calibration(picture)


def _cut(name: str, longest: int) -> str:
    """From the middle, since crossed groups often differ only at the end."""
    name = " ".join(name.split())
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"


def _intervals(picture: Intervals) -> Chart:
    """Each row's words stand over its margin, which leaves a phone's whole width for the margins."""
    rows = picture.rows
    middle, low, high = np.array([(row.margin.estimate, row.margin.low, row.margin.high) for row in rows]).T
    y, main = -np.arange(len(rows), dtype=float), np.array([row.main for row in rows])
    ends = np.concatenate([low, high, [0], picture.yardstick[:1] if picture.yardstick else []])
    room = 0.04 * np.ptp(ends) or 1
    left, right = ends.min() - room, ends.max() + room
    layers: list[Layer] = []
    if picture.yardstick:
        layers.append(chart.rules([picture.yardstick[0]], label=picture.yardstick[1], dashed=True, width=2))
    for which, colour in ((~main, palette.DATA), (main, palette.MODEL)):
        key = "95% margin" if which.any() and (which is main or not main.any()) else ""
        layers += [
            chart.rules(low[which], y[which], high[which], label=key, colour=colour, width=5, opacity=0.55),
            chart.dots(
                middle[which],
                y[which],
                colour=colour,
                size=150,
                opacity=1,
                shape="diamond" if which is main else "circle",
            ),
        ]
    words = [f"{_cut(row.name, 30)}: {row.figure}" for row in rows]
    line = picture.yardstick[0] if picture.yardstick else left
    start = line if line - left < (right - left) / 4 else left  # clear of the yardstick, where there is room
    layers.append(chart.labels([start] * len(rows), y, words, align="left", dx=5, dy=-17))
    alt = " ".join(
        f"{row.name}: {row.figure}, from {picture.unit(row.margin.low)} to {picture.unit(row.margin.high)}."
        for row in rows
    )
    unit = number if picture.unit.suffix == " points" else picture.unit
    title = _cut(picture.title, 44) + ", in points" * (unit != picture.unit)
    x_axis, y_axis = Axis(title, unit, (left, right)), Axis(kind="hidden", domain=(0.6 - len(rows), 0.65))
    return Chart(layers, x_axis, y_axis, f"{picture.title}. {alt}", 80 + _ROW * len(rows))


def _mistakes(picture: Mistakes) -> Chart:
    rows = {
        kind: [
            Crowd(
                _cut(name, _LONGEST_NAME),
                f"{share(rate)}: {rate.cases:,} of {rate.total:,}" if rate.total else "nobody",
                rate,
            )
            for name, rate in rates.items()
        ]
        for kind, rates in picture.rates.items()
    }
    return crowds(rows, wrong="Its mistakes", right="Judged rightly")


def _calibration(picture: Calibration) -> Chart:
    scores = np.array(sorted({score for rates in picture.rates.values() for score in rates}))
    span, groups = np.ptp(scores) or 1, len(picture.rates)
    below = scores[scores < picture.cutoff]
    # A score at the cut-off is flagged, so the line goes just before it.
    border = (below[-1] + picture.cutoff) / 2 if picture.cutoff in scores and len(below) else picture.cutoff
    layers = [chart.rules([border], label="Flagged from here", colour=palette.INK, dashed=True)]
    highest = max(rate.interval[1] for rates in picture.rates.values() for rate in rates.values())
    if picture.promised:
        ends, highest = scores[[0, -1]], max(highest, scores[-1] / picture.promised)
        layers.append(
            chart.line(
                ends, 100 * ends / picture.promised, label="Chances that come true", colour=palette.MUTED, width=2
            )
        )
    alt = f"The share with {picture.title} at each score, lowest first."
    for place, (name, rates) in enumerate(picture.rates.items()):
        x = np.array(list(rates)) + 0.02 * span * (place - (groups - 1) / 2)
        layers += shares_by_score(short(name), x, list(rates.values()), place, event=f"with {short(picture.title)}")
        alt += f" {say_shares(name, list(rates.values()))}"
    x_axis = replace(axis(picture.score), domain=(scores[0] - 0.07 * span, scores[-1] + 0.07 * span))
    if picture.score.kind == "category":  # its labels are words, which stand where the ticks would
        names = [_cut(picture.score.say(round(score)), 12) for score in scores]
        layers.append(chart.labels(scores, np.zeros(len(scores)), names, dy=14))
        x_axis = replace(x_axis, kind="hidden")
    top = min(102, 108 * highest)
    return Chart(
        layers,
        x_axis,
        Axis(short(picture.title), PER_CENT, (-0.02 * top - 10 * (x_axis.kind == "hidden"), top)),
        alt,
        330,
    )
