"""People's lines against the machine's, scored on points that neither saw."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.scoring import mean_absolute_error

Line = tuple[float, float]  # intercept, slope


@dataclass(frozen=True)
class Standing:
    entrant: int
    place: int  # from 1; equal errors share a place
    error: float
    beat_machine: bool


@dataclass(frozen=True)
class Contest:
    seen_x: Floats
    seen_y: Floats
    unseen_x: Floats
    unseen_y: Floats

    @property
    def machine(self) -> Line:
        fit = fit_linear(self.seen_x, self.seen_y)
        return fit.intercept, float(fit.weights[0])

    @property
    def machine_error(self) -> float:
        return self.error(self.machine)

    def error(self, line: Line) -> float:
        """The mean absolute error on the unseen points."""
        return mean_absolute_error(self.unseen_y, height(line, self.unseen_x))

    def standings(self, lines: Mapping[int, Line]) -> list[Standing]:
        """Each entrant's line scored, best first."""
        ranked = sorted((self.error(line), entrant) for entrant, line in lines.items())
        errors, to_beat = [error for error, _ in ranked], self.machine_error
        return [Standing(entrant, bisect_left(errors, error) + 1, error, error < to_beat) for error, entrant in ranked]


def height(line: Line, x: Floats) -> Floats:
    return line[0] + line[1] * x


def average_line(lines: Sequence[Line]) -> Line:
    """The line whose height everywhere is the average of theirs."""
    intercept, slope = np.mean(lines, axis=0)
    return float(intercept), float(slope)
