"""The lesson's pictures."""

from collections.abc import Mapping

import numpy as np

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.words import PER_CENT
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.pairs import Side, pairs
from plainfit.lessons.bias import compas, simulation
from plainfit.lessons.bias.compas import Group
from plainfit.lessons.bias.controls import RECORDS
from plainfit.lessons.bias.crowd import Crowd, crowds

_LOOKS = tuple(zip(palette.GROUPS, palette.GROUP_SHAPES, strict=True))
_MADE_UP = dict(zip(("Circles", "Triangles"), _LOOKS[:2], strict=True))
_REAL = _LOOKS[2:4]  # never the made-up groups' shapes, which stand for nobody
_TURNED_AWAY = "Able people turned away"


def applicants(result: Hiring) -> Chart:
    def row(*rates: Rate) -> list[Crowd]:
        return [
            Crowd(name, f"{round(100 * rate.share)} in 100", rate, shape)
            for (name, (_, shape)), rate in zip(_MADE_UP.items(), rates, strict=True)
        ]

    return crowds(
        {
            "Could do the job, but turned away": row(result.circles.miss_rate, result.triangles.miss_rate),
            "Could not do the job, but hired": row(result.circles.false_alarm_rate, result.triangles.false_alarm_rate),
        },
        wrong="The model's mistakes",
        right="Decided rightly",
    )


def gaps(past: World, options: Mapping[str, str], *, chosen: str | None = None) -> Chart:
    turned_away = zip(*(simulation.outcome(past, option).turned_away for option in options), strict=True)
    circles, triangles = (
        Side(name, values, *_MADE_UP[name]) for name, values in zip(_MADE_UP, turned_away, strict=True)
    )
    return pairs(list(options.values()), circles, triangles, title=_TURNED_AWAY, chosen=chosen, height=330)


def more_data(past: World, columns: str) -> Chart:
    sizes = RECORDS.stops
    rates = np.array([result.turned_away for result in simulation.at_every_size(past, columns)]).T
    fair = 100 * (1 - simulation.with_fair_records().accuracy)
    layers = [
        chart.band(sizes, *rates, colour=palette.MISS, label="The gap"),
        chart.rules([past.records], colour=palette.YOURS, width=2.5),
    ]
    for (name, (colour, shape)), values in zip(_MADE_UP.items(), rates, strict=True):
        layers += [
            chart.line(sizes, values, colour=colour),
            chart.dots(sizes, values, label=name, colour=colour, shape=shape, size=110, opacity=1),
        ]
    layers.append(chart.rules(y=[fair], label="Both, with plenty of fair records", dashed=True, width=2))
    alt = " ".join(
        f"With {size:,} records, {circles}% of able Circles and {triangles}% of able Triangles are turned away."
        for size, circles, triangles in zip(sizes, *rates, strict=True)
    )
    x = Axis("Past records it learned from", domain=(0.85 * sizes[0], 1.15 * sizes[-1]), kind="log", ticks=sizes[1::2])
    return Chart(layers, x, Axis(_TURNED_AWAY, PER_CENT, (-2, max(50, 10 * (rates.max() // 10) + 10))), alt, 330)


def defendants(first: Group, second: Group) -> Chart:
    def row(*rates: Rate) -> list[Crowd]:
        return [
            Crowd(group.name, f"{compas.precisely(rate)}: {rate.cases:,} of {rate.total:,}", rate)
            for group, rate in zip((first, second), rates, strict=True)
        ]

    one, other = first.outcomes, second.outcomes
    return crowds(
        {
            "Not re-arrested, yet rated higher risk (false alarms)": row(one.false_alarm_rate, other.false_alarm_rate),
            "Re-arrested, yet rated lower risk (misses)": row(one.miss_rate, other.miss_rate),
        },
        wrong="Rating and outcome disagree",
        right="They agree",
    )


def calibration(first: Group, second: Group) -> Chart:
    layers: list[Layer] = []
    alt = "The share re-arrested at each score, lowest first."
    for group, (colour, shape), side in zip((first, second), _REAL, (-0.1, 0.1), strict=True):
        counts = compas.counts(group.name)
        rates, x = counts.calibration(), counts.scores + side
        shares, (low, high) = [100 * rate.share for rate in rates], 100 * np.array([rate.interval for rate in rates]).T
        tips = [f"{group.name}: {rate.cases:,} of {rate.total:,} re-arrested" for rate in rates]
        layers += [
            chart.rules([group.threshold - 0.5 + side / 2], colour=colour, dashed=True, width=2),
            chart.rules(x, low, y2=high, colour=colour, width=2, opacity=0.6),
            chart.dots(x, shares, label=group.name, colour=colour, shape=shape, size=90, opacity=1, tip=tips),
        ]
        alt += f" {group.name}: {', '.join(f'{share:.0f}%' for share in shares)}."
    lower, higher = sorted((first.threshold - 0.5, second.threshold - 0.5))
    if higher < 8:
        layers.append(chart.labels([higher], [95], ["higher risk →"], align="left", dx=8))
    else:
        layers.append(chart.labels([lower], [95], ["← lower risk"], align="right", dx=-8))
    x_axis = Axis("COMPAS score", domain=(0.4, 10.6), ticks=range(1, 11))
    return Chart(layers, x_axis, Axis("Re-arrested within two years", PER_CENT, (-2, 102)), alt, 330)
