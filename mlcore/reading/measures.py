"""Amounts written in two or three parts: 7:30 is 7.5 hours, and 6'3" is 75 inches."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading.shapes import CellGroup
from mlcore.words import Unit


@dataclass(frozen=True)
class Measure:
    reading: str
    unit: Unit
    patterns: Sequence[str]
    worth: Mapping[str, float]  # of each named group, in the unit

    def match(self, shape: str) -> re.Match[str] | None:
        matches = (re.fullmatch(rf"\s*(?P<minus>[-−])?{pattern}\s*", shape, re.I) for pattern in self.patterns)
        return next(filter(None, matches), None) if "9" in shape else None

    def values(self, shapes: Sequence[CellGroup], rows: int) -> Floats:
        values = np.full(rows, np.nan)
        for shape in shapes:
            if found := self.match(shape.text):
                parts = (
                    shape.field(found, name) * worth / 10 ** len(re.sub(r"^9*[.,]?", "", found[name]))
                    for name, worth in self.worth.items()
                    if found.groupdict().get(name)
                )
                values[shape.rows] = sum(parts) * (-1 if found["minus"] else 1)
        return values


_DECIMAL = r"9+(?:[.,]9{1,2})?"
HOURS = Measure(
    "hours and minutes",
    Unit(suffix=" hours"),
    (
        r"(?P<hours>9+):(?P<minutes>99)(?::(?P<seconds>99(?:[.,]9+)?))?(?:\s*h(?:rs?)?)?",
        rf"(?P<hours>{_DECIMAL})\s*h(?:(?:ou)?rs?)?(?:\s*(?P<minutes>99?)\s*(?:m(?:in(?:ute)?s?)?)?)?",
        r"PT(?P<hours>9+)H(?P<minutes>99?)M(?P<seconds>99?(?:[.,]9+)?)S",  # as an .ods file stores more than a day
        r"(?P<minutes>9+)\s*m(?:in(?:ute)?s?)?",
    ),
    {"hours": 1, "minutes": 1 / 60, "seconds": 1 / 3600},
)
INCHES = Measure(
    "feet and inches",
    Unit(suffix=" in"),
    (
        r"""(?P<feet>99?)\s*(?:['’′]|ft\.?|feet)(?:[\s-]*(?P<inches>99?(?:[.,]9{1,2})?)\s*(?:["”″]|''|in\.?|inches)?)?""",
    ),
    {"feet": 12, "inches": 1},
)
MEASURES = (HOURS, INCHES)
