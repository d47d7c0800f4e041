"""What a model says about new cases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.arrays import Floats, Mask

FAILS = "fails"  # a model adds this column to mark cases for which it would give an impossible value


@dataclass(frozen=True, eq=False)
class Predictions:
    """For some new cases. `flags` gives each reason for doubt, with the cases that it applies to."""

    inputs: Sequence[Floats]
    columns: Mapping[str, Any]  # "prediction" first
    extrapolating: Mask
    flags: Mapping[str, Mask]
    fails: Mask

    def notes(self) -> list[str]:
        """Each case's reasons for doubt, as one line."""
        notes = np.full(len(self.extrapolating), "", dtype=object)
        for reason, mask in self.flags.items():
            notes[mask & (notes != "")] += "; "
            notes[mask] += reason
        return list(notes)

    def answered(self, case: int) -> bool:
        prediction = self.columns["prediction"][case]
        return isinstance(prediction, str) or (prediction is not None and bool(np.isfinite(prediction)))


@dataclass(frozen=True, eq=False)
class Quote:
    """The prediction for one typed case."""

    predictions: Predictions
    coverage: float
    case: str
    answer: str  # empty where the model fails
    doubt: str
