"""The lesson's controls."""

from typing import Any

from mlcore.teaching.handwriting.letters.alphabet import LETTERS, SCRIBBLES
from mlcore.teaching.handwriting.trainer import MOST_EXAMPLES
from plainfit.kit.controls import Choice, Control, Slider, Steps, Toggle

PATTERN = Choice(
    "pattern",
    "It should say yes when",
    "both",
    options={"both": "Both have signed", "either": "At least one has signed", "one": "Exactly one has signed"},
)
STEP = Choice(
    "activation", "Step", "hard", options={"hard": "Hard", "smooth": "Smooth"}, look="buttons", term="activation"
)
ANN = Slider("ann", "Weight on Ann", 1.0, low=-5.0, high=5.0, step=0.5, format="%.1f", term="weight")
BEN = Slider("ben", "Weight on Ben", 1.0, low=-5.0, high=5.0, step=0.5, format="%.1f", term="weight")
BIAS = Slider("bias", "Bias term", -0.5, low=-8.0, high=8.0, step=0.5, format="%.1f", term="bias term")
PRACTICE = Steps(
    "practice", "Passes through the four cases", 500, stops=(0, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500), term="pass"
)
HIDDEN = Toggle("hidden", "Add a hidden layer", False, term="hidden layer")

EXAMPLES = Steps(
    "examples",
    "Examples to learn from",
    MOST_EXAMPLES,
    stops=(26, 130, 520, 2_600, 13_000, MOST_EXAMPLES),
    term="training set",
)
LAYERS = Slider("layers", "Hidden layers", 1, low=1, high=3, term="hidden layer")
UNITS = Steps("units", "Units in each layer", 128, stops=(2, 4, 8, 16, 32, 64, 128, 256))
RATE = Steps("rate", "Learning rate", 0.3, stops=(0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0), term="learning rate")
PASSES = Slider("passes", "Passes", 6, low=1, high=20, term="pass")
OWN = "own"  # the strokes themselves stay in the visitor's session, so a link opens on an empty pad
_SAMPLES = {letter: f"The letter {letter}" for letter in LETTERS} | {name: f"A {name}" for name in SCRIBBLES}
DRAWING = Choice("drawing", "On the pad", "R", options={OWN: "Your drawing"} | _SAMPLES, look="menu")
REVEAL = Toggle("reveal", "Reveal the scores", False)

BY_HAND: tuple[Control[Any], ...] = (BIAS, ANN, BEN, PATTERN, STEP)
NETWORK: tuple[Control[Any], ...] = (EXAMPLES, LAYERS, UNITS, RATE, PASSES)
CONTROLS = (*BY_HAND, PRACTICE, HIDDEN, *NETWORK, DRAWING, REVEAL)
