"""Hot or cold: one example at a time, with the arithmetic written out."""

from collections.abc import Callable, Sequence

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.fees.by_hand import NUDGE, Line, Turn, solves
from mlcore.words import count, number, plus
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving
from plainfit.lessons.fees import pictures, results
from plainfit.lessons.fees.controls import SCHOOLBOOK, STEP

ENDING = Ending(
    "These examples lie exactly on a line. With real ones, even the best line has misses.",
    "What exactly was it told was warmer?",
)


def show(page: Page) -> None:
    page.sidebar(STEP, SCHOOLBOOK.start_m, SCHOOLBOOK.start_b)
    turns = results.turns(page.settings)
    names = [f"Pass {turn.pass_number}, x = {_n(turn.x)}, dial {turn.dial}" for turn in turns]
    player = Player(page, names, seconds=0.7 * len(turns))
    with player.row((6, 5), _picture(turns), gap="medium"):
        _arithmetic(player, turns)
    player.controls()
    page.takeaway(*_verdict(turns))
    with page.detail():
        page.try_this({"Take bigger steps": {STEP: 0.5}, "Take smaller steps": {STEP: 0.1}})
        text.say(
            "The machine has two dials, the [[slope]] m and the [[height|intercept]] b. It takes one example, nudges "
            "one dial each way to feel which is warmer, and takes a step that way. Then it does the same with the "
            "other dial, and moves on to the next example. Use the step buttons, and check the sums yourself.",
            "[[Gradient descent]] is the same game with calculus in place of the nudges, which saves time when there "
            "are billions of dials.",
        )
        text.small(SCHOOLBOOK.source)


def _n(value: float) -> str:
    return number(value, 6)


def _picture(turns: Sequence[Turn]) -> Chart:
    x_axis, y_axis = SCHOOLBOOK.axes()
    along = pictures.sweep(x_axis, 1)

    def heights(lines: list[Line]) -> Floats:
        return np.array([[line.predict(x) for x in along] for line in lines])

    x, y, guess = np.array([[[turn.x], [turn.y], [turn.line.predict(turn.x)]] for turn in turns]).swapaxes(0, 1)
    misses = [[f"miss {_n(turn.absolute_error(turn.line))}"] for turn in turns]
    up, down = heights([turn.up for turn in turns]), heights([turn.down for turn in turns])
    layers = [
        chart.band(along, down, up, label="Nudges"),
        chart.line(along, heights([turn.result for turn in turns]), label="After the step", dashed=True, width=1.5),
        chart.line(along, heights([turn.line for turn in turns]), label="Model now"),
        chart.rules(x, y, y2=guess, colour=palette.MISS, width=4),
        chart.dots(x, y, colour=palette.INK, shape="ring", size=380),
        chart.labels(x, np.minimum(y, guess), misses, colour=palette.MISS, dy=24, fontWeight=600),
    ]
    examples = results.sums().training
    still = chart.dots(examples.x, examples.y, label="Examples", size=110, opacity=1)
    alt = "Five examples on the line y = x + 1. The model's line moves a step after each try at one example."
    return Chart([*(moving(layer, glide=False) for layer in layers), still], x_axis, y_axis, alt, 320)


def _sum(line: Line, x: float) -> str:
    return f"{_n(line.m)} × {_n(x)} {plus(_n(line.b))} = {_n(line.predict(x))}"


def _nudged(turn: Turn, line: Line) -> str:
    miss, before = turn.absolute_error(line), turn.absolute_error(turn.line)
    feel = "warmer" if miss < before else "colder" if miss > before else "no change"
    return f"{_sum(line, turn.x)}, a miss of {_n(miss)}: {feel}"


def _step(turn: Turn) -> str:
    before, after = (_n(getattr(line, turn.dial)) for line in (turn.line, turn.result))
    if not turn.heading:
        return f"Neither is warmer, so {turn.dial} stays at {before}"
    return f"{turn.dial} = {before} {plus(_n(turn.heading * turn.step))} = {after}"


_ROWS: tuple[tuple[Callable[[Turn], str], Callable[[Turn], str]], ...] = (
    (lambda turn: f"Guess y when x is {_n(turn.x)}", lambda turn: f"m × x + b = {_sum(turn.line, turn.x)}"),
    (
        lambda _: "Check the answer",
        lambda turn: f"y is {_n(turn.y)}, so the miss is {_n(turn.absolute_error(turn.line))}",
    ),
    (lambda turn: f"Nudge {turn.dial} up by {NUDGE}", lambda turn: _nudged(turn, turn.up)),
    (lambda turn: f"Nudge {turn.dial} down by {NUDGE}", lambda turn: _nudged(turn, turn.down)),
    (lambda _: "Step the warmer way", _step),
)


def _arithmetic(player: Player, turns: Sequence[Turn]) -> None:
    rows = (
        f"<li>{player.words([*map(title, turns)], 'b')}{player.words([*map(working, turns)])}</li>"
        for title, working in _ROWS
    )
    st.html(f'<ol class="fees-steps fees-sums">{"".join(rows)}</ol>')


def _verdict(turns: Sequence[Turn]) -> tuple[str, str]:
    last, tries = turns[-1], count(len(turns) - 1, "try", "tries")
    if not solves(last.line, results.sums().training):
        return (
            f"After {count(last.pass_number, 'pass', 'passes')} it has still not found y = x + 1.",
            "Fixed steps can go round in circles, with one example undoing another. Try another step size.",
        )
    if len(turns) == 1:
        return "It starts on y = x + 1, so there is nothing to learn.", "Move the starting slope or height."
    return f"It finds y = x + 1 in {tries}.", "Nobody told it the rule. It only ever asked: warmer or colder?"
