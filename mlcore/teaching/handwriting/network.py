"""A fully connected neural network that sorts rows into classes, trained by gradient descent in small batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mlcore.arrays import Floats, Ints

BATCH = 32
_REPORT_EVERY = 80 * BATCH  # examples


@dataclass(frozen=True)
class Network:
    """Hidden units pass on their total if it is above zero (ReLU). With no hidden layer it is a linear model."""

    weights: Sequence[Floats]  # (inputs, units) for each layer
    biases: Sequence[Floats]

    @classmethod
    def untrained(cls, sizes: Sequence[int], *, seed: int = 0) -> "Network":
        """`sizes` runs from the number of inputs to the number of classes."""
        rng = np.random.default_rng(seed)
        # Random weights make hidden units differ. A linear model has none, and starts from a clean slate.
        spread = float(len(sizes) > 2)
        weights = [rng.normal(0, spread / shape[0] ** 0.5, shape).astype(np.float32) for shape in pairwise(sizes)]
        return cls(weights, [np.zeros(size, dtype=np.float32) for size in sizes[1:]])

    @property
    def parameters(self) -> int:
        return sum(array.size for array in (*self.weights, *self.biases))

    def copy(self) -> "Network":
        return Network([layer.copy() for layer in self.weights], [layer.copy() for layer in self.biases])

    def activations(self, inputs: Floats) -> list[Floats]:
        """What every layer passes on, from the inputs to each class's probability (softmax)."""
        activations = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            totals = activations[-1] @ weights
            totals += biases
            activations.append(
                np.maximum(totals, 0, out=totals) if len(activations) < len(self.weights) else _softmax(totals)
            )
        return activations

    def probabilities(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]

    def accuracy(self, inputs: Floats, labels: Ints) -> float:
        return float(np.mean(self.probabilities(inputs).argmax(axis=1) == labels))

    def learn(self, inputs: Floats, labels: Ints, rate: float) -> None:
        """One step down the average cross-entropy, in place: every number moves by `rate` times its gradient."""
        *activations, deltas = self.activations(inputs)
        deltas[np.arange(len(labels)), labels] -= 1
        deltas *= rate / len(labels)
        for layer in reversed(range(len(activations))):
            weights, biases, own = self.weights[layer], self.biases[layer], deltas
            if layer:  # backpropagation: the layer before takes its share through the weights, where its units were on
                deltas = own @ weights.T
                deltas *= activations[layer] > 0
            weights -= activations[layer].T @ own
            biases -= own.sum(axis=0)


def _softmax(totals: Floats) -> Floats:
    totals -= totals.max(axis=1, keepdims=True)
    np.exp(np.maximum(totals, -40, out=totals), out=totals)  # tinier numbers are slow to multiply
    totals /= totals.sum(axis=1, keepdims=True)
    return totals


def train(network: Network, inputs: Floats, labels: Ints, *, rate: float, passes: int, seed: int = 0) -> Iterator[int]:
    """Train in place, yielding the number of examples shown so far, at least once a pass.

    The rate falls steadily to nothing, which lets the weights settle. If they grow beyond what a number can hold,
    FloatingPointError is raised and the network is of no further use.
    """
    rng, shown = np.random.default_rng(seed), 0
    for _ in range(passes):
        order = rng.permutation(len(labels))
        for start in range(0, len(order), _REPORT_EVERY):
            with np.errstate(all="ignore"):
                for at in range(start, min(start + _REPORT_EVERY, len(order)), BATCH):
                    rows = order[at : at + BATCH]
                    network.learn(inputs[rows], labels[rows], rate * (1 - shown / (passes * len(order))))
                    shown += len(rows)
            if not all(np.abs(layer).max() < 1e6 for layer in network.weights):
                raise FloatingPointError("the weights blew up")
            yield shown
