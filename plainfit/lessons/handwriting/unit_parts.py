"""The first two parts: one perceptron set by hand, then trained."""

from typing import Any

import streamlit as st

from mlcore.words import count
from plainfit.kit import palette, text
from plainfit.kit.controls import Control
from plainfit.kit.page import Page
from plainfit.kit.playback import Player
from plainfit.lessons.handwriting import unit_charts
from plainfit.lessons.handwriting.controls import ANN, BEN, BIAS, HIDDEN, PATTERN, PRACTICE
from plainfit.lessons.handwriting.results import Attempt

_SOLUTIONS: dict[str, dict[Control[Any], Any]] = {
    "both": {PATTERN: "both", ANN: 3.0, BEN: 3.0, BIAS: -4.5},
    "either": {PATTERN: "either", ANN: 3.0, BEN: 3.0, BIAS: -1.5},
}


def by_hand(page: Page, attempt: Attempt) -> None:
    still = Player(["Set by hand"])
    left, right = st.columns([8, 7], gap="medium")
    with left:
        _task(page)
        still.show(unit_charts.wiring([attempt], palette.YOURS, height=124))
        text.table(["Signed", "Ann + Ben + bias", "Step", "Says"], unit_charts.workings(attempt))
    with right:
        still.show(unit_charts.answers([attempt], palette.YOURS, height=330))
    if page.settings[PATTERN] == "one":
        advice = "No setting gets them all: one unit can only draw one straight line."
    elif attempt.solved:
        advice = "That is all a unit does: weigh its inputs, add them up, and say yes above zero."
    else:
        advice = "Move the weights and the bias term until it gets them all."
    text.takeaway(f"This unit gets {attempt.score} cases right.", advice)
    solution = _SOLUTIONS.get(page.settings[PATTERN], _SOLUTIONS[PATTERN.default])
    page.try_this({"Show me a solution": solution, "Try the impossible one": {PATTERN: "one"}})
    with page.detail():
        text.say(
            "Ann and Ben can each sign a payment, and this [[perceptron]] decides whether to let it through. A "
            "signature counts as 1 and a blank as 0. Each is multiplied by its [[weight]], and the [[bias term]] is "
            "added, which sets how hard the unit is to persuade.",
            "The [[step|activation]] turns the total into an answer. A hard step jumps from 0 to 1 once the total is "
            "above zero. A smooth one, the logistic curve, slides between them, so it can also say “probably”.",
        )


def learning(page: Page, attempts: dict[int, Attempt]) -> None:
    frames = list(attempts.values())
    player = Player([f"After {count(passes, 'pass', 'passes')}" for passes in attempts], start=-1)
    left, right = st.columns([8, 7], gap="medium")
    with left:
        _task(page)
        player.show(unit_charts.wiring(frames, palette.MODEL, height=210))
        player.say([f"Cases right: {frame.score}" for frame in frames])
    with right:
        player.show(unit_charts.answers(frames, palette.MODEL, height=280))
    player.controls()
    passes, last = page.settings[PRACTICE], frames[-1]
    text.takeaway(f"After {count(passes, 'pass', 'passes')} it gets {last.score} right.", _outlook(page, last))
    page.try_this(
        {
            "A pattern it cannot learn": {PATTERN: "one", HIDDEN: False, PRACTICE: PRACTICE.default},
            "Add a hidden layer": {PATTERN: "one", HIDDEN: True, PRACTICE: PRACTICE.default},
        }
    )
    with page.detail():
        text.say(
            "Now nobody sets the weights. The unit is shown each case in turn, and every miss nudges its numbers "
            "towards the right answer. One trip through the cases is a [[pass]]. Press Replay to watch.",
            "A [[hidden layer]] puts two more units in between. Each draws its own straight line, and the last unit "
            "combines them. That is a [[neural network]]. Its steps are always smooth here, because a "
            "hard step gives no hint of which way to nudge a hidden unit.",
        )


def _outlook(page: Page, last: Attempt) -> str:
    if page.settings[PATTERN] == "one" and not last.unit.hidden:
        return "More passes will never fix it: no straight line separates these cases."
    if not last.solved:
        return "It needs more passes."
    if page.settings[PATTERN] == "one":
        return "Two hidden units draw two lines, which one unit never could."
    return "Nobody set these weights: each miss nudged them."


def _task(page: Page) -> None:
    text.say(f"The task: approve a payment when **{PATTERN.options[page.settings[PATTERN]].lower()}**.")
