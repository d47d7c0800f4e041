"""From settings to results."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mlcore import perceptron
from mlcore.arrays import Floats, Mask
from mlcore.letters import pixels
from mlcore.letters.alphabet import LETTERS
from mlcore.network import Network
from mlcore.perceptron import CASES, PATTERNS, Perceptron
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import controls, drawing
from plainfit.lessons.handwriting.training import Recipe


@dataclass(frozen=True)
class Attempt:
    """A perceptron, and the answers wanted of it for the four cases."""

    unit: Perceptron
    wanted: Mask

    @property
    def correct(self) -> Mask:
        return self.unit.says_yes(CASES) == self.wanted

    @property
    def score(self) -> str:
        return f"{self.correct.sum()} of {len(CASES)}"


def by_hand(settings: Settings) -> Attempt:
    weights = np.array([settings[controls.ANN], settings[controls.BEN]])
    unit = Perceptron(weights, settings[controls.BIAS], settings[controls.STEP] == "smooth")
    return Attempt(unit, PATTERNS[settings[controls.PATTERN]])


def learned(settings: Settings) -> Attempt:
    pattern = settings[controls.PATTERN]
    states = _history(pattern, settings[controls.STEP] == "smooth", settings[controls.HIDDEN])
    return Attempt(states[settings[controls.PRACTICE]], PATTERNS[pattern])


@cache
def _history(pattern: str, smooth: bool, hidden: bool) -> list[Perceptron]:
    start = perceptron.untrained(smooth=smooth, hidden=hidden)
    return perceptron.history(start, PATTERNS[pattern], controls.PRACTICE.stops[-1])


def recipe(settings: Settings) -> Recipe:
    hidden = (settings[controls.UNITS],) * settings[controls.LAYERS]
    return Recipe(settings[controls.EXAMPLES], hidden, settings[controls.RATE], settings[controls.PASSES])


def linear_recipe(settings: Settings) -> Recipe:
    return replace(recipe(settings), hidden=())


@dataclass(frozen=True)
class Reading:
    """One drawing on its way through a network."""

    pixels: Floats
    hidden: list[Floats]
    guesses: list[tuple[str, float]]  # every letter with its share of the confidence, likeliest first

    @property
    def blank(self) -> bool:
        return not self.pixels.any()


def read(network: Network, drawn: str) -> Reading:
    inputs = pixels.tidy(pixels.photograph(drawing.strokes(drawn))[None])
    seen, *hidden, shares = (signal[0] for signal in network.signals(inputs))
    return Reading(seen, hidden, [(LETTERS[at], float(shares[at])) for at in np.argsort(-shares, kind="stable")])
