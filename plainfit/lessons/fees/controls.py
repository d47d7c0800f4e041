"""The lesson's controls. Starting points and a new case's boxes are in real units, so they belong to a subject."""

from typing import Any

from plainfit.kit.controls import Choice, Control, Several, Steps, Toggle, bends
from plainfit.lessons.fees.subjects import MATTERS, SUBJECTS, Subject

UNDER_QUOTE = 6  # how many times as much an under-quote hurts

DATA = Choice(
    "data",
    "Data (all made up)",
    "matters",
    options={
        "matters": "Law firm: fees",
        "hours": "Law firm: billable hours",
        "chapter11": "Chapter 11 fees",
        "schoolbook": "Schoolbook: y = x + 1",
    },
    look="menu",
    term="data",
)
RATE = Steps(
    "rate",
    "Learning rate",
    0.3,
    stops=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 0.8, 1.0, 1.2, 1.5, 3.0),
    show="{:g}".format,
    term="learning rate",
)
PASSES = Steps("passes", "Passes", 500, stops=(1, 3, 10, 30, 100, 300, 500, 1000), term="pass")
OPTIMISER = Choice(
    "optimiser",
    "How it searches (optimiser)",
    "gradient",
    options={"nudge": "Hot or cold", "gradient": "Gradient descent", "single": "One example at a time"},
    look="menu",
    term="optimiser",
)
COST = Choice(
    "cost",
    "Cost",
    "squared",
    options={"squared": "Squared misses", "absolute": "Absolute misses", "under": f"Under-quotes hurt {UNDER_QUOTE}×"},
    look="menu",
    term="cost",
)
DEGREE = Steps("degree", "Line or curve", 1, stops=range(1, 10), show=bends, term="degree")
EXAMPLES = Steps(
    "examples",
    "Examples to learn from",
    40,
    stops=(5, 8, 12, 20, 40, 100, 200),
    term="training set",
    help="At most half of a table is used for training. The rest is kept for the exams.",
)
INPUTS = Several(
    "inputs", "Inputs", ["documents"], options={each.box.key: each.header for each in MATTERS.inputs}, term="input"
)
STEP = Steps("stride", "Step size", 0.25, stops=(0.1, 0.25, 0.5, 1.0), show="{:g}".format, term="learning rate")
PICTURE = Choice(
    "picture",
    "Show",
    "fit",
    options={"fit": "This model", "curves": "Line against curves", "inputs": "Which inputs matter"},
    look="buttons",
)
UNSEAL = Toggle("unseal", "Open the final exam", False)

_STARTS = [slider for subject in SUBJECTS.values() for slider in (subject.start_m, subject.start_b)]
_BOXES = dict.fromkeys(each.box for subject in SUBJECTS.values() for each in subject.inputs)
CONTROLS: tuple[Control[Any], ...] = (
    DATA,
    RATE,
    PASSES,
    OPTIMISER,
    COST,
    DEGREE,
    EXAMPLES,
    INPUTS,
    STEP,
    PICTURE,
    UNSEAL,
    *_STARTS,
    *_BOXES,
)


def sidebar(part: str, subject: Subject) -> list[Control[Any]]:
    """The hyperparameters that a part uses, the most telling first."""
    if part == "nudge":
        return [STEP, subject.start_m, subject.start_b]
    if part in ("learn", "ingredients"):
        return [RATE, DATA, OPTIMISER, COST, PASSES, subject.start_m, subject.start_b, DEGREE, EXAMPLES]
    return [DEGREE, EXAMPLES, INPUTS, COST, DATA] if len(subject.inputs) > 1 else [DEGREE, EXAMPLES, COST, DATA]
