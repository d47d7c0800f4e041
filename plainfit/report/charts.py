"""A result's pictures as charts, for the page, the room, the memo and notebooks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mlcore.analysis.group_plots import GroupPlot
from mlcore.analysis.plots import Plot, Series
from mlcore.arrays import Ints
from mlcore.checks.pictures import Bars, Scatter
from mlcore.models.cases import Cases
from mlcore.table import Column
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.report.axes import axis, short, with_tidy_logs
from plainfit.report.group_charts import group_chart

_LOOKS: dict[str, Callable[..., Layer]] = {
    "rows": chart.dots,
    "wrong": partial(chart.dots, colour=palette.MISS, shape="ring", size=130),
    "scores": partial(chart.dots, colour=palette.MODEL),
    "case": partial(chart.dots, colour=palette.YOURS, shape="diamond", size=220, opacity=1),
    "levels": partial(chart.dots, colour=palette.MODEL, size=90, opacity=1),
    "bars": partial(chart.bars, colour=palette.MODEL),
    "falls": partial(chart.bars, colour=palette.MUTED),
    "model": chart.line,
    "beyond": partial(chart.line, colour=palette.MISS, dashed=True),
    "reference": partial(chart.line, colour=palette.MUTED, dashed=True, width=2),
    "overall": partial(chart.line, colour=palette.INK, dashed=True, width=2),
    "range": chart.band,
    "shares": partial(chart.dots, size=70, opacity=1),
    "share range": lambda x, low, high, label: chart.rules(x, low, x, high, colour=palette.MUTED, width=1.5),
    "case range": lambda x, low, high, label: chart.rules(x, low, x, high, label=label, colour=palette.YOURS, width=3),
}


def drawn(picture: Plot | Scatter | Bars | Chart | GroupPlot, cases: Cases, alt: str = "") -> Chart:
    """`cases` are those of the result that it belongs to. `alt` is for a warning's picture, which has no words."""
    if isinstance(picture, Chart):
        return picture
    if isinstance(picture, GroupPlot):
        return group_chart(picture)
    if not isinstance(picture, Plot):
        return picture_chart(picture, alt)
    dots = sum(len(each.x) for each in picture.series if each.role == "rows")
    layers = [_layer(each, cases, crowded=dots >= 400, logged=picture.log_y) for each in picture.series]
    x = replace(axis(picture.x, logged=picture.log_x), whole=picture.whole_x, domain=picture.x_domain)
    y = replace(axis(picture.y, logged=picture.log_y), domain=picture.y_domain)
    if picture.y.labels:
        layers, y = _in_rows(layers, picture.y)
        x = replace(x, zero=any(each.role in ("bars", "falls") for each in picture.series))
    return with_tidy_logs(Chart(layers, x, y, picture.alt, picture.height))


def _in_rows(layers: list[Layer], column: Column) -> tuple[list[Layer], Axis]:
    """From positions in the column's labels to a named row for each."""
    names = np.array(column.labels)
    rows = [np.asarray(each.data["y"]).astype(int) for each in layers]
    named = [replace(each, data={**each.data, "y": names[own]}) for each, own in zip(layers, rows, strict=True)]
    return named, Axis(kind="name", domain=names[np.unique(np.concatenate(rows))].tolist())


def _layer(series: Series, cases: Cases, *, crowded: bool, logged: bool) -> Layer:
    look: dict[str, object] = {"label": short(series.label)}
    if series.group is not None:
        look["colour"] = palette.GROUPS[series.group]
    if series.role == "rows":
        look |= {"size": 20, "opacity": 0.45} if crowded else {"size": 45, "opacity": 0.7}
        look["shape"] = palette.GROUP_SHAPES[series.group or 0]
    if series.cases is not None:
        look["tip"] = _tips(cases, series.cases)
    heights = (np.where((each <= 0) & logged, np.nan, each) for each in (series.y, series.y2) if each is not None)
    return _LOOKS[series.role](series.x, *heights, **look)


def _tips(cases: Cases, shown: Ints) -> list[str]:
    """Each dot's row number, name and values."""
    table, rows = cases.table, cases.rows[shown]
    used = [table.by_name[name] for name in (*cases.request.x[:3], cases.request.y)]
    cells = [
        [f"{short(each.name)}: {text[:40]}" for text in each.texts(rows)] for each in (*table.naming_columns[:1], *used)
    ]
    return [
        " · ".join([f"Row {row}", *rest]) for row, *rest in zip(table.row_numbers[rows].tolist(), *cells, strict=True)
    ]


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
