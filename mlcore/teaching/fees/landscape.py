"""The cost of every straight line, drawn as a map's contours around the lowest point."""

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.fees.costs import Cost

_RINGS = np.array([0.05, 0.12, 0.22, 0.36, 0.55, 0.8, 1.15, 1.6, 2.2])  # how far the guesses move, in outcome sizes
_SOUNDINGS = np.append(0, np.geomspace(0.02, 12, 40))


def contours(examples: Examples, cost: Cost, lowest: Floats, residuals: Floats, *, points: int = 60) -> Floats:
    """Rings of equal cost, shaped (rings, points, 2), around the `lowest` (m, b), which has these `residuals`.

    Every cost here is convex, so each ring crosses each ray from the lowest point once.
    """
    x, size = examples.x, np.abs(examples.y).mean()
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    # Tilting about the average and lifting move the guesses equally far, which spreads points evenly round a ring.
    tilt = size * np.cos(angles) / x.std()
    rays = np.column_stack([tilt, size * np.sin(angles) - tilt * x.mean()])
    moves = rays[:, :1] * x + rays[:, 1:]
    heights = np.array([cost(residuals - _SOUNDINGS[:, None] * move) for move in moves])
    levels = np.interp(_RINGS, _SOUNDINGS, heights.mean(axis=0))
    distances = np.array([np.interp(levels, ray, _SOUNDINGS) for ray in heights])
    return np.asarray(lowest + distances.T[:, :, None] * rays)
