"""Drawings, as runs of (across, down) points within 0 to 1: the samples, and what a drawing pad sends."""

from typing import Any

import numpy as np

from mlcore import InputError
from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import pen
from mlcore.teaching.handwriting.letters.alphabet import SCRIBBLES, STYLES

MOST_POINTS = 1500


def sample(name: str) -> list[Floats]:
    """A capital in its plainest style, or one of SCRIBBLES, with a margin around it."""
    return [0.15 + 0.7 * stroke for stroke in pen.strokes(SCRIBBLES.get(name) or STYLES[name][0])]


def read_strokes(sent: Any) -> list[Floats]:
    """Strokes from a list of lists of [across, down]. Anything else is refused."""
    try:
        strokes = [np.array(stroke, dtype=float) for stroke in sent] if isinstance(sent, list) else None
    except (TypeError, ValueError, OverflowError):
        strokes = None
    if strokes is None or not all(map(_on_the_pad, strokes)):
        raise InputError("That drawing could not be read. Clear the pad and try again.")
    if sum(map(len, strokes)) > MOST_POINTS:
        raise InputError("That is more ink than the pad can hold. Clear it and try again.")
    return [stroke.round(3) for stroke in strokes]


def _on_the_pad(stroke: Floats) -> bool:
    return stroke.ndim == 2 and stroke.shape[1] == 2 and bool(((stroke >= 0) & (stroke <= 1)).all())
