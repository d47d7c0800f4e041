"""What a model says about new cases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.table import Column

FAILS = "fails"  # a model adds this column to mark cases for which it would give an impossible value
Estimates = tuple[dict[str, Any], dict[str, Mask]]  # the columns of a prediction, and the model's own flags
_CELLS_A_BATCH = 500_000
_NOTHING = {"b": False, "O": None}


def in_batches(
    estimate: Callable[[Sequence[Floats]], Estimates], inputs: Sequence[Column], values: Sequence[Floats], among: Mask
) -> Estimates:
    """A model may spread each case over a column for every label, so it is given only so many at a time."""
    rows, width = np.flatnonzero(among), sum(len(each.labels) + 3 for each in inputs)
    gathered: Estimates = {}, {}
    for batch in np.array_split(rows, 1 + len(rows) * width // _CELLS_A_BATCH):
        for whole, part in zip(gathered, estimate([each[batch] for each in values]), strict=True):
            for name, found in part.items():
                if name not in whole:
                    whole[name] = np.full(len(among), _NOTHING.get(found.dtype.kind, np.nan), found.dtype)
                whole[name][batch] = found
    return gathered


@dataclass(frozen=True, eq=False)
class Predictions:
    """For some new cases. `flags` gives each reason for doubt, with the cases that it applies to."""

    inputs: Sequence[Floats]
    columns: Mapping[str, Any]  # "prediction" first
    extrapolating: Mask
    flags: Mapping[str, Mask]
    fails: Mask
    coverage: float

    def notes(self) -> list[str]:
        """Each case's reasons for doubt, as one line."""
        codes, lines = self.different_notes()
        return [lines[code] for code in codes.tolist()]

    def different_notes(self) -> tuple[Ints, list[str]]:
        """Each case's position among the different lines, and those lines."""
        codes, lines = np.zeros(len(self.extrapolating), dtype=np.int32), [""]
        for reason, mask in self.flags.items():
            earlier, places = np.unique(codes[mask], return_inverse=True)
            codes[mask] = len(lines) + places
            lines += [f"{lines[code]}; {reason}".removeprefix("; ") for code in earlier]
        return codes, lines

    @np.errstate(all="ignore")
    def rounded(self, cases: slice) -> dict[str, Any]:
        """The columns with four digits or to the whole unit, and with more only where a range is narrower."""
        columns = {name: each[cases] for name, each in self.columns.items()}
        figures = [each for each in columns.values() if each.dtype != object]
        size = np.fmax.reduce(np.abs(figures[:2]))
        width = np.abs(columns["high"] - columns["low"]) if "low" in columns else size
        finest = np.clip(width / 100, size / 1e9, size / 1e3)
        scale = 10.0 ** np.clip(np.nan_to_num(-np.floor(np.log10(finest)), posinf=0), 0, 300)
        rounded = {
            name: each if each.dtype == object else np.rint(each * scale) / scale + 0.0
            for name, each in columns.items()
        }
        if "chance" in rounded:  # which rounding must not turn into a certainty
            for name in ("chance", "low", "high"):
                rounded[name] = np.clip(rounded[name], 1e-6, 0.999999)
        return rounded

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
    echo: str  # how the typed values were read, where that is not plain to see
