"""What several parts draw: a perceptron, grids of numbers as small pictures, and the wait for a network."""

import base64
import io
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape

import numpy as np
import streamlit as st
from PIL import Image, ImageColor

from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import drawing
from mlcore.teaching.handwriting.letters.pixels import SIDE
from mlcore.teaching.handwriting.perceptron import CASES, Perceptron, step
from mlcore.teaching.handwriting.trainer import Progress, Recipe
from mlcore.words import number
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.page import Page
from plainfit.kit.playback import moving
from plainfit.lessons.handwriting import results
from plainfit.lessons.handwriting.controls import PATTERN
from plainfit.lessons.handwriting.results import Attempt

CASE_NAMES = ("Nobody", "Ann only", "Ben only", "Both")
_EDGES = (-0.4, 1.4)
_PLACES = np.linspace(*_EDGES, 160)
_GRID = np.stack(np.meshgrid(_PLACES, _PLACES[::-1]), axis=-1)
_WHOLE = Axis(domain=(0, 1), kind="hidden")
_STRIPE_GAIN = 1.5  # stripes cover half the area, so they need more strength to look as heavy
_REDRAW_EVERY = 0.1  # seconds


def task(page: Page) -> None:
    text.say(f"The task: approve a payment when **{PATTERN.options[page.settings[PATTERN]].lower()}**.")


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
    return png(0.4 * attempt.unit.output(_GRID), colour)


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
    weights = [[word + short(weight) for each in _in_order(unit) for weight in each.weights] for unit in units]
    biases = [[f"bias {short(each.bias)}" for each in _in_order(unit)] for unit in units]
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


def short(value: float) -> str:
    return number(round(value, 2))


def png(strengths: Floats, colour: str) -> str:
    """An image address. 1 is solid `colour`, and 0 or less is clear, which suits both themes."""
    colours = np.broadcast_to(ImageColor.getrgb(colour), (*strengths.shape, 3))
    dots = np.dstack([colours, 255 * np.clip(strengths, 0, 1)]).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(dots).save(file, "png", compress_level=1)
    return _address("png", file.getvalue())


def _address(kind: str, image: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def image(grid: Floats, colour: str, alt: str) -> str:
    """The grid, with its largest number at full strength. Negative numbers lie over it in stripes."""
    strengths = grid / (np.abs(grid).max() or 1)
    markup = f'<img src="{png(strengths, colour)}" alt="{escape(alt)}">'
    if grid.min() < 0:
        markup += f'<img class="pf-against" src="{png(-_STRIPE_GAIN * strengths, palette.DATA)}" alt="">'
    return markup


def tiles(
    rows: Floats, names: Sequence[str], *, colour: str, alt: str, large: bool = False, traced: bool = False
) -> str:
    """Markup for rows of 400 numbers, each a 20 × 20 picture over its name. `traced` draws that letter on top."""
    figures = (
        f"<figure>{image(row.reshape(SIDE, SIDE), colour, '')}{_tracing(name) if traced else ''}"
        f"<figcaption>{escape(name)}</figcaption></figure>"
        for row, name in zip(rows, names, strict=True)
    )
    return f'<div class="pf-tiles{" pf-large" * large}" role="img" aria-label="{escape(alt)}">{"".join(figures)}</div>'


def _tracing(letter: str) -> str:
    """The letter as a mask, because `st.html` removes SVG and an image could not take the theme's text colour."""
    path = "".join("M" + " ".join(f"{x:.3f},{y:.3f}" for x, y in stroke) for stroke in drawing.sample(letter))
    pen = 'fill="none" stroke="#000" stroke-width=".02" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="{path}" {pen}/></svg>'
    return f'<i style="mask-image:url({_address("svg+xml", svg.encode())})"></i>'


def wait_for(recipe: Recipe, *, each_pass: Callable[[Progress], object] | None = None) -> Progress:
    """The finished run, with a progress bar here until then. Moving a control interrupts the wait."""
    bar, drawn_at, scores = st.empty(), 0.0, 1  # the first score is from before any pass

    def watch(so_far: Progress) -> None:
        nonlocal drawn_at, scores
        if time.monotonic() - drawn_at < _REDRAW_EVERY:
            return
        drawn_at = time.monotonic()
        bar.progress(*_stage(recipe, so_far))
        if each_pass and len(so_far.seen) > scores:
            scores = len(so_far.seen)
            each_pass(so_far)

    run = results.trained(recipe, watch)
    bar.empty()
    return run


def _stage(recipe: Recipe, so_far: Progress) -> tuple[float, str]:
    """The share of the work done, counting the writing of the examples as one more pass, and its description."""
    done = (min(so_far.written, recipe.examples) + so_far.shown) / (recipe.examples * (recipe.passes + 1))
    if not so_far.shown:
        return done, "Writing the training letters"
    return done, f"Training: pass {min(len(so_far.seen), recipe.passes)} of {recipe.passes}"


def warn_if_failed(run: Progress, recipe: Recipe) -> bool:
    if run.blew_up:
        text.warning("Training blew up and was stopped.", "The weights grew out of control. Lower the learning rate.")
    elif run.failed:
        text.warning("This network has learned next to nothing.", results.hindrances(recipe))
    return run.failed
