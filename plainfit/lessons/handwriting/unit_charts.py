"""Pictures of a perceptron. Each takes one attempt for every frame of a playback."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.handwriting.perceptron import CASES, Perceptron, step
from mlcore.words import fixed, number, plus
from plainfit.kit import chart
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.playback import moving
from plainfit.lessons.handwriting import pictures
from plainfit.lessons.handwriting.results import Attempt

CASE_NAMES = ("Nobody", "Ann only", "Ben only", "Both")
_EDGES = (-0.4, 1.4)
_PLACES = np.linspace(*_EDGES, 160)
_GRID = np.stack(np.meshgrid(_PLACES, _PLACES[::-1]), axis=-1)
_WHOLE = Axis(domain=(0, 1), kind="hidden")


def answers(attempts: Sequence[Attempt], colour: str, *, height: int) -> Chart:
    """The four cases at the corners of a square, shaded wherever the unit says yes."""
    wanted, (low, high) = attempts[-1].wanted, _EDGES
    shading = Layer(
        {"type": "image", "aspect": False, "color": colour},
        {"x": low, "x2": high, "y": low, "y2": high, "url": [[_shading(each, colour)] for each in attempts]},
        "It says yes",
        "shade",
        {"encoding": {"url": {"field": "url"}}},
    )
    verdicts = [["✓ right" if right else "✕ wrong" for right in each.correct] for each in attempts]
    x, y = CASES.T
    layers = [
        moving(shading, glide=False),
        chart.dots(x[wanted], y[wanted], label="Should be yes", size=320, opacity=1),
        chart.dots(x[~wanted], y[~wanted], label="Should be no", shape="ring", size=280, opacity=1),
        chart.labels(x, y, CASE_NAMES, dy=-22),
        moving(chart.labels(x, y, verdicts, dy=23, fontWeight=600)),
    ]
    alt = f"The four cases, and the region where the unit says yes. It ends with {attempts[-1].score} right."
    ann, ben = (Axis(f"{name} has signed (1) or not (0)", domain=_EDGES, whole=True) for name in ("Ann", "Ben"))
    return Chart(layers, ann, ben, alt, height)


@lru_cache(maxsize=160)
def _shading(attempt: Attempt, colour: str) -> str:
    return pictures.png(0.4 * attempt.unit.output(_GRID), colour)


def wiring(attempts: Sequence[Attempt], colour: str, *, height: int) -> Chart:
    """Inputs, any hidden units, the sum and the step, with every weight and bias term written on."""
    units = [attempt.unit for attempt in attempts]
    inputs = np.array([[0.08, 0.78], [0.08, 0.22]])
    hidden = np.array([[0.42, 0.78], [0.42, 0.22]])[: len(units[0].hidden)]
    total = np.array([0.7 if len(hidden) else 0.52, 0.5])
    wires = np.array(
        [(source, target) for target in hidden for source in inputs]
        + [(source, total) for source in (hidden if len(hidden) else inputs)]
    )
    nodes = np.vstack([hidden, total])
    word = "" if len(hidden) else "weight "
    weights = [[word + _short(weight) for each in _in_order(unit) for weight in each.weights] for unit in units]
    biases = [[f"bias {_short(each.bias)}" for each in _in_order(unit)] for unit in units]
    across, up = (0.68 * wires[:, 0] + 0.32 * wires[:, 1]).T
    beside = np.where(up > 0.5, 13, -13) / height
    starts, ends = _trimmed(wires)
    ramp = np.linspace(-6, 6, 61)
    layers = [
        chart.rules(starts[:, 0], starts[:, 1], ends[:, 0], ends[:, 1], colour=colour, width=2, opacity=0.6),
        chart.dots(*inputs.T, shape="ring", size=1700, opacity=1),
        chart.dots(*nodes.T, shape="ring", size=1700, colour=colour, opacity=1),
        chart.labels(inputs[:, 0], inputs[:, 1], ["Ann", "Ben"]),
        chart.labels(nodes[:, 0], nodes[:, 1], [*["unit"] * len(hidden), "add"]),
        moving(chart.labels(across + 0.02, up + beside, weights, fontWeight=700)),
        moving(chart.labels(nodes[:, 0], nodes[:, 1], biases, dy=33, fontWeight=700)),
        chart.rules([total[0] + 0.07], [0.5], [0.84], [0.5]),
        chart.line(0.92 + ramp / 90, 0.5 + (step(ramp, smooth=units[0].smooth) - 0.5) * 40 / height, colour=colour),
        chart.labels([0.92], [0.5], ["step"], dy=33),
    ]
    alt = f"Two inputs wired to a unit: {', '.join(weights[-1])}; {', '.join(biases[-1])}."
    return Chart(layers, _WHOLE, _WHOLE, alt, height)


def _in_order(unit: Perceptron) -> tuple[Perceptron, ...]:
    return *unit.hidden, unit


def _trimmed(wires: Floats) -> tuple[Floats, Floats]:
    """Wires (n, 2 ends, 2) cut short at both ends, to leave room for the rings."""
    run = wires[:, 1] - wires[:, 0]
    gap = 0.06 * run / run[:, :1]
    return wires[:, 0] + gap, wires[:, 1] - gap


def _short(value: float) -> str:
    return number(round(value, 2))


def workings(attempt: Attempt) -> list[tuple[str, str, str, str]]:
    """For each case: its name, the sum written out, what the step makes of it, and the answer."""
    unit, rows = attempt.unit, []
    for name, case, correct in zip(CASE_NAMES, CASES, attempt.correct, strict=True):
        ann, ben = map(_short, unit.weights * case)
        total = f"{ann} {plus(ben)} {plus(_short(unit.bias))} = {_short(float(unit.total(case)))}"
        output = float(unit.output(case))
        answer = f"{'Yes' if unit.says_yes(case) else 'No'} ({'right' if correct else 'wrong'})"
        rows.append((name, total, fixed(output, 2 if unit.smooth else 0), answer))
    return rows
