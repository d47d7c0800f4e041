"""Whether a new case is like the ones a model learned from, and which of those it is most like."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.design import Labels
from mlcore.stats import evidence
from mlcore.stats.extrapolation import Cloud, NormalScores, Reach
from mlcore.table import Column
from mlcore.words import listing, quoted

_CELLS_A_BATCH = 500_000  # each case is spread over a column for every label
_ROWS = 20_000
_COMBINATION = "these values were never seen together"


class Familiar:
    def __init__(self, cases: Cases, label_sets: Sequence[Sequence[str]] | None = None) -> None:
        """`label_sets` are the columns whose labels must have been seen together: by default, all as one set."""
        self._cases = cases
        self._amounts = [place for place, column in enumerate(cases.inputs) if column.kind != "category"]
        self._labels = [place for place, column in enumerate(cases.inputs) if column.kind == "category"]
        self._label_sets = [
            [place for place in self._labels if cases.inputs[place].name in names]
            for names in ([cases.request.x] if label_sets is None else label_sets)
        ]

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
        ends = np.round(reach.gaps) if column.holds_years else reach.gaps
        gaps = "".join(f", except {column.say(start)} to {column.say(end)}" for start, end in ends)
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
        for places in self._label_sets:
            if len(places) > 1:
                known = [self._cases.inputs[place].values for place in places]
                strange |= ~np.isin(_combined([values[place] for place in places]), _combined(known))
        step = _CELLS_A_BATCH // sum(len(each.labels) + 1 for each in self._cases.inputs) + 1
        for at in range(0, len(strange) if self._amounts else 0, step):
            strange[at : at + step] |= self._cloud.excludes(*self._arrays([each[at : at + step] for each in values]))
        return strange

    @cached_property
    def _cloud(self) -> Cloud:
        known = [column.values for column in self._cases.inputs]
        return Cloud(*self._arrays(known), evidence.spaced(len(self._cases), _ROWS))

    @cached_property
    def _encodings(self) -> dict[int, Labels]:
        sample = self._cases.at_most(_ROWS)
        return {place: Labels(sample.inputs[place]) for place in self._labels}

    def _arrays(self, values: Sequence[Floats]) -> tuple[Floats, Floats | None]:
        """The amounts, and dummies for any labels."""
        dummies = [labels.encode(values[place]) for place, labels in self._encodings.items()]
        return np.array([values[place] for place in self._amounts]).T, np.hstack(dummies) if dummies else None

    def most_similar(self, values: Sequence[Floats], how_many: int = 5) -> Ints:
        """Positions among the cases, nearest first, for one new case. Amounts are compared by rank."""
        distances = np.zeros(len(self._cases))
        for column, new in zip(self._cases.inputs, values, strict=True):
            if np.isnan(new[0]):
                continue
            if column.kind == "category":
                distances += column.values != new[0]
            else:
                place = NormalScores(column.values[evidence.spaced(len(distances), _ROWS)])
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
