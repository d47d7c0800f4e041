"""The settings that may go in a link. Columns, rows and typed values come from a visitor's file, so they never do."""

from typing import Any

from mlcore.models.request import HIGHEST_DEGREE
from plainfit.kit.controls import Choice, Control, Steps, Toggle, bends, shuffle
from plainfit.your_data.samples import SAMPLES

SAMPLE = Choice("sample", "Sample", "sound", options={name: sample.title for name, sample in SAMPLES.items()})
DEGREE = Steps("degree", "Line or curve", 1, stops=range(1, HIGHEST_DEGREE + 1), show=bends, term="degree")
LOG_X = Toggle("log_x", "Logarithm of the inputs", False, term="logarithm")
LOG_Y = Toggle("log_y", "Logarithm of the outcome", False, term="logarithm")
THROUGH_ZERO = Toggle(
    "through_zero", "Through zero", False, help="Insist that inputs of zero give a prediction of zero."
)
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

SHAPE: tuple[Control[Any], ...] = (DEGREE, LOG_X, LOG_Y, THROUGH_ZERO)
CONTROLS = (SAMPLE, *SHAPE, HELD_BACK, SHUFFLE, COVERAGE)
