"""Three ways of adjusting `weights` so that `features @ weights` comes closer to `y`.

Each expects features and outcomes of about size 1.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.fees.costs import Absolute, Cost

_SETTLING = 0.985  # steps that would otherwise jitter for ever shrink to this share with each pass
_NUDGE = 1e-3  # of a step


@dataclass(frozen=True)
class Stepper:
    take: Callable[[Floats, range], Floats]  # the weights after these steps, which count from 0
    steps_a_pass: int


Optimiser = Callable[[Floats, Floats, Cost, float], Stepper]


def gradient_descent(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Let all the examples pull on the line at once."""
    # A residual pulls on an absolute cost just as hard when it is tiny, so only shrinking steps come to rest.
    shrink = _SETTLING if isinstance(cost, Absolute) else 1

    def take(weights: Floats, steps: range) -> Floats:
        for step in steps:
            downhill = cost.negative_gradient(y - features @ weights) @ features / len(y)
            weights = weights + rate * shrink**step * downhill
        return weights

    return Stepper(take, 1)


def one_at_a_time(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Let each example pull in turn: stochastic gradient descent."""
    rows, dials = features.shape
    examples = list(zip(features.tolist(), y.tolist(), strict=True))  # on a few numbers, lists beat arrays
    places = range(dials)

    def take(weights: Floats, steps: range) -> Floats:
        moved = weights.tolist()
        for step in steps:
            inputs, actual = examples[step % rows]
            residual = actual
            for dial in places:
                residual -= inputs[dial] * moved[dial]
            stride = rate / dials * _SETTLING ** (step // rows) * cost.negative_gradient(residual)
            for dial in places:
                moved[dial] += stride * inputs[dial]
        return np.array(moved)

    return Stepper(take, rows)


def hot_or_cold(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Nudge one weight both ways, and step the warmer way. Steps halve on turning back, and grow on a run."""
    dials = features.shape[1]
    strides, headings = [rate / 2] * dials, [0] * dials
    nudges = _NUDGE * np.stack([-features.T, features.T], axis=1)  # (dials, down and up, rows)

    def take(weights: Floats, steps: range) -> Floats:
        weights = weights.copy()
        for step in steps:
            dial = step % dials
            down, up = cost(y - features @ weights - strides[dial] * nudges[dial]).tolist()
            heading = (up < down) - (down < up)
            turned_back = heading * headings[dial] < 0
            if turned_back or not heading:
                strides[dial] /= 2
            elif headings[dial]:
                strides[dial] *= 1.2
            headings[dial] = 0 if turned_back else heading  # growing straight after a turn would keep it swinging
            weights[dial] += heading * strides[dial]
        return weights

    return Stepper(take, dials)
