"""Learning by small steps. Training returns its whole history, so stepping back is a look-up.

    history = descend(cost=lambda p: (p[0] - 3) ** 2, gradient=lambda p: 2 * (p - 3), start=[0], rate=0.1, steps=40)
    history.parameters[:, 0]  # 41 positions, from the start towards 3
    history.costs  # the cost at each

`follow` records any other way of stepping.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats

Cost = Callable[[Floats], float]
Step = Callable[[Floats, int], Floats]

_RUNAWAY = 1e4  # times the starting cost


@dataclass(frozen=True)
class History:
    """Row 0 is the start, and row n is after n steps. Every number is finite."""

    parameters: Floats  # (steps + 1, parameters)
    costs: Floats
    ran_away: bool  # stopped early, because each step overshot further than the last

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    @property
    def final(self) -> Floats:
        return np.asarray(self.parameters[-1])


def follow(step: Step, cost: Cost, start: Sequence[float] | Floats, steps: int, *, ceiling: float = 0) -> History:
    """Apply `step(parameters, steps so far)` again and again.

    It stops early once the cost is above both `ceiling` and 10,000 times where it began.
    """
    path = [np.array(start, dtype=float)]
    costs = [float(cost(path[0]))]
    ceiling = max(ceiling, _RUNAWAY * abs(costs[0])) or np.inf
    with np.errstate(over="ignore", invalid="ignore"):
        for taken in range(steps):
            position = step(path[-1], taken)
            height = float(cost(position))
            if np.isfinite(height):
                path.append(position)
                costs.append(height)
            if not np.isfinite(height) or height > ceiling:
                return History(np.array(path), np.array(costs), ran_away=True)
    return History(np.array(path), np.array(costs), ran_away=False)


def descend(
    cost: Cost, gradient: Callable[[Floats], Floats], start: Sequence[float] | Floats, *, rate: float, steps: int
) -> History:
    """Gradient descent: each step goes downhill by `rate` times the steepness."""
    return follow(lambda position, _: position - rate * gradient(position), cost, start, steps)
