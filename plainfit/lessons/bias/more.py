"""More data cures luck, not bias."""

from dataclasses import replace

import numpy as np

from mlcore.teaching.bias.hiring import World
from mlcore.words import PER_CENT, listing, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.bias import results
from plainfit.lessons.bias.controls import COLUMNS, DIALS, FAIR, RECORDS, SHUFFLE
from plainfit.lessons.bias.pictures import MADE_UP, TURNED_AWAY
from plainfit.lessons.bias.results import SLIGHT


def show(page: Page) -> None:
    page.sidebar(RECORDS, *DIALS, COLUMNS, SHUFFLE)
    past, columns = results.world(page.settings), page.settings[COLUMNS]
    result = results.outcome(past, columns)
    with vega.row((3, 2), _more_data(past, columns)):
        text.eyebrow(f"Made-up firm, {past.records:,} records")
        text.figures(
            Figure("The gap", results.gap(result), "able people turned away"),
            Figure("Right overall", percent(result.accuracy), "of decisions", "accuracy"),
        )
        most, another = RECORDS.stops[-1], (past.seed + 1) % (SHUFFLE.high + 1)
        page.try_this(
            {f"Use {most:,} records": {RECORDS: most}, "Fair records": FAIR, "Draw other records": {SHUFFLE: another}},
            here_only=True,
        )
    page.takeaway(*on_more_data(past, columns))
    page.explain(
        "A model goes wrong in two ways. One is luck: a small [[sample]] can mislead in any direction. Move "
        "Shuffle, and the left of the chart jumps about while the right hardly moves.",
        "The other is [[bias]]: every new record leans the same way as the old ones. So “trained on millions of "
        "cases” says nothing about whether a model is fair.",
    )


def _more_data(past: World, columns: str) -> Chart:
    sizes = RECORDS.stops
    rates = np.array([results.outcome(replace(past, records=size), columns).turned_away for size in sizes]).T
    # Given plenty of fair records, the other settings make almost no difference.
    fair = 100 * (1 - results.outcome(World(RECORDS.default), "all").accuracy)
    layers = [
        chart.band(sizes, *rates, colour=palette.MISS, label="The gap"),
        chart.rules([past.records], colour=palette.YOURS, width=2.5),
    ]
    for (name, (colour, shape)), values in zip(MADE_UP.items(), rates, strict=True):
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
    return Chart(layers, x, Axis(TURNED_AWAY, PER_CENT, (-2, max(50, 10 * (rates.max() // 10) + 10))), alt, 330)


def on_more_data(past: World, columns: str) -> tuple[str, str]:
    most = RECORDS.stops[-1]
    fewer = past.records if past.records < most else RECORDS.stops[1]
    before, after = (results.outcome(replace(past, records=records), columns) for records in (fewer, most))
    still = "still " * (before.gap == after.gap)
    lead = f"With {fewer:,} records the gap is {results.gap(before)}. With {most:,} it is {still}{results.gap(after)}."
    if not (faults := listing(results.faults(replace(past, records=most), after))):
        return lead, "These records are fair, so any gap is luck, which more data removes."
    if after.gap > SLIGHT:
        return lead, "More data cures luck, not bias."
    return lead, f"The records have {faults} all the same, though little of that shows in these decisions."
