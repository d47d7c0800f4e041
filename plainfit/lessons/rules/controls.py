"""What a visitor can set."""

from mlcore.teaching.rules.landlord import CASES
from plainfit.kit.controls import Number, Slider, Steps, Text, Toggle

SERIES = Text("series", "Type a series of numbers", "2, 4, 6, 8, 10")

CASES_SEEN = Slider("cases", "Cases it has seen", 1, low=1, high=len(CASES))
OWN_CASE = Toggle("own", "Add a case of your own", False)
OWED = Number("owed", "Owed, in dollars", 1_000_000, low=1, high=10**12)
RENT = Number("rent", "A year's rent, in dollars", 70_000, low=1, high=10**12)

LINE = Text("line", "Type a line from a recipe", "2 tablespoons butter", longest=120)
EXAMPLES = Steps(
    "examples",
    "Examples to learn from",
    2_000,
    stops=(1, 3, 10, 30, 100, 300, 1_000, 2_000),
    term="training set",
)

CONTROLS = (SERIES, CASES_SEEN, OWN_CASE, OWED, RENT, LINE, EXAMPLES)
