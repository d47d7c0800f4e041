"""Watch it learn: the line, the cost landscape and the cost over time, moving together."""

from dataclasses import replace
from functools import lru_cache
from html import escape

import numpy as np
import streamlit as st

from mlcore.teaching.fees.costs import Squared
from mlcore.teaching.fees.landscape import contours
from mlcore.teaching.fees.training import Ending
from mlcore.words import count
from plainfit.kit import chart, palette, style
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.playback import Player, moving, trail
from plainfit.lessons.fees import pictures, results
from plainfit.lessons.fees.controls import PASSES
from plainfit.lessons.fees.results import Schedule

_HEIGHT = 266
_PASS_TICKS = (0, 1, 10, 100, 1000)


def player(schedule: Schedule) -> Player:
    run = results.run(schedule)

    def name(step: int) -> str:
        passes, within = divmod(step - 1, run.steps_a_pass)
        if step == 0:
            return f"Pass 0 of {schedule.passes}"
        if schedule.optimiser == "single" and passes < 3:
            return f"Pass {passes + 1}, example {within + 1}"
        return f"Pass {passes + 1} of {schedule.passes}"

    # On a projector the room guesses first, so the trainer presses Play.
    return Player([*map(name, run.steps)], seconds=min(10, 0.6 * len(run.steps)), replay=not style.projecting())


@lru_cache(maxsize=32)
def readings(schedule: Schedule) -> tuple[list[str], list[str]]:
    """The equation and the cost at every frame."""
    subject, run = schedule.recipe.subject, results.run(schedule)
    return [subject.equation(row) for row in run.parameters], [*map(subject.cost, run.costs())]


def readout(player: Player, schedule: Schedule) -> None:
    exact = schedule.recipe.subject.equation(results.run(schedule).least_squares).partition("= ")[2]
    equations, costs = readings(schedule)
    parts = (
        player.words(equations, "b"),
        f"<span>Least squares: {escape(exact)}</span>",
        player.words([f"How wrong (cost): {cost}" for cost in costs], "strong"),
    )
    st.html(f'<div class="fees-readout">{"".join(parts)}</div>')


@lru_cache(maxsize=32)
def fit_chart(schedule: Schedule) -> Chart:
    subject, run = schedule.recipe.subject, results.run(schedule)
    x_axis, y_axis = subject.axes()
    x, y, along = run.examples.x, run.examples.y, pictures.sweep(x_axis, run.shape.curve.degree)
    exact = run.guesses(along, run.least_squares)
    layers = [
        moving(chart.rules(x, y, y2=run.guesses(x), label="Misses", colour=palette.MISS, width=1.2, opacity=0.6)),
        pictures.seen(subject, run.examples),
        moving(chart.line(along, run.guesses(along), label="Model", width=4)),
        chart.line(along, exact, label="Least squares", colour=palette.INK, dashed=True, width=1.5),
    ]
    alt = f"{subject.cases(len(x))} as dots, and the model's line with its misses, which moves as training plays."
    return Chart(layers, x_axis, y_axis, alt, _HEIGHT)


@lru_cache(maxsize=32)
def landscape_chart(schedule: Schedule) -> Chart:
    subject, run = schedule.recipe.subject, results.run(schedule)
    scale = subject.slope_scale
    rings = contours(run.examples, run.cost, run.best[:2], run.misses(run.best))
    outline = {"type": "line", "interpolate": "linear-closed", "order": False, "strokeWidth": 0.7}
    shading = {"stroke": palette.MUTED, "strokeOpacity": 0.6, "fill": palette.MUTED, "fillOpacity": 0.07}
    ring = np.repeat(np.arange(len(rings)), rings.shape[1])
    ground = Layer(
        outline | shading,
        {"x": rings[..., 0].ravel() * scale, "y": rings[..., 1].ravel(), "ring": ring},
        extra={"encoding": {"detail": {"field": "ring", "type": "nominal"}}},
    )
    m, b = run.parameters[:, 0] * scale, run.parameters[:, 1]
    lowest = chart.dots(run.best[:1] * scale, run.best[1:2], colour=palette.INK, shape="cross", size=110, opacity=1)
    layers = [
        ground,
        replace(lowest, label="Lowest cost"),
        trail(chart.line(m, b, width=1.5)),
        trail(chart.dots(m, b, colour=palette.MODEL, size=16, opacity=1)),
        moving(chart.dots(m[:, None], b[:, None], label="This line", colour=palette.MODEL, size=150, opacity=0.9)),
    ]
    slopes, heights = (_around(slider.low, slider.high) for slider in (subject.start_m, subject.start_b))
    alt = "A contour map of the cost of every slope and height, with the model's path towards the lowest point."
    return Chart(
        layers, Axis("Slope, m", subject.slope_unit, slopes), Axis("Height, b", subject.unit, heights), alt, _HEIGHT
    )


