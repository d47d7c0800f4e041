"""The machine steps downhill."""

import numpy as np

from mlcore.teaching.descent import History
from mlcore.teaching.weighted_sum import predict
from mlcore.words import count, fixed
from plainfit.kit import chart, palette
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading, moving, trail
from plainfit.lessons.ball import pictures, results
from plainfit.lessons.ball.controls import START, STRIDE
from plainfit.lessons.ball.results import Experiment, rule, total


def show(page: Page) -> None:
    page.sidebar(STRIDE, START)
    trial = pictures.choose_drops(page)
    walk = results.walk(trial, page.settings)
    player = Player(page, [f"Step {step} of {walk.steps}" for step in range(walk.steps + 1)], seconds=10, replay=True)
    with player.row((5, 5, 3), _turning(trial, walk), _walking_down(trial, walk)):
        player.figures(
            Reading("Slope", [fixed(slope) for (slope,) in walk.parameters], f"yours: {fixed(trial.yours)}", True),
            Reading("Squared misses", list(map(total, walk.costs)), f"yours: {total(trial.total(trial.yours))}"),
        )
        page.try_this({"Tiptoe": {STRIDE: "small"}, "Leap": {STRIDE: "large"}})
    player.controls()
    end = float(walk.final[0])
    where = "at the bottom" if trial.is_best(end) else f"still short of the bottom at {fixed(trial.best)}"
    page.takeaway(
        "Learning is stepping downhill, again and again.",
        f"After {count(walk.steps, 'step')} the machine's slope is {fixed(end)}, {where}.",
    )
    page.explain(
        "Press Play. The machine cannot see the curve. It can only feel which way is downhill where it stands, "
        "take a step, and feel again. This is [[gradient descent]], and the largest models learn in the same way.",
        "The slope it learns is a [[parameter]]. The size of its steps, which you chose, is a [[hyperparameter]].",
    )


def _turning(trial: Experiment, walk: History) -> Chart:
    drops, ends = trial.drops, np.array([0, trial.top])
    layers = [
        moving(chart.rules(drops.x, drops.y, y2=predict(drops, walk.parameters), colour=palette.MISS)),
        moving(chart.line(ends, walk.parameters * ends, label="The machine's line")),
        pictures.dots(trial),
    ]
    return Chart(layers, *pictures.axes(trial.top), f"The machine's line turns to bounce = {rule(walk.final[0])}.", 250)


def _walking_down(trial: Experiment, walk: History) -> Chart:
    slopes = walk.parameters[:, 0]
    layers = [
        pictures.your_place(trial),
        trail(chart.line(slopes, walk.costs, width=1.5)),
        trail(chart.dots(slopes, walk.costs, colour=palette.MODEL, size=35)),
        moving(pictures.marker(walk.parameters, walk.costs[:, None], "The machine", palette.MODEL, "circle")),
    ]
    alt = f"The machine steps down the curve, from squared misses of {total(walk.costs[0])} to {total(walk.costs[-1])}."
    return pictures.valley(trial, layers, slopes, alt, 250)
