"""One perceptron, trained."""

import streamlit as st

from mlcore.words import count
from plainfit.kit import palette
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player
from plainfit.lessons.handwriting import pictures, results
from plainfit.lessons.handwriting.controls import HIDDEN, PATTERN, PRACTICE, STEP
from plainfit.lessons.handwriting.results import Attempt

ENDING = Ending(
    "It is scored on the four cases it learned from, since there are no others. Real tasks need new cases.",
    "What kinds of pattern can this model never learn, however much data it gets?",
)


def show(page: Page) -> None:
    page.sidebar(PRACTICE, PATTERN)
    if not page.choose(HIDDEN):
        page.choose(STEP)
    attempts = results.learning(page.settings)
    frames = list(attempts.values())
    player = Player(page, [f"After {count(passes, 'pass', 'passes')}" for passes in attempts], start=-1)
    left, right = st.columns([8, 7], gap="medium")
    with left:
        pictures.task(page)
        player.show(pictures.wiring(frames, palette.MODEL, height=210))
        player.say([f"Cases right: {frame.score}" for frame in frames])
    with right:
        player.show(pictures.answers(frames, palette.MODEL, height=280))
    player.controls()
    passes, last = page.settings[PRACTICE], frames[-1]
    page.takeaway(f"After {count(passes, 'pass', 'passes')} it gets {last.score} right.", _outlook(page, last))
    page.try_this(
        {
            "A pattern it cannot learn": {PATTERN: "one", HIDDEN: False, PRACTICE: PRACTICE.default},
            "Add a hidden layer": {PATTERN: "one", HIDDEN: True, PRACTICE: PRACTICE.default},
        }
    )
    page.explain(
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
