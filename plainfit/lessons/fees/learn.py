"""Watch it learn: the line, the cost landscape and the cost over time, moving together."""

from dataclasses import replace
from functools import lru_cache
from html import escape

import numpy as np
import streamlit as st

from mlcore.teaching.fees.costs import Squared
from mlcore.teaching.fees.landscape import contours
from mlcore.teaching.fees.training import Convergence
from mlcore.words import count
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.controls import Changes
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving, trail
from plainfit.lessons.fees import controls, pictures, results
from plainfit.lessons.fees.controls import COST, DATA, DEGREE, EXAMPLES, OPTIMISER, PASSES, RATE, UNDER_QUOTE
from plainfit.lessons.fees.results import Schedule

ENDING = Ending(
    "A line’s cost has one valley, so any careful walk finds the bottom. Bigger models have many.",
    "Which mistakes was it trained to avoid, and are those the ones that hurt us?",
)

_PASS_TICKS = (0, 1, 10, 100, 1000)
_STEADY: Changes = {control: control.default for control in (RATE, PASSES, OPTIMISER, COST, DEGREE, EXAMPLES)}


def show(page: Page) -> None:
    schedule = Schedule.of(page.settings)
    page.sidebar(*controls.for_training(schedule.recipe.subject))
    player = pictures.player(page, schedule)
    _readout(player, schedule)
    player.row((8, 6, 5), pictures.fit_chart(schedule), _landscape_chart(schedule), _cost_chart(schedule))
    player.controls()
    page.takeaway(*_verdict(schedule))
    with page.detail():
        page.try_this(
            {
                "Take steps that are too big": _STEADY | {RATE: 1.2},
                "Make under-quoting hurt": _STEADY | {COST: "under", DATA: "matters"},
                "Learn Chapter 11 fees": _STEADY | {DATA: "chapter11"},
            }
        )
        text.say(
            "**The line** is the [[model]], and starts as a guess. Each red stroke is a [[miss|residual]]. "
            "The dashed line is [[least squares]], worked out by formula for comparison. The machine never sees it.",
            "**The map** has a spot for every possible line, and the inner rings have a lower [[cost]]. "
            "Learning is walking downhill in fog, and the [[learning rate]] is the length of the stride.",
            "**The cost** is plotted after each [[pass]]. Squared misses are averaged and then square-rooted, "
            "which puts them back in the data’s units. Absolute misses are simply averaged, so one freak case counts "
            f"for less. The third cost counts each under-quote {UNDER_QUOTE} times, so the line rises above most "
            "cases.",
        )
        text.small(schedule.recipe.subject.source)


def _readout(player: Player, schedule: Schedule) -> None:
    exact = schedule.recipe.subject.equation(results.run(schedule).least_squares).partition("= ")[2]
    equations, costs = results.readings(schedule)
    parts = (
        player.words(equations, "b"),
        f"<span>Least squares: {escape(exact)}</span>",
        player.words([f"How wrong (cost): {cost}" for cost in costs], "strong"),
    )
    st.html(f'<div class="fees-readout">{"".join(parts)}</div>')


@lru_cache(maxsize=32)
def _landscape_chart(schedule: Schedule) -> Chart:
    subject, run = schedule.recipe.subject, results.run(schedule)
    scale = subject.slope_scale
    rings = contours(run.examples, run.cost, run.best[:2], run.residuals(run.best))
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
        layers,
        Axis("Slope, m", subject.slope_unit, slopes),
        Axis("Height, b", subject.unit, heights),
        alt,
        pictures.HEIGHT,
    )


def _around(low: float, high: float) -> tuple[float, float]:
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


@lru_cache(maxsize=32)
def _cost_chart(schedule: Schedule) -> Chart:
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
    return Chart(layers, Axis(), Axis("", subject.unit, (0, top)), alt, pictures.HEIGHT)


def _over_passes(layer: Layer, last: float) -> Layer:
    """Nearly everything happens in the first few passes, so they get most of the width."""
    scale = {"type": "symlog", "domain": [-0.3, 1.25 * max(float(last), 1)], "nice": False}
    axis = {"title": "Passes", "values": _PASS_TICKS, "format": "d", "aria": False}
    return replace(
        layer, extra={"encoding": {"x": {"field": "x", "type": "quantitative", "scale": scale, "axis": axis}}}
    )


def _verdict(schedule: Schedule) -> tuple[str, str]:
    """How the run ends, and why."""
    subject, run = schedule.recipe.subject, results.run(schedule)
    costs, after = results.readings(schedule)[1], f"After {count(schedule.passes, 'pass', 'passes')}"
    change = f"The cost goes from {costs[0]} to {costs[-1]}."
    if run.convergence is Convergence.OVERSHOOTING:
        return "The steps are too big, so it overshoots.", f"{change} Lower the learning rate."
    if run.convergence not in (Convergence.EXACT, Convergence.CLOSE):
        state = "is still bouncing about" if run.convergence is Convergence.BOUNCING else "has not arrived"
        return f"{after} it {state}.", f"{_shortfall(schedule)} {_advice(schedule)}"
    shape = "line" if run.curve.degree == 1 else "curve"
    where = "exactly on" if run.convergence is Convergence.EXACT else "very near"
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
    if results.run(schedule).convergence is Convergence.STUCK:
        return "Its steps have stopped helping. Try another optimiser or learning rate."
    return f"Try another learning rate{', or more passes' * (schedule.passes < PASSES.stops[-1])}."
