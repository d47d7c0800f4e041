"""A recorded run of an optimiser on one input, reported in the data's own units."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.teaching.descent import History, follow
from mlcore.teaching.examples import Examples
from mlcore.teaching.fees.costs import Cost, Squared
from mlcore.teaching.fees.optimisers import Optimiser
from mlcore.teaching.polynomial import Polynomial, fit_polynomial

_MOST_FRAMES = 50
_CEILING = 1e3  # times the size of the outcomes
_LOST = 8  # times the starting cost: a run that never comes back is shown only this far
_WORSE = 1.02  # times an earlier cost
_EXACT, _CLOSE = 1e-7, 5e-3  # of the size of the outcomes


class Convergence(Enum):
    EXACT = auto()  # on the best line there is, to seven digits
    CLOSE = auto()
    ON_THE_WAY = auto()
    STUCK = auto()  # a whole pass or more has brought it no nearer
    BOUNCING = auto()  # better than at the start, but worse than it has been
    OVERSHOOTING = auto()  # worse than at the start


@dataclass(frozen=True)
class Run:
    """One row for each frame: every early step, then ever fewer, ending with the last. Parameters are m, b, bends."""

    examples: Examples
    cost: Cost
    curve: Polynomial  # by least squares
    steps: Ints
    steps_a_pass: int
    parameters: Floats
    best: Floats  # the exact minimum of this cost
    least_squares: Floats
    convergence: Convergence
    overshot: bool  # at some frame the cost was higher than at the start

    @property
    def passes(self) -> Floats:
        return self.steps / self.steps_a_pass

    def predictions(self, x: Floats, parameters: Floats | None = None) -> Floats:
        """Shaped (frames, len(x)), unless other parameters are given."""
        return (self.parameters if parameters is None else parameters) @ self.curve.basis(x).T

    def residuals(self, parameters: Floats | None = None) -> Floats:
        return self.examples.tidy(self.examples.y - self.predictions(self.examples.x, parameters))

    def costs(self, parameters: Floats | None = None) -> Floats:
        return self.cost(self.residuals(parameters))

    def covered(self, parameters: Floats) -> int:
        """How many examples are quoted at or above their real value, give or take a rounding."""
        return int(np.sum(self.residuals(parameters) <= 1e-3 * self.examples.y))


def train(
    examples: Examples,
    cost: Cost,
    optimiser: Optimiser,
    *,
    start: tuple[float, float],
    rate: float,
    passes: int,
    degree: int = 1,
) -> Run:
    """Steps are taken with every column rescaled to size 1, so one learning rate suits documents and dollars alike."""
    curve = fit_polynomial(examples, degree)
    features = curve.basis(examples.x)
    sizes, size = Squared()(features.T), float(Squared()(examples.y))
    scaled, y, to_real = features / sizes, examples.y / size, size / sizes

    def parameters_of(model: Polynomial) -> Floats:
        return np.asarray(np.linalg.lstsq(scaled, model.predict(examples.inputs) / size)[0])

    stepper = optimiser(scaled, y, cost, rate)
    wanted = _frames(passes * stepper.steps_a_pass)

    def to_next_frame(weights: Floats, frame: int) -> Floats:
        return stepper.take(weights, range(wanted[frame], wanted[frame + 1]))

    first = np.pad(start, (0, len(sizes) - 2)) / to_real
    history = follow(to_next_frame, lambda w: float(cost(y - scaled @ w)), first, len(wanted) - 1, ceiling=_CEILING)
    best = parameters_of(fit_polynomial(examples, degree, quantile=cost.quantile))
    gaps = Squared()((history.parameters - best) @ scaled.T)
    a_pass_ago = int(np.flatnonzero(wanted <= wanted[-1] - stepper.steps_a_pass)[-1])
    convergence = _convergence(history, gaps, float(cost(y - scaled @ best)), a_pass_ago)
    lost = np.flatnonzero(history.costs > _LOST * max(history.costs[0], 1))
    frames = lost[0] + 1 if convergence is Convergence.OVERSHOOTING and len(lost) else len(history.costs)
    steps, weights = wanted[:frames], np.where(np.abs(history.parameters) > _EXACT, history.parameters, 0)[:frames]
    overshot = bool(history.costs.max() > history.costs[0] + _EXACT)
    exact = (best * to_real, parameters_of(curve) * to_real)
    return Run(examples, cost, curve, steps, stepper.steps_a_pass, weights * to_real, *exact, convergence, overshot)


def _frames(steps: int) -> Ints:
    """The steps to record: one by one at first, and further apart as the changes get smaller."""
    chosen = [0]
    while chosen[-1] < steps:
        growth = (steps / max(chosen[-1], 1)) ** (1 / max(_MOST_FRAMES - len(chosen) + 1, 1))
        chosen.append(min(steps, max(chosen[-1] + 1, round(chosen[-1] * growth))))
    return np.array(chosen)


def _convergence(history: History, gaps: Floats, lowest: float, a_pass_ago: int) -> Convergence:
    """`gaps` is how far each frame's guesses are from the best line's, and `a_pass_ago` is a frame."""
    costs = history.costs
    if history.ran_away:
        return Convergence.OVERSHOOTING
    if gaps[-1] < _EXACT:
        return Convergence.EXACT
    if gaps[-1] < _CLOSE or costs[-1] < lowest * (1 + _CLOSE / 5):
        return Convergence.CLOSE
    if abs(gaps[-1] - gaps[a_pass_ago]) < 1e-5 * gaps[-1]:
        return Convergence.STUCK
    if costs[-1] > _WORSE * costs[0]:
        return Convergence.OVERSHOOTING
    return Convergence.BOUNCING if costs[-1] > _WORSE * costs.min() else Convergence.ON_THE_WAY
