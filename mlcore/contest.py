"""People's lines against the machine's, scored on points that neither saw."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.least_squares import fit_linear
from mlcore.scoring import typical_miss

Line = tuple[float, float]  # intercept, slope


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

    def miss(self, line: Line) -> float:
        """The typical miss on the unseen points."""
        return typical_miss(self.unseen_y, height(line, self.unseen_x))


def height(line: Line, x: Floats) -> Floats:
    return line[0] + line[1] * x


def average_line(lines: list[Line]) -> Line:
    """The line whose height everywhere is the average of theirs."""
    intercept, slope = np.mean(lines, axis=0)
    return float(intercept), float(slope)
