"""One perceptron, or one fed by a hidden layer of others, learning a yes-or-no pattern one case at a time."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Mask

CASES = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
PATTERNS = {"both": CASES.all(axis=1), "either": CASES.any(axis=1), "one": CASES.sum(axis=1) == 1}


def step(totals: Floats, *, smooth: bool) -> Floats:
    """The hard step is 1 above zero and otherwise 0. The smooth one is the logistic curve."""
    return 0.5 + 0.5 * np.tanh(totals / 2) if smooth else (totals > 0).astype(float)


@dataclass(frozen=True)
class Perceptron:
    """`hidden` units, if there are any, read the inputs, and this one reads them instead."""

    weights: Floats
    bias: float
    smooth: bool
    hidden: tuple["Perceptron", ...] = ()

    def sees(self, inputs: Floats) -> Floats:
        return np.stack([unit.output(inputs) for unit in self.hidden], axis=-1) if self.hidden else inputs

    def total(self, inputs: Floats) -> Floats:
        return self.sees(inputs) @ self.weights + self.bias

    def output(self, inputs: Floats) -> Floats:
        return step(self.total(inputs), smooth=self.smooth)

    def says_yes(self, inputs: Floats) -> Mask:
        return self.total(inputs) > 0

    def corrected(self, case: Floats, residual: float) -> "Perceptron":
        """Each weight moves by `residual` times its input.

        With a hard step this is Rosenblatt's rule. With a smooth one it is gradient descent on the cross-entropy, and
        the slope of the step passes a share of the residual back to each hidden unit.
        """
        seen = self.sees(case)
        shares = residual * self.weights * seen * (1 - seen)
        hidden = tuple(unit.corrected(case, shares[place]) for place, unit in enumerate(self.hidden))
        return Perceptron(self.weights + residual * seen, self.bias + residual, self.smooth, hidden)


def untrained(*, smooth: bool, hidden: bool) -> Perceptron:
    """An arbitrary start. A hidden layer makes every step smooth, since a hard one has no slope to learn from."""
    if not hidden:
        return Perceptron(np.array([-1.0, 0.5]), 0.25, smooth)
    units = Perceptron(np.array([1.0, 1.5]), -0.25, True), Perceptron(np.array([0.5, 1.0]), -1.25, True)
    return Perceptron(np.array([1.0, -1.0]), 0.25, True, units)


def history(start: Perceptron, answers: Mask, passes: int, *, rate: float = 0.5) -> list[Perceptron]:
    """The perceptron before training, and after each pass through CASES."""
    states = [start]
    for _ in range(passes):
        unit = states[-1]
        for case, answer in zip(CASES, answers, strict=True):
            unit = unit.corrected(case, rate * float(answer - unit.output(case)))
        states.append(unit)
    return states
