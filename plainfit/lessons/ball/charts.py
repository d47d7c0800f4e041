"""The lesson's pictures."""

import math
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.ball import bounce
from mlcore.teaching.descent import History
from mlcore.words import count
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.playback import moving, trail
from plainfit.lessons.ball.controls import TOWER
from plainfit.lessons.ball.results import CM_A_METRE, Contest, Experiment, Tower, length, metres, rule, total

_FLIGHT = 5  # frames for a fall, and again for a rise
_FRAMES_A_DROP = 2 * _FLIGHT + 1


def axes(top: float) -> tuple[Axis, Axis]:
    return Axis("Height of the drop (cm)", domain=(0, 1.04 * top)), Axis("Bounce (cm)", domain=(0, top))


def _dots(trial: Experiment) -> Layer:
    drops = trial.drops
    tips = [f"Dropped from {length(x)}, bounced {length(y)}" for x, y in zip(drops.heights, drops.actual, strict=True)]
    return chart.dots(drops.heights, drops.actual, label=trial.source, size=100, opacity=1, tip=tips)


def _line(slope: float, end: float, label: str, colour: str = palette.MODEL) -> Layer:
    return chart.line([0, end], [0, slope * end], label=label, colour=colour, dashed=colour == palette.YOURS)


def drop_names(trial: Experiment) -> list[str]:
    drops = len(trial.drops.actual)
    return [f"Drop {place} of {drops}" for place in range(1, drops + 1) for _ in range(_FRAMES_A_DROP)]


def dropping(trial: Experiment) -> Chart:
    """The ball falls, rises, and leaves a dot at the top of each bounce."""
    heights = trial.drops.heights
    firsts = np.arange(len(heights)) * _FRAMES_A_DROP
    across, up = np.repeat(heights, _FRAMES_A_DROP)[:, None], bounce.flights(trial.drops, _FLIGHT).reshape(-1, 1)
    release = chart.dots(heights, heights, label="Let go here", colour=palette.MUTED, shape="triangle-down", size=130)
    layers = [
        trail(chart.rules(heights, 0 * heights, y2=heights, dashed=True, opacity=0.5), firsts),
        trail(release, firsts),
        trail(replace(_dots(trial), label=f"{trial.source}: bounced to here"), firsts + _FRAMES_A_DROP - 1),
        moving(chart.dots(across, up, colour=palette.INK, shape="ring", size=330, opacity=1)),
    ]
    x, y = axes(trial.top)
    alt = f"{count(len(heights), 'drop')}, with a dot at the top of each bounce."
    return Chart(layers, x, replace(y, title="Height (cm)"), alt, height=300)


def _valley(trial: Experiment, layers: list[Layer], slopes: Floats, alt: str, height: int) -> Chart:
    """Squared misses against slope, wide enough for every one of `slopes`."""
    every = np.linspace(min(0, slopes.min()), max(1, slopes.max()), 61)
    totals = trial.drops.ss_residual(every[:, None])
    curve = chart.line(every, totals, label="Every possible line", colour=palette.MUTED, width=2)
    x, y = Axis("Slope", domain=(every[0], every[-1])), Axis("Squared misses", domain=(0, 1.04 * totals.max()))
    return Chart([curve, *layers], x, y, alt, height)


def _marker(slope: Floats, totals: Floats, label: str, colour: str, shape: str) -> Layer:
    layer = chart.dots(slope, totals, label=label, colour=colour, shape=shape, size=240, opacity=1)
    return replace(layer, mark={**layer.mark, "clip": False})


def your_place(trial: Experiment) -> Layer:
    return _marker(np.array([trial.yours]), np.array([trial.total(trial.yours)]), "Yours", palette.YOURS, "square")


def valley(trial: Experiment) -> Chart:
    alt = f"A U-shaped curve of squared misses against slope. Your line's come to {total(trial.total(trial.yours))}."
    return _valley(trial, [], np.array([trial.yours]), alt, 330)


def walking_down(trial: Experiment, walk: History) -> Chart:
    slopes = walk.parameters[:, 0]
    layers = [
        your_place(trial),
        trail(chart.line(slopes, walk.costs, width=1.5)),
        trail(chart.dots(slopes, walk.costs, colour=palette.MODEL, size=35)),
        moving(_marker(walk.parameters, walk.costs[:, None], "The machine", palette.MODEL, "circle")),
    ]
    alt = f"The machine steps down the curve, from squared misses of {total(walk.costs[0])} to {total(walk.costs[-1])}."
    return _valley(trial, layers, slopes, alt, 250)


def turning(trial: Experiment, walk: History) -> Chart:
    drops, ends = trial.drops, np.array([0, trial.top])
    layers = [
        moving(chart.rules(drops.heights, drops.actual, y2=drops.predict(walk.parameters), colour=palette.MISS)),
        moving(chart.line(ends, walk.parameters * ends, label="The machine's line")),
        _dots(trial),
    ]
    return Chart(layers, *axes(trial.top), f"The machine's line turns to bounce = {rule(walk.final[0])}.", 250)


def testing(trial: Experiment, contest: Contest | None) -> Chart:
    top = max(trial.top, 1.05 * contest.drops.heights.max()) if contest else trial.top
    old = chart.dots(trial.drops.heights, trial.drops.actual, label=trial.source, opacity=0.4)
    layers = [old, _line(trial.machine, top, "The machine's line"), _line(trial.yours, top, "Yours", palette.YOURS)]
    if contest:
        x, y = contest.drops.heights, contest.drops.actual
        layers.append(chart.dots(x, y, label="New drops", colour=palette.UNSEEN, shape="diamond", size=150, opacity=1))
    alt = f"Your line, {rule(trial.yours)}, and the machine's, {rule(trial.machine)}."
    return Chart(layers, *axes(top), alt, 340)


def from_the_tower(tower: Tower, *, dropped: bool) -> Chart:
    end, seen = 1.04 * TOWER.high, bounce.HIGHEST / CM_A_METRE
    top = 10 * math.ceil(max(tower.slope, tower.ball.energy_kept) * end / 10)
    layers = [
        chart.boxes([0], x2=[seen], colour=palette.DATA, opacity=0.45),
        chart.labels([seen], [top], ["← Every drop it has seen"], align="left", baseline="top", dx=5, dy=4),
        _line(tower.slope, end, "The machine's line"),
        chart.dots([tower.height], [tower.predicted], colour=palette.MODEL, size=180, opacity=1),
    ]
    alt = f"From {metres(tower.height)}, the line predicts a bounce of {metres(tower.predicted)}."
    if dropped:
        heights = np.linspace(0, end, 80)
        bounces = tower.ball.bounce(heights * CM_A_METRE, air=tower.air) / CM_A_METRE
        layers += [
            chart.line(heights, bounces, label="What the made-up ball does", colour=palette.INK, dashed=True, width=2),
            chart.rules([tower.height], [tower.actual], y2=[tower.predicted], colour=palette.MISS, width=3),
            chart.dots([tower.height], [tower.actual], colour=palette.UNSEEN, shape="diamond", size=220, opacity=1),
        ]
        alt += f" The ball bounces {metres(tower.actual)}."
    x, y = Axis("Height of the drop (m)", domain=(0, end)), Axis("Bounce (m)", domain=(0, top))
    return Chart(layers, x, y, alt, 340)