def _around(low: float, high: float) -> tuple[float, float]:
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


@lru_cache(maxsize=32)
def cost_chart(schedule: Schedule) -> Chart:
    subject, run = schedule.recipe.subject, results.run(schedule)
    passes, costs = run.passes, run.costs()
    now = chart.dots(passes[:, None], costs[:, None], label="Cost", colour=palette.MISS, size=110, opacity=1)
    layers = [
        trail(_over_passes(chart.line(passes, costs, colour=palette.MISS), passes[-1])),
        moving(_over_passes(now, passes[-1])),
        chart.rules(y=[run.costs(run.best)], label="Lowest", colour=palette.INK, dashed=True),
    ]
    top = max(1.08 * costs.max(), subject.corner[1] / 10)
    alt = f"The cost after each pass. It goes from {subject.cost(costs[0])} to {subject.cost(costs[-1])}."
    return Chart(layers, Axis(), Axis("", subject.unit, (0, top)), alt, _HEIGHT)


def _over_passes(layer: Layer, last: float) -> Layer:
    """Nearly everything happens in the first few passes, so they get most of the width."""
    scale = {"type": "symlog", "domain": [-0.3, 1.25 * max(float(last), 1)], "nice": False}
    axis = {"title": "Passes", "values": _PASS_TICKS, "format": "d", "aria": False}
    return replace(
        layer, extra={"encoding": {"x": {"field": "x", "type": "quantitative", "scale": scale, "axis": axis}}}
    )


def verdict(schedule: Schedule) -> tuple[str, str]:
    """How the run ends, and why."""
    subject, run = schedule.recipe.subject, results.run(schedule)
    costs, after = readings(schedule)[1], f"After {count(schedule.passes, 'pass', 'passes')}"
    change = f"The cost goes from {costs[0]} to {costs[-1]}."
    if run.ending is Ending.OVERSHOOTING:
        return "The steps are too big, so it overshoots.", f"{change} Lower the learning rate."
    if run.ending not in (Ending.EXACT, Ending.CLOSE):
        state = "is still bouncing about" if run.ending is Ending.BOUNCING else "has not arrived"
        return f"{after} it {state}.", f"{_shortfall(schedule)} {_advice(schedule)}"
    shape = "line" if run.shape.curve.degree == 1 else "curve"
    where = "exactly on" if run.ending is Ending.EXACT else "very near"
    if isinstance(run.cost, Squared):
        bumpy = " It overshoots on the way." * run.overshot
        return f"{after} it lands {where} the least-squares {shape}.", change + bumpy
    lead = f"{after} it lands {where} the best {shape} for this cost."
    if run.cost.under == 1:
        return lead, change
    ours, usual = run.covered(run.parameters[-1]), run.covered(run.least_squares)
    enough = f"It quotes enough for {ours} of the {subject.cases(len(run.examples))}; least squares, for {usual}."
    return lead, enough


def _shortfall(schedule: Schedule) -> str:
    subject, run = schedule.recipe.subject, results.run(schedule)
    now, lowest = subject.cost(run.costs()[-1]), subject.cost(float(run.costs(run.best)))
    return f"The cost is {now} and could be {'a little lower' if now == lowest else lowest}."


def _advice(schedule: Schedule) -> str:
    if results.run(schedule).ending is Ending.STUCK:
        return "Its steps have stopped helping. Try another optimiser or learning rate."
    return f"Try another learning rate{', or more passes' * (schedule.passes < PASSES.stops[-1])}."
