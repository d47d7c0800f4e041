"""Pictures and layers that several parts share."""

from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from plainfit.kit import chart, palette, style
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving
from plainfit.lessons.fees import results
from plainfit.lessons.fees.controls import Subject
from plainfit.lessons.fees.results import Schedule

HEIGHT = 266


def sweep(axis: Axis, degree: int) -> Floats:
    """Enough places along the axis to draw a model of this degree."""
    left, right = axis.domain or (0, 1)
    return np.linspace(left, right, 2 if degree <= 1 else 40 + 10 * degree)


def seen(subject: Subject, examples: Examples, label: str = "") -> Layer:
    label = label or subject.cases(len(examples))
    size = 90 if len(examples) <= 20 else 45
    return chart.dots(examples.x, examples.y, label=label, size=size, opacity=0.9, tip=subject.tips(examples))


def unseen(subject: Subject, examples: Examples, label: str, shape: str = "diamond") -> Layer:
    tips = subject.tips(examples)
    return chart.dots(examples.x, examples.y, label=label, colour=palette.UNSEEN, shape=shape, opacity=0.6, tip=tips)


def player(page: Page, schedule: Schedule) -> Player:
    run = results.run(schedule)

    def name(step: int) -> str:
        passes, within = divmod(step - 1, run.steps_a_pass)
        if step == 0:
            return f"Pass 0 of {schedule.passes}"
        if schedule.optimiser == "single" and passes < 3:
            return f"Pass {passes + 1}, example {within + 1}"
        return f"Pass {passes + 1} of {schedule.passes}"

    # On a projector the room guesses first, so the trainer presses Play.
    return Player(page, [*map(name, run.steps)], seconds=min(10, 0.6 * len(run.steps)), replay=not style.projecting())


@lru_cache(maxsize=32)
def fit_chart(schedule: Schedule) -> Chart:
    subject, run = schedule.recipe.subject, results.run(schedule)
    x_axis, y_axis = subject.axes()
    x, y, along = run.examples.x, run.examples.y, sweep(x_axis, run.curve.degree)
    exact = run.predictions(along, run.least_squares)
    layers = [
        moving(chart.rules(x, y, y2=run.predictions(x), label="Misses", colour=palette.MISS, width=1.2, opacity=0.6)),
        seen(subject, run.examples),
        moving(chart.line(along, run.predictions(along), label="Model", width=4)),
        chart.line(along, exact, label="Least squares", colour=palette.INK, dashed=True, width=1.5),
    ]
    alt = f"{subject.cases(len(x))} as dots, and the model's line with its misses, which moves as training plays."
    return Chart(layers, x_axis, y_axis, alt, HEIGHT)
