"""A ball dropped through air, and measurements of its bounce, simulated or typed. Heights are in centimetres."""

import re
from dataclasses import dataclass

import numpy as np

from mlcore import InputError
from mlcore.arrays import Floats
from mlcore.reading.typed import read_number
from mlcore.teaching.examples import Examples
from mlcore.teaching.weighted_sum import best_weights

GRAVITY = 981.0  # cm/s²
LOWEST, HIGHEST = 30, 180  # the simulated drops: as high as a person can reach
TYPED_LOWEST, TYPED_HIGHEST, MOST_TYPED = 5, 1000, 30


@dataclass(frozen=True)
class Ball:
    energy_kept: float  # the share that survives hitting the floor
    top_speed: float  # cm/s at which drag equals weight

    def bounce(self, height: Floats | float, *, air: bool = True) -> Floats:
        """The exact height of the first bounce, with drag that grows as the square of speed."""
        if not air:
            return self.energy_kept * np.asarray(height, dtype=float)
        reach = self.top_speed**2 / (2 * GRAVITY)
        return reach * np.log1p(-self.energy_kept * np.expm1(-np.asarray(height) / reach))

    def lost_to_air(self, height: float) -> float:
        """The share of the bounce in a vacuum that air takes away."""
        return float(1 - self.bounce(height) / self.bounce(height, air=False))


BALLS = {"tennis": Ball(0.58, 2200), "golf": Ball(0.75, 3200), "table-tennis": Ball(0.82, 850)}


def best_slope(drops: Examples) -> float:
    """The one input is the height of the drop, so the one weight is the slope of a line through zero."""
    return float(best_weights(drops)[0])


def first_drops(ball: Ball, how_many: int, *, error: float, seed: int, air: bool = True) -> Examples:
    """Evenly spaced drops. `error` is the standard deviation of a reading."""
    heights = np.linspace(LOWEST, HIGHEST, how_many).round()
    return _measure(heights, ball.bounce(heights, air=air), error, np.random.default_rng([seed, 0]))


def new_drops(ball: Ball, how_many: int, *, error: float, seed: int, batch: int) -> Examples:
    """Drops from random heights in the same range. Batches count from 1, and share no readings with the first drops."""
    rng = np.random.default_rng([seed, batch])
    heights = rng.integers(LOWEST, HIGHEST, how_many, endpoint=True).astype(float)
    return _measure(heights, ball.bounce(heights), error, rng)


def _measure(heights: Floats, bounces: Floats, error: float, rng: np.random.Generator) -> Examples:
    readings = np.clip((bounces + error * rng.standard_normal(len(heights))).round(), 0, heights)
    return Examples(heights[:, None], readings)


def flights(drops: Examples, frames: int) -> Floats:
    """The ball's height, (drops, 2 × frames + 1), as it falls and rises to the top of each measured bounce."""
    time = np.linspace(0, 1, frames + 1)
    return np.hstack([np.outer(drops.x, 1 - time**2), np.outer(drops.y, 1 - (1 - time[1:]) ** 2)])


def read_drops(typed: str) -> Examples:
    """One drop a line: its height, then its bounce. A first line with no digits is taken as a heading."""
    lines = [(place, line) for place, line in enumerate(typed.splitlines(), 1) if line.strip()]
    if lines and not re.search(r"\d", lines[0][1]):
        del lines[0]
    if not 1 <= len(lines) <= MOST_TYPED:
        raise InputError(f"Type 1 to {MOST_TYPED} drops, one on each line, such as “100 55”.")
    pairs = np.array([_read_line(place, line) for place, line in lines])
    return Examples(pairs[:, :1], pairs[:, 1])


def _read_line(place: int, line: str) -> tuple[float, float]:
    cells = [cell for cell in re.split(r",?\s+,?|;", line.lower().replace("cm", " ")) if cell]
    if len(cells) == 1:  # with nothing else between the numbers, a comma is not a decimal mark
        cells = cells[0].split(",")
    if len(cells) != 2 or re.search(r"[^\W\d¼-¾]|[:'\"%]", "".join(cells)):  # the reader would drop another unit
        raise InputError(f"Line {place} needs two heights in centimetres, such as “100 55”.")
    try:
        height, bounce = (round(read_number(cell), 2) for cell in cells)
    except InputError as refusal:
        raise InputError(f"Line {place}: {refusal}") from None
    if bounce < 0:
        raise InputError(f"Line {place}: a bounce cannot be below zero.")
    if not TYPED_LOWEST <= height <= TYPED_HIGHEST:
        raise InputError(f"Line {place}: a drop must be from {TYPED_LOWEST} to {TYPED_HIGHEST:,} centimetres.")
    if bounce > height:
        raise InputError(f"Line {place} bounces higher than it was dropped. Put the drop first.")
    return height, bounce
