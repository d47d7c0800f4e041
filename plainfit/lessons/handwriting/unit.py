"""One perceptron, set by hand."""

import streamlit as st

from mlcore.teaching.handwriting.perceptron import CASES
from mlcore.words import fixed, plus
from plainfit.kit import palette, text
from plainfit.kit.controls import Changes
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player
from plainfit.lessons.handwriting import pictures, results
from plainfit.lessons.handwriting.controls import ANN, BEN, BIAS, BY_HAND, PATTERN
from plainfit.lessons.handwriting.pictures import CASE_NAMES
from plainfit.lessons.handwriting.results import Attempt

ENDING = Ending(
    "A rule this simple is better written down than learned. It is here because every number can be seen.",
    "Would a rule that we can read do the same job?",
)

_SOLUTIONS: dict[str, Changes] = {
    "both": {PATTERN: "both", ANN: 3.0, BEN: 3.0, BIAS: -4.5},
    "either": {PATTERN: "either", ANN: 3.0, BEN: 3.0, BIAS: -1.5},
}


def show(page: Page) -> None:
    page.sidebar(*BY_HAND)
    attempt = results.by_hand(page.settings)
    still = Player(page, ["Set by hand"])
    left, right = st.columns([8, 7], gap="medium")
    with left:
        pictures.task(page)
        still.show(pictures.wiring([attempt], palette.YOURS, height=124))
        text.table(["Signed", "Ann + Ben + bias", "Step", "Says"], _workings(attempt))
    with right:
        still.show(pictures.answers([attempt], palette.YOURS, height=330))
    if page.settings[PATTERN] == "one":
        advice = "No setting gets them all: one unit can only draw one straight line."
    elif attempt.solved:
        advice = "That is all a unit does: weigh its inputs, add them up, and say yes above zero."
    else:
        advice = "Move the weights and the bias term until it gets them all."
    page.takeaway(f"This unit gets {attempt.score} cases right.", advice)
    solution = _SOLUTIONS.get(page.settings[PATTERN], _SOLUTIONS[PATTERN.default])
    page.try_this({"Show me a solution": solution, "Try the impossible one": {PATTERN: "one"}})
    page.explain(
        "Ann and Ben can each sign a payment, and this [[perceptron]] decides whether to let it through. A "
        "signature counts as 1 and a blank as 0. Each is multiplied by its [[weight]], and the [[bias term]] is "
        "added, which sets how hard the unit is to persuade.",
        "The [[step|activation]] turns the total into an answer. A hard step jumps from 0 to 1 once the total is "
        "above zero. A smooth one, the logistic curve, slides between them, so it can also say “probably”.",
    )


def _workings(attempt: Attempt) -> list[tuple[str, str, str, str]]:
    """For each case: its name, the sum written out, what the step makes of it, and the answer."""
    unit, rows = attempt.unit, []
    for name, case, correct in zip(CASE_NAMES, CASES, attempt.correct, strict=True):
        ann, ben = map(pictures.short, unit.weights * case)
        total = f"{ann} {plus(ben)} {plus(pictures.short(unit.bias))} = {pictures.short(float(unit.total(case)))}"
        output = float(unit.output(case))
        answer = f"{'Yes' if unit.says_yes(case) else 'No'} ({'right' if correct else 'wrong'})"
        rows.append((name, total, fixed(output, 2 if unit.smooth else 0), answer))
    return rows
