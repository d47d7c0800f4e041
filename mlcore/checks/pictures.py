"""The numbers behind each warning's small picture. Whoever shows a warning draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.models.line import Line
from mlcore.models.model import Scored
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import PER_CENT, Unit, number, quoted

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
    most: int = _BARS

    def __post_init__(self) -> None:
        shown = {*sorted(self.values, key=lambda name: name not in self.marked)[: self.most]}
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


def outcome_name(scored: Scored) -> str:
    """What is higher or lower, in a sentence."""
    outcome = scored.cases.outcome
    if outcome.kind != "category":
        return quoted(outcome.name)
    return f"the chance of {quoted(outcome.labels[1])} in {quoted(outcome.name)}"


def _has_one_amount(scored: Scored) -> bool:
    return len(scored.cases.inputs) == 1 and scored.cases.inputs[0].kind != "category"


def along(scored: Scored) -> Column:
    """What to draw a line against: its only input, or else its predictions."""
    if _has_one_amount(scored):
        return scored.cases.inputs[0]
    return Column(f"Predicted {scored.request.y}", "number", scored.predicted, scored.cases.outcome.unit)


def logged_along(scored: Scored) -> bool:
    return scored.cases.is_logged(scored.cases.inputs[0]) if _has_one_amount(scored) else scored.request.log_y


def stops_along(scored: Scored, values: Floats, how_many: int) -> Floats:
    """Places from the lowest of `values` to the highest, evenly spaced as the line is drawn."""
    return (np.geomspace if logged_along(scored) else np.linspace)(values.min(), values.max(), how_many)


def as_shown(scored: Scored, sizes: Floats) -> Floats:
    """Differences on the fitted scale, in the outcome's units or, for logarithms and chances, as percentages."""
    if scored.request.log_y:
        return 100 * np.expm1(np.minimum(sizes, 50))
    return 100 * sizes if scored.cases.outcome.kind == "category" else sizes


def _shown_in(scored: Scored) -> Unit:
    return PER_CENT if scored.request.log_y or scored.cases.outcome.kind == "category" else scored.cases.outcome.unit


def residuals(scored: Scored) -> Column:
    return Column("Miss", "number", as_shown(scored, scored.residuals), _shown_in(scored))


def residuals_along(scored: Scored, column: Column) -> tuple[Column, Column]:
    """What to draw. One yes or no says little, so the residuals of chances are averaged over neighbouring rows."""
    misses = residuals(scored)
    if scored.cases.outcome.kind != "category":
        return column, misses
    order = np.flatnonzero(column.known)[np.argsort(column.values[column.known], kind="stable")]
    bands = np.array_split(order, int(np.clip(len(order) // 25, 1, 30)))
    x, y = (np.array([each.values[band].mean() for band in bands]) for each in (column, misses))
    return replace(column, values=x, cells=None), replace(misses, name="Average miss", values=y)


def changes(scored: Scored, title: str, sizes: Mapping[str, float], marked: str) -> Bars:
    heights = as_shown(scored, np.array(list(sizes.values())))
    return Bars(title, dict(zip(sizes, heights, strict=True)), [marked], _shown_in(scored))


def around(
    scored: Scored, marked: Mask | None = None, label: str = "", better: Mapping[str, Line] | None = None
) -> Scatter:
    """The cases with the predictions through them and, for one input, any better lines."""
    x = along(scored)
    stops = stops_along(scored, x.values, 60)
    if not _has_one_amount(scored):
        lines = {"The model": (stops, stops)}
    else:
        lines = {name: _curve(each, stops) for name, each in {"The line": scored, **(better or {})}.items()}
    picture = scatter(x, scored.cases.outcome, marked, label)
    return replace(picture, lines=lines, log_x=logged_along(scored), log_y=scored.request.log_y)


def _curve(scored: Scored, stops: Floats) -> tuple[Floats, Floats]:
    if isinstance(scored, Line):
        return stops, scored.predict([stops])
    x = scored.cases.inputs[0].values
    order = np.argsort(x)
    return stops, np.interp(stops, x[order], scored.predicted[order])
