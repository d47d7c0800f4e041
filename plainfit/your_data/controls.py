"""The settings that may go in a link. Columns, rows and typed values come from a visitor's file, so they never do."""

from typing import Any

from mlcore.analysis.choices import Choices
from mlcore.models.request import HIGHEST_DEGREE
from plainfit.kit.controls import Choice, Control, Steps, Text, Toggle, bends, shuffle
from plainfit.kit.lesson import Settings
from plainfit.your_data.samples import SAMPLES

THEIR_OWN = "yours"


class _Token(Text):
    """Random, and meaningless outside the browser that made it. Anyone else is asked for their own copy of the file."""

    def for_others(self, value: str) -> str:
        return THEIR_OWN


SAMPLE = Choice("sample", "Sample", "sound", options={name: sample.title for name, sample in SAMPLES.items()})
FILE = _Token("file", "Your file", "", longest=8)
QUESTION = Choice(
    "question",
    "Your question",
    "predict",
    options={"predict": "Predict something", "compare": "Compare groups", "audit": "Check someone's predictions"},
    look="buttons",
)
DEGREE = Steps("degree", "Line or curve", 1, stops=range(1, HIGHEST_DEGREE + 1), show=bends, term="degree")
LOG_X = Toggle("log_x", "Logarithm of the inputs", False, term="logarithm")
LOG_Y = Toggle("log_y", "Logarithm of the outcome", False, term="logarithm")
THROUGH_ZERO = Toggle(
    "through_zero", "Through zero", False, help="Insist that inputs of zero give a prediction of zero."
)
BEST = Toggle("best", "The best line", False, help="A search of the columns, logarithms, bends and pairs.")
HELD_BACK = Steps(
    "held_back",
    "Rows held back at a time",
    20,
    stops=(10, 20, 25, 33, 50),
    show="{}%".format,
    help="Only the score depends on this. The line itself uses every row.",
    term="cross-validation",
)
SHUFFLE = shuffle(first=0)
COVERAGE = Steps(
    "coverage", "How often the range should hold", 90, stops=(50, 80, 90, 95, 99), show="{}%".format, term="coverage"
)

# The control for each choice that a link can hold.
LINKED: dict[str, Control[Any]] = {
    "question": QUESTION,
    "coverage": COVERAGE,
    "best": BEST,
    "degree": DEGREE,
    "log_x": LOG_X,
    "log_y": LOG_Y,
    "intercept": THROUGH_ZERO,
    "held_back": HELD_BACK,
    "shuffle": SHUFFLE,
}
CONTROLS = (SAMPLE, FILE, *LINKED.values())
_PER_CENTS = (HELD_BACK, COVERAGE)


def as_choices(settings: Settings) -> dict[str, Any]:
    values = {
        name: settings[control] / 100 if control in _PER_CENTS else settings[control]
        for name, control in LINKED.items()
    }
    return values | {"intercept": not settings[THROUGH_ZERO]}


def as_settings(choices: Choices) -> dict[Control[Any], Any]:
    values = vars(choices) | vars(choices.request) | {"intercept": not choices.request.intercept}
    return {
        control: round(100 * values[name]) if control in _PER_CENTS else values[name]
        for name, control in LINKED.items()
    }
