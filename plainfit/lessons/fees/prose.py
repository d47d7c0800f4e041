"""What goes under each part's picture."""

from typing import Any

from plainfit.kit.controls import Control
from plainfit.lessons.fees.controls import (
    COST,
    DATA,
    DEGREE,
    EXAMPLES,
    INPUTS,
    OPTIMISER,
    PASSES,
    PICTURE,
    RATE,
    STEP,
    UNDER_QUOTE,
)
from plainfit.lessons.fees.subjects import MATTERS

_Changes = dict[Control[Any], Any]

_STEADY: _Changes = {control: control.default for control in (RATE, PASSES, OPTIMISER, COST, DEGREE, EXAMPLES)}
_PLAIN: _Changes = {control: control.default for control in (DATA, COST, DEGREE, EXAMPLES, INPUTS)}
_ALL_INPUTS = list(INPUTS.options)

SUGGESTIONS: dict[str, dict[str, _Changes]] = {
    "learn": {
        "Take steps that are too big": _STEADY | {RATE: 1.2},
        "Make under-quoting hurt": _STEADY | {COST: "under", DATA: "matters"},
        "Learn Chapter 11 fees": _STEADY | {DATA: "chapter11"},
    },
    "nudge": {"Take bigger steps": {STEP: 0.5}, "Take smaller steps": {STEP: 0.1}},
    "ingredients": {"Swap the optimiser": {OPTIMISER: "nudge"}, "Swap the objective": {DATA: "hours"}},
    "exams": {
        "Let it memorise": _PLAIN | {DEGREE: 9, EXAMPLES: 12, PICTURE: "fit"},
        "Same curve, more examples": _PLAIN | {DEGREE: 9, EXAMPLES: 200, PICTURE: "fit"},
        "Find the useless input": _PLAIN | {INPUTS: _ALL_INPUTS, PICTURE: "inputs"},
    },
    "quote": {
        "Quote a huge matter": _PLAIN | {MATTERS.main.box: 20_000},
        "Ask a curve, just past its data": _PLAIN | {MATTERS.main.box: 6_000, DEGREE: 6},
        "Use every input": _PLAIN | {MATTERS.main.box: MATTERS.main.box.default, INPUTS: _ALL_INPUTS},
    },
    "owners": {
        "Same data, other choices": _PLAIN | {COST: "under"},
        "Same choices, more data": _PLAIN | {EXAMPLES: 200},
    },
}

EXPLANATIONS = {
    "learn": (
        "**The line** is the [[model]], and starts as a guess. Each red stroke is a [[miss|residual]]. "
        "The dashed line is [[least squares]], worked out by formula for comparison. The machine never sees it.",
        "**The map** has a spot for every possible line, and the inner rings have a lower [[cost]]. "
        "Learning is walking downhill in fog, and the [[learning rate]] is the length of the stride.",
        "**The cost** is plotted after each [[pass]]. Squared misses are averaged and then square-rooted, "
        "which puts them back in the data’s units. Absolute misses are simply averaged, so one freak case counts for "
        f"less. The third cost counts each under-quote {UNDER_QUOTE} times, so the line rises above most cases.",
    ),
    "nudge": (
        "The machine has two dials, the [[slope]] m and the [[height|intercept]] b. It takes one example, nudges one "
        "dial each way to feel which is warmer, and takes a step that way. Then it does the same with the other dial, "
        "and moves on to the next example. Use the step buttons, and check the sums yourself.",
        "[[Gradient descent]] is the same game with calculus in place of the nudges, which saves time when there are "
        "billions of dials.",
    ),
    "ingredients": (
        "An [[objective]] says what to predict. [[Data]] gives examples. A [[model]] is the shape of the rule, and a "
        "[[cost]] says how wrong it is. An [[optimiser]] picks the next adjustment, and the [[feedback loop]] repeats "
        "it. [[Parameters|parameter]] are what the machine learns. [[Hyperparameters|hyperparameter]] are what you "
        "set before it starts.",
        "A spam filter or a chatbot is trained from the same eight, with far more data and far more parameters.",
    ),
    "exams": (
        "A student who memorises past papers looks brilliant in revision. So the [[training set]] is for learning, the "
        "[[validation set]] is for comparing your choices, and the [[test set]] is opened once, at the end. Each look "
        "at it that guides a choice turns it into one more mock exam.",
        "Marks are the [[typical miss|mean absolute error]], so lower is better. [[Overfitting]] shows as a good mark "
        "in revision and a bad one in the mock exam.",
        "To see whether an [[input]] matters, the model is trained with all the inputs, and again without that one. "
        "Two inputs that carry the same news can each look idle, because the other covers for it.",
    ),
    "quote": (
        "A [[prediction]] is the learned rule with new numbers put in. Its typical miss is measured on the mock exam "
        "cases nearest to it in size.",
        "The [[extrapolation]] flag is a separate check that someone had to add. It looks for a value outside the "
        "examples, in a wide gap between them, or in a mix unlike any of them.",
    ),
    "owners": (
        "Change the data or any choice, and the [[learned numbers|parameter]] usually change. "
        "Neither the firm nor the builder could have produced them alone.",
        "The numbers can be confidential too. These ones tell a rival how the firm prices its work.",
    ),
}

LIMITS = {
    "learn": "A line’s cost has one valley, so any careful walk finds the bottom. Bigger models have many.",
    "nudge": "These examples lie exactly on a line. With real ones, even the best line has misses.",
    "ingredients": "The list does not say whether the objective is the right one, or the data fair.",
    "exams": "All three papers come from the same table. If next year’s work is different, no exam here will show it.",
    "quote": "A case can be within range and still be unusual in a way that no column records.",
    "owners": "These are questions, not legal advice. The answers depend on the contract and the jurisdiction.",
}

QUESTIONS = {
    "learn": "Which mistakes was it trained to avoid, and are those the ones that hurt us?",
    "nudge": "What exactly was it told was warmer?",
    "ingredients": "Can you name all eight for your product, and who chose each?",
    "exams": "Was that score measured on cases it never saw, and how many versions sat the same test?",
    "quote": "What does it do when our case is unlike anything it was trained on?",
    "owners": "If we leave, what happens to our data, and to what your model learned from it?",
}
