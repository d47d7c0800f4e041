"""Three ways of adjusting `weights` so that `features @ weights` comes closer to `y`.

Each expects features and outcomes of about size 1, and gives a step for `mlcore.descent.follow`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.descent import Step
from mlcore.quoting.costs import Absolute, Cost

_SETTLING = 0.985  # steps that would otherwise jitter for ever shrink to this share with each pass
_NUDGE = 1e-3  # of a step


@dataclass(frozen=True)
class Stepper:
    step: Step
    steps_a_pass: int


Optimiser = Callable[[Floats, Floats, Cost, float], Stepper]


def gradient_descent(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Let all the examples pull on the line at once."""
    # A miss pulls on an absolute cost just as hard when it is tiny, so only shrinking steps come to rest.
    shrink = _SETTLING if isinstance(cost, Absolute) else 1

    def step(weights: Floats, taken: int) -> Floats:
        gradient = cost.pull(features @ weights - y) @ features / len(y)
        return np.asarray(weights - rate * shrink**taken * gradient)

    return Stepper(step, 1)


def one_at_a_time(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Let each example pull in turn: stochastic gradient descent."""
    rows, dials = features.shape

    def step(weights: Floats, taken: int) -> Floats:
        passes, row = divmod(taken, rows)
        size = rate / dials * _SETTLING**passes
        return np.asarray(weights - size * cost.pull(features[row] @ weights - y[row]) * features[row])

    return Stepper(step, rows)


def hot_or_cold(features: Floats, y: Floats, cost: Cost, rate: float) -> Stepper:
    """Nudge one weight both ways, and step the warmer way. Steps halve on turning back, and grow on a run."""
    dials = features.shape[1]
    strides, headings = np.full(dials, rate / 2), np.zeros(dials)

    def step(weights: Floats, taken: int) -> Floats:
        dial = taken % dials
        misses, nudge = features @ weights - y, _NUDGE * strides[dial] * features[:, dial]
        heading = np.sign(cost(misses - nudge) - cost(misses + nudge))
        turned_back = heading * headings[dial] < 0
        if turned_back or not heading:
            strides[dial] /= 2
        elif headings[dial]:
            strides[dial] *= 1.2
        headings[dial] = 0 if turned_back else heading  # growing straight after a turn would keep it swinging
        return np.asarray(weights + heading * strides[dial] * (np.arange(dials) == dial))

    return Stepper(step, dials)
