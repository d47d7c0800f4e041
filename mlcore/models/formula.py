"""A model as a sum that a spreadsheet can work out: a start, and a part for each input or pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mlcore.arrays import Floats
from mlcore.models.calendar import Cycle
from mlcore.models.design import Amount, Design, Labels, Season

Link = Literal["plain", "logarithm", "log-odds"]


@dataclass(frozen=True, eq=False)
class Along:
    """An amount's places: each stop, then blank. Between stops a part runs straight, and past the ends it is level."""

    input: int
    stops: Floats
    shift: float | None = None  # if given, "straight" is on the logarithm of the amount plus this
    straight_on: bool = False  # past the ends too


@dataclass(frozen=True, eq=False)
class Among:
    """A label's places: each label, then any other, then blank. With a `cycle`, they are a date's months or days."""

    input: int
    labels: Sequence[str]
    cycle: Cycle | None = None


@dataclass(frozen=True, eq=False)
class Lookup:
    name: str
    axes: tuple[Along | Among, ...]
    heights: Floats  # a dimension for each axis


@dataclass(frozen=True, eq=False)
class Weighted:
    input: int
    amount: Amount
    weights: Floats


@dataclass(frozen=True, eq=False)
class Formula:
    start: float
    parts: Sequence[Lookup | Weighted]
    link: Link = "plain"  # what the sum is: the prediction, the logarithm of it plus `shift`, or log-odds
    shift: float = 0.0
    limits: tuple[float, float] = (-np.inf, np.inf)
    held_within: bool = False  # otherwise a sum past the limits is no prediction
    takes_blanks: bool = False
    start_name: str = "intercept"


def parts_of(design: Design, weights: Floats) -> list[Lookup | Weighted]:
    return [
        _part(place, part, weights[span])
        for place, (part, span) in enumerate(zip(design.parts, design.slices, strict=True))
    ]


def _part(place: int, part: Amount | Labels, weights: Floats) -> Lookup | Weighted:
    name = part.column.name
    if isinstance(part, Season):
        heights = part.encode(np.arange(len(part.cycle.labels) + 2.0)) @ weights
        return Lookup(name, (Among(part.place, part.cycle.labels, part.cycle),), heights)
    if isinstance(part, Labels):
        labels = [part.column.labels[code] for code in (part.usual, *part.others)]
        return Lookup(name, (Among(place, labels),), np.array([0, *weights, part.shares @ weights, 0]))
    if not len(part.knots):
        return Weighted(place, part, weights)
    values = part.column.values
    stops = np.unique([values.min(), *part.knots, values.max() + np.ptp(values)])
    return Lookup(name, (Along(place, stops, straight_on=True),), np.append(part.encode(stops) @ weights, 0))
