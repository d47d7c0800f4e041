"""From settings to results."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.teaching.handwriting import perceptron
from mlcore.teaching.handwriting.letters import pixels
from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.network import Network
from mlcore.teaching.handwriting.perceptron import CASES, PATTERNS, Perceptron
from plainfit.kit.lesson import Settings
from plainfit.lessons.handwriting import controls
from plainfit.letter_trainer import Recipe


@dataclass(frozen=True, eq=False)
class Attempt:
    """A perceptron, and the answers wanted of it for the four cases."""

    unit: Perceptron
    wanted: Mask

    @property
    def correct(self) -> Mask:
        return self.unit.says_yes(CASES) == self.wanted

    @property
    def solved(self) -> bool:
        return bool(self.correct.all())

    @property
    def score(self) -> str:
        return f"{self.correct.sum()} of {len(CASES)}"


def by_hand(settings: Settings) -> Attempt:
    weights = np.array([settings[controls.ANN], settings[controls.BEN]])
    unit = Perceptron(weights, settings[controls.BIAS], settings[controls.STEP] == "smooth")
    return Attempt(unit, PATTERNS[settings[controls.PATTERN]])


def learning(settings: Settings) -> dict[int, Attempt]:
    """The unit after so many passes, at every stop up to the one chosen."""
    stops = _history(settings[controls.PATTERN], settings[controls.STEP] == "smooth", settings[controls.HIDDEN])
    return {passes: attempt for passes, attempt in stops.items() if passes <= settings[controls.PRACTICE]}


@cache
def _history(pattern: str, smooth: bool, hidden: bool) -> dict[int, Attempt]:
    start, wanted = perceptron.untrained(smooth=smooth, hidden=hidden), PATTERNS[pattern]
    states = perceptron.history(start, wanted, controls.PRACTICE.stops[-1])
    return {passes: Attempt(states[passes], wanted) for passes in controls.PRACTICE.stops}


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


def read(network: Network, strokes: list[Floats]) -> Reading:
    inputs = pixels.tidy(pixels.photograph(strokes)[None])
    seen, *hidden, shares = (signal[0] for signal in network.signals(inputs))
    return Reading(seen, hidden, [(LETTERS[at], float(shares[at])) for at in np.argsort(-shares, kind="stable")])
