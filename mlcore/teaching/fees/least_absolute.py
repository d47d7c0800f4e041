"""The exact minimum of an absolute cost, by the simplex method. Importing scipy's solver would take most of a second.

Some best fit passes through as many examples as it has weights: its pins. Letting go of one pin swings the fit about
the others, until it meets the example at which the cost stops falling. That example is the new pin.
"""

import numpy as np

from mlcore.arrays import Floats

_JITTER = 1e-10  # of the largest outcome
_FLAT = 1e-9


def least_absolute(features: Floats, y: Floats, under: float = 1) -> Floats:
    """The weights that minimise the summed sizes of `features @ weights - y`, counting negative ones `under` times.

    The columns of `features` must be independent. If several sets of weights tie, it returns one of them.
    """
    # With more examples on the fit than it has pins, every single swing can be uphill short of the minimum.
    jittered = y + _JITTER * (np.abs(y).max() or 1) * np.random.default_rng(0).uniform(-1, 1, len(y))
    pins, tried = _first_pins(features), set()
    while frozenset(pins) not in tried:  # only rounding can lead back to earlier pins
        tried.add(frozenset(pins))
        swings = np.linalg.solve(features[pins].T, features.T)  # how each guess moves when one pin is lifted by 1
        misses = jittered[pins] @ swings - jittered
        misses[pins] = 0
        pulls = swings @ ((misses > 0) - under * (misses < 0))
        slopes = np.array([1 + pulls, under - pulls])  # of the cost, as each pin is lifted or lowered
        lowered, pin = np.unravel_index(np.argmin(slopes), slopes.shape)
        if slopes[lowered, pin] > -_FLAT:
            break
        moves = -swings[pin] if lowered else swings[pin]
        nearing = np.flatnonzero(misses * moves < 0)
        met = nearing[np.argsort(-misses[nearing] / moves[nearing])]
        slopes_past = slopes[lowered, pin] + (1 + under) * np.cumsum(np.abs(moves[met]))
        pins[pin] = int(met[np.argmax(slopes_past > -_FLAT)])
    return np.linalg.solve(features[pins], y[pins])


def _first_pins(features: Floats) -> list[int]:
    """Rows as unlike each other as possible, so that they settle every weight."""
    pins, rest = [], features
    for _ in range(features.shape[1]):
        pins.append(int(np.argmax((rest**2).sum(axis=1))))
        row = rest[pins[-1]]
        rest = rest - np.outer(rest @ row, row) / (row @ row)
    return pins
