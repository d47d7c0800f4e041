"""Axes for a user's columns, whose names and sizes are not known in advance."""

import math
from dataclasses import replace

import numpy as np

from mlcore.table import Column
from plainfit.kit.chart import Axis, Chart

_LONGEST_TITLE = 48
_MOST_TICKS = 6


def short(name: str) -> str:
    line = " ".join(name.split())
    return line if len(line) <= _LONGEST_TITLE else f"{line[: _LONGEST_TITLE - 1]}…"


def axis(column: Column, *, logged: bool = False) -> Axis:
    kind = "log" if logged else "date" if column.kind == "date" else "year" if column.holds_years else "number"
    return Axis(short(column.name), column.unit, kind=kind)


def with_tidy_logs(chart: Chart) -> Chart:
    """Left alone, a logarithmic axis runs out to whole powers of ten and has nine grid lines for each."""
    return replace(chart, x=_tidy(chart, chart.x, "x"), y=_tidy(chart, chart.y, "y"))


def _tidy(chart: Chart, scale: Axis, name: str) -> Axis:
    if scale.kind != "log":
        return scale
    drawn = np.concatenate([each.data[key] for each in chart.layers for key in (name, f"{name}2") if key in each.data])
    powers = np.log10(drawn[np.isfinite(drawn) & (drawn > 0)]).clip(-290, 290)
    margin = max(0.04 * np.ptp(powers), 1e-9) if np.ptp(powers) else 0.1
    low, high = (float(np.clip(end, -300, 300)) for end in (powers.min() - margin, powers.max() + margin))
    return replace(scale, domain=(10**low, 10**high), ticks=_log_ticks(low, high))


def _log_ticks(low: float, high: float) -> list[float]:
    """A few round numbers between two powers of ten. None if the span is so short that even steps serve."""
    for leads in ((1, 2, 5), (1, 3), (1,)):
        ticks = [
            float(f"{lead}e{power}")
            for power in range(math.floor(low), math.ceil(high))
            for lead in leads
            if low <= power + math.log10(lead) <= high
        ]
        if len(ticks) <= _MOST_TICKS:
            break
    return ticks[:: -(-len(ticks) // _MOST_TICKS)] if len(ticks) >= 3 else []
