"""Whether a new case is like the ones a model learned from, and which of those it is most like."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Labels
from mlcore.stats import evidence
from mlcore.stats.extrapolation import Reach
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import listing, quoted

_ROWS = 20_000
_MARGIN = 1.15  # how much stranger than the strangest known case counts as never seen
_MOST_FOR_NEIGHBOURS = 4  # with more inputs, every case is far from its neighbours
_COMBINATION = "these values were never seen together"


class Familiar:
    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._amounts = [place for place, column in enumerate(cases.inputs) if column.kind != "category"]
        self._labels = [place for place, column in enumerate(cases.inputs) if column.kind == "category"]

    @cached_property
    def reaches(self) -> dict[str, Reach]:
        """For each number or date."""
        amounts = [self._cases.inputs[place] for place in self._amounts]
        return {each.name: Reach.of(each.values, logged=self._cases.is_logged(each)) for each in amounts}

    def describe(self, column: Column) -> str:
        """The values of an input that the model has seen."""
        if column.kind == "category":
            return listing(map(column.say, np.unique(column.values)), most=10)
        reach = self.reaches[column.name]
        gaps = "".join(f", except {column.say(start)} to {column.say(end)}" for start, end in reach.gaps)
        return f"{column.say(reach.low, 4)} to {column.say(reach.high, 4)}{gaps}"

    def flags(self, values: Sequence[Floats]) -> dict[str, Mask]:
        """Each reason for calling a prediction an extrapolation, and the cases that it applies to."""
        flags = {}
        for column, new in zip(self._cases.inputs, values, strict=True):
            name = quoted(column.name)
            if column.kind == "category":
                flags[f"{name} has a label that was never seen"] = np.isfinite(new) & ~np.isin(new, column.values)
            else:
                reach = self.reaches[column.name]
                flags[f"{name} is below the lowest seen, {column.say(reach.low, 4)}"] = new < reach.low
                flags[f"{name} is above the highest seen, {column.say(reach.high, 4)}"] = new > reach.high
                flags[f"{name} is in a wide gap in the data"] = reach.in_gap(new)
        ordinary = np.isfinite(values).all(axis=0) & ~np.any(list(flags.values()), axis=0)
        if len(values) > 1 and ordinary.any():
            flags[_COMBINATION] = np.zeros(len(ordinary), dtype=bool)
            flags[_COMBINATION][ordinary] = self._never_together([each[ordinary] for each in values])
        return {reason: mask for reason, mask in flags.items() if mask.any()}

    def _never_together(self, values: Sequence[Floats]) -> Mask:
        strange = np.zeros(len(values[0]), dtype=bool)
        if len(self._labels) > 1:
            known = [self._cases.inputs[place].values for place in self._labels]
            strange |= ~np.isin(_combined([values[place] for place in self._labels]), _combined(known))
        if self._amounts:
            strange |= self._cloud.excludes(values)
        return strange

    @cached_property
    def _cloud(self) -> "_Cloud":
        return _Cloud(self._cases, self._amounts, self._labels)

    def most_similar(self, values: Sequence[Floats], how_many: int = 5) -> Ints:
        """Positions among the cases, nearest first, for one new case. Amounts are compared by rank."""
        distances = np.zeros(len(self._cases))
        for column, new in zip(self._cases.inputs, values, strict=True):
            if column.kind == "category":
                distances += column.values != new[0]
            else:
                place = _Places(column.values[evidence.spaced(len(distances), _ROWS)])
                nearness = np.abs(column.values - new[0]) / (np.ptp(column.values) or 1)  # a sample may not vary
                distances += (
                    nearness if len(values) == 1 else (place(column.values) - place(new)) ** 2 / 4 + 1e-6 * nearness
                )
        nearest = np.argpartition(distances, min(how_many, len(distances)) - 1)[:how_many]
        return nearest[np.lexsort((nearest, distances[nearest]))]


def _combined(labels: Sequence[Floats]) -> Ints:
    """One number for each combination of labels."""
    mixed = np.zeros(len(labels[0]), dtype=np.uint64)
    for each in labels:
        mixed = mixed * np.uint64(1_000_003) + each.astype(np.uint64)
    return mixed


class _Places:
    """Where values stand among the known ones, on a bell-shaped scale that tames long tails."""

    def __init__(self, known: Floats) -> None:
        self._values, first = np.unique(known, return_index=True)
        self._scores = evidence.normal_scores(known)[first]

    def __call__(self, values: Floats) -> Floats:
        return np.asarray(np.interp(values, self._values, self._scores))


class _Cloud:
    """The known amounts as a cloud of points, each measured from the usual for its labels."""

    def __init__(self, cases: Cases, amounts: list[int], labels: list[int]) -> None:
        sample = cases.at_most(_ROWS)
        known = [column.values for column in sample.inputs]
        self._places = {place: _Places(known[place]) for place in amounts}
        self._labels = {place: Labels(sample.inputs[place]) for place in labels}
        marks = self._marks(known)
        self._usual = {place: fit_linear(marks, scale(known[place])) for place, scale in self._places.items()}
        offsets = self._offsets(known)
        spreads, axes = np.linalg.eigh(np.atleast_2d(np.cov(offsets.T)))
        self._whitener = axes / np.sqrt(np.maximum(spreads, 1e-4))
        points = offsets @ self._whitener
        everyone = points if sample is cases else self._offsets([each.values for each in cases.inputs]) @ self._whitener
        self._radius = _MARGIN * np.linalg.norm(everyone, axis=1).max()
        self._neighbours = None
        if 1 < len(amounts) <= _MOST_FOR_NEIGHBOURS:
            from mlcore.stats.neighbours import Neighbours  # slow to import, and not needed for one input

            self._neighbours = Neighbours(points, np.zeros(len(points), dtype=int))
            self._gap = max(_MARGIN * self._neighbours.widest_gap(), 1.0)

    def _marks(self, values: Sequence[Floats]) -> Floats:
        blocks = [part.encode(values[place]) for place, part in self._labels.items()]
        return np.hstack([np.zeros((len(values[0]), 1)), *blocks])

    def _offsets(self, values: Sequence[Floats]) -> Floats:
        marks = self._marks(values)
        return np.column_stack(
            [scale(values[at]) - self._usual[at].predict(marks) for at, scale in self._places.items()]
        )

    def excludes(self, values: Sequence[Floats]) -> Mask:
        points = self._offsets(values) @ self._whitener
        outside = np.linalg.norm(points, axis=1) > self._radius
        if self._neighbours:
            outside |= self._neighbours.poll(points, 1).distances[:, 0] > self._gap
        return np.asarray(outside)
