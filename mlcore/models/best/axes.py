"""The few places at which an input's learned numbers are kept. Every axis ends with a place for blanks."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints

FEWEST_FOR_LABEL = 4
_MOST_LABELS = 60
_TAIL = 0.25  # of the share between two stops


@dataclass(frozen=True, eq=False)
class Position:
    """Where cases lie on an axis: a `share` of the way from place `low` to the next. Labels have no in between."""

    low: Ints
    share: Floats | None = None

    @property
    def corners(self) -> list[tuple[Ints, Floats | float]]:
        if self.share is None:
            return [(self.low, 1.0)]
        return [(self.low, 1 - self.share), (self.low + (self.share > 0), self.share)]

    def read(self, table: Floats) -> Floats:
        """(..., cases) from a `table` of (..., places)."""
        found = table.take(self.low, axis=-1)
        if self.share is not None:
            rises = np.zeros_like(table)
            rises[..., :-1] = table[..., 1:] - table[..., :-1]
            found += rises.take(self.low, axis=-1) * self.share
        return found

    def shares(self, places: int) -> Floats:
        """How much of the cases each place holds."""
        if self.share is None:
            return np.bincount(self.low, minlength=places) / len(self.low)
        onward = np.bincount(self.low, self.share, places)
        held = np.bincount(self.low, minlength=places) - onward
        held[1:] += onward[:-1]
        return held / len(self.low)


@dataclass(frozen=True, eq=False)
class Stops:
    """For an amount or a date. Between stops the model runs straight, and past the last it stays level."""

    stops: Floats
    shift: float | None = None  # if given, "straight" is on the logarithm of the value plus this

    @classmethod
    def through(cls, ordered: Floats, most: int) -> "Stops":
        """Every different value or, if there are too many, evenly spaced ranks and one more in each tail."""
        stops = ordered[np.append(True, ordered[1:] > ordered[:-1])]
        if len(stops) > most:
            rest = ordered[ordered.searchsorted(stops[1]) :]  # a pile of zeros would use up the stops
            steps = np.array([0, _TAIL, *range(1, most - 3), most - 3 - _TAIL, most - 3]) / (most - 3)
            stops = np.unique(np.append(rest[np.rint(steps * (len(rest) - 1)).astype(int)], stops[0]))
        return cls(stops)

    @property
    def places(self) -> int:
        return len(self.stops) + 1

    def measured(self, values: Floats) -> Floats:
        return values if self.shift is None else np.log(np.maximum(values, self.stops[0]) + self.shift)

    def locate(self, values: Floats) -> Position:
        along = np.interp(self.measured(values), self.measured(self.stops), np.arange(len(self.stops)))
        blank = np.isnan(values)
        along[blank] = len(self.stops) - 1
        low = along.astype(np.intp)
        share = along - low
        low += blank
        return Position(low, share)


@dataclass(frozen=True, eq=False)
class Groups:
    """For labels: a place for each common one, then one for the rare and the unseen together."""

    codes: Ints

    @classmethod
    def of(cls, known: Floats) -> "Groups":
        counts = np.bincount(known.astype(np.intp))
        common = np.argsort(-counts, kind="stable")[:_MOST_LABELS]
        return cls(np.sort(common[counts[common] >= FEWEST_FOR_LABEL]))

    @property
    def places(self) -> int:
        return len(self.codes) + 2

    def locate(self, values: Floats) -> Position:
        rare = len(self.codes)
        places = np.full(self.codes.max(initial=0) + 2, rare)
        places[self.codes] = np.arange(rare)
        codes = np.fmin(values, len(places) - 1).astype(np.intp)  # an unseen label, −1, also reads the last
        return Position(places[codes] + np.isnan(values))


Axis = Stops | Groups


def shift_for(ordered: Floats) -> float:
    """What to add to amounts from zero upwards before taking logarithms: nothing, or a round and modest amount."""
    if ordered[0] > 0:
        return 0.0
    positive = ordered[ordered.searchsorted(0, "right") :]
    return float(f"{positive[len(positive) // 10]:.0e}")
