"""The numbers behind each warning's small picture. Whoever shows a warning draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import PER_CENT, Unit, number

_DOTS = 300
_BARS = 8


@dataclass(frozen=True, eq=False)
class Scatter:
    x: Column
    y: Column
    marked: Mask
    marked_label: str = ""
    lines: Mapping[str, tuple[Floats, Floats]] = field(default_factory=dict)  # the line as it is, then any better one
    log_x: bool = False
    log_y: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    title: str
    values: Mapping[str, float]
    marked: Sequence[str] = ()
    unit: Unit = number

    def __post_init__(self) -> None:
        shown = {*sorted(self.values, key=lambda name: name not in self.marked)[:_BARS]}
        object.__setattr__(self, "values", {name: value for name, value in self.values.items() if name in shown})


def bounded(x: Floats, y: Floats, most: int) -> Ints:
    """At most about `most` positions: a fair sample, and the highest and lowest point in each strip of `x`."""
    if len(x) <= most:
        return np.arange(len(x))
    strips = most // 10
    strip = ((x - x.min()) * ((strips - 1) / (np.ptp(x) or 1))).astype(np.intp)
    extremes = [np.array([x.argmin(), x.argmax()])]
    for extreme, start in ((np.maximum, -np.inf), (np.minimum, np.inf)):
        best = np.full(strips, start)
        extreme.at(best, strip, y)
        rows = np.flatnonzero(y == best[strip])
        extremes.append(rows[np.unique(strip[rows], return_index=True)[1]])
    return np.unique(np.concatenate([evidence.spaced(len(x), most - 2 * strips - 2), *extremes]))


def scatter(x: Column, y: Column, marked: Mask | None = None, label: str = "") -> Scatter:
    marked = np.zeros(len(x.values), dtype=bool) if marked is None else marked
    known = np.flatnonzero(x.known & y.known)
    rows = np.union1d(known[bounded(x.values[known], y.values[known], _DOTS)], np.flatnonzero(marked & x.known)[:40])
    x, y = (replace(column, values=column.values[rows], cells=None) for column in (x, y))
    return Scatter(x, y, marked[rows], label)


def _has_one_amount(line: Line) -> bool:
    return len(line.cases.inputs) == 1 and line.cases.inputs[0].kind != "category"


def along(line: Line) -> Column:
    """What to draw a line against: its only input, or else its predictions."""
    if _has_one_amount(line):
        return line.cases.inputs[0]
    return Column(f"Predicted {line.request.y}", "number", line.in_units(line.fitted), line.cases.outcome.unit)


def logged_along(line: Line) -> bool:
    return line.cases.is_logged(line.cases.inputs[0]) if _has_one_amount(line) else line.request.log_y


def stops_along(line: Line, values: Floats, how_many: int) -> Floats:
    """Places from the lowest of `values` to the highest, evenly spaced as the line is drawn."""
    return (np.geomspace if logged_along(line) else np.linspace)(values.min(), values.max(), how_many)


def as_shown(line: Line, sizes: Floats) -> Floats:
    """Differences on the fitted scale, in the outcome's units or, when it is logged, as percentages."""
    return 100 * np.expm1(np.minimum(sizes, 50)) if line.request.log_y else sizes


def _shown_in(line: Line) -> Unit:
    return PER_CENT if line.request.log_y else line.cases.outcome.unit


def misses(line: Line) -> Column:
    return Column("Miss", "number", as_shown(line, line.residuals), _shown_in(line))


def changes(line: Line, title: str, sizes: Mapping[str, float], marked: str) -> Bars:
    heights = as_shown(line, np.array(list(sizes.values())))
    return Bars(title, dict(zip(sizes, heights, strict=True)), [marked], _shown_in(line))


def around(
    line: Line, marked: Mask | None = None, label: str = "", better: Mapping[str, Line] | None = None
) -> Scatter:
    """The cases with the line through them and, for one input, any better lines."""
    x, log_x = along(line), logged_along(line)
    stops = stops_along(line, x.values, 60)
    if x is line.cases.inputs[0]:
        lines = {name: (stops, each.predict([stops])) for name, each in {"The line": line, **(better or {})}.items()}
    else:
        lines = {"The model": (stops, stops)}
    picture = scatter(x, line.cases.outcome, marked, label)
    return replace(picture, lines=lines, log_x=log_x, log_y=line.request.log_y)
