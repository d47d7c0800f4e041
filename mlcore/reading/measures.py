"""Amounts written in two or three parts: 7:30 is 7.5 hours, and 6'3" is 75 inches."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import Ambiguous
from mlcore.reading import units
from mlcore.reading.grid import Cells
from mlcore.reading.numbers import read_amounts
from mlcore.reading.shapes import CellGroup
from mlcore.reading.ways import HOURS_FIRST, MINUTES_FIRST, Guide, joined
from mlcore.table import Column
from mlcore.words import Unit, number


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
                total = np.sum(list(parts), axis=0)
                if half := found.groupdict().get("half"):
                    total = total % 12 + 12 * (half.lower() == "p")
                values[shape.rows] = -total if found["minus"] else total
        return values


_OF_MINUTES = re.compile(r"(?<!h:)(?<!hours and )\b(mins?|minutes|mm?:ss|pace)\b", re.I)
_DECIMAL = r"9+(?:[.,]9{1,2})?"
_PARTS_OF_AN_HOUR = {"hours": 1, "minutes": 1 / 60, "seconds": 1 / 3600}
HOURS = Measure(
    HOURS_FIRST,
    units.HOURS,
    (
        r"(?P<hours>9+):(?P<minutes>99)(?::(?P<seconds>99(?:[.,]9+)?))?(?:\s*h(?:rs?)?)?",
        rf"(?P<hours>{_DECIMAL})\s*h(?:(?:ou)?rs?)?(?:\s*(?P<minutes>99?)\s*(?:m(?:in(?:ute)?s?)?)?)?",
        r"(?P<minutes>9+)\s*m(?:in(?:ute)?s?)?(?:\s*(?P<seconds>99?)\s*s(?:ec(?:ond)?s?)?)?",
        r"(?P<minutes>9+):(?P<seconds>99[.,]9+)",
        r"(?P<days>9+)(?:\s*d(?:ays?)?,?\s+|\.)(?P<hours>99?):(?P<minutes>99):(?P<seconds>99(?:[.,]9+)?)",
        r"(?P<hours>99?):(?P<minutes>99)(?::(?P<seconds>99))?\s*(?P<half>[ap])\.?m\.?",
    ),
    {"days": 24} | _PARTS_OF_AN_HOUR,
)
_MINUTES = replace(HOURS, patterns=(r"(?P<minutes>9+):(?P<seconds>99)", *HOURS.patterns))
INCHES = Measure(
    "feet and inches",
    Unit(suffix=" in"),
    (
        r"""(?P<feet>99?)\s*(?:['’′]|ft\.?|feet)(?:[\s-]*(?P<inches>99?(?:[.,]9{1,2})?)\s*(?:["”″]|''|in\.?|inches)?)?""",
    ),
    {"feet": 12, "inches": 1},
)
MEASURES = (HOURS, INCHES)


def read_measure(
    name: str, cells: Cells, shapes: Sequence[CellGroup], kinds: Counter[str], guide: Guide
) -> Column | None:
    """Cells such as "2h" and "45m" pass for amounts, so one "1h 30m" among them decides. Beside 7:30, 7.5 is hours."""
    for measure in (each for each in MEASURES if kinds[each.reading]):
        values = measure.values(shapes, len(cells))
        matched = np.isfinite(values)
        column = Column(name, "number", values, measure.unit, (), cells, measure.reading)
        if measure is HOURS:
            column = _hours_or_minutes(column, shapes, guide)
            bare = read_amounts(name, cells, [each for each in shapes if not matched[each.rows[0]]], guide)
            if bare and bare.known.any() and bare.unit == number:
                column = _with_bare(column, bare)
        if column.known.sum() > kinds.total() / 2:
            return column
    return None


def _with_bare(hours: Column, bare: Column) -> Column:
    """Bare numbers are hours, unless the name says that they are minutes or seconds."""
    stated = units.Stated.by(hours.name).measure
    times = units.ratio(units.HOURS, stated)
    values = np.where(hours.known, hours.values * (times or 1), bare.values)
    reading, problem = joined(hours.reading, bare.reading), hours.problem or bare.problem
    return replace(hours, values=values, unit=stated if times else hours.unit, reading=reading, problem=problem)


def _hours_or_minutes(column: Column, shapes: Sequence[CellGroup], guide: Guide) -> Column:
    """Beside 1:05:00, or under a name such as "Minutes", 45:10 need not be 45 hours."""
    as_minutes = _MINUTES.values(shapes, len(column.values))
    doubtful = column.known & (as_minutes != column.values)
    way = guide.pick([HOURS_FIRST, MINUTES_FIRST])
    if way == MINUTES_FIRST:
        return replace(column, values=as_minutes, reading=way)
    with_seconds = any(each.text.count(":") == 2 or re.search(r":99[.,]9", each.text) for each in shapes)
    if way or not doubtful.any() or not (with_seconds or _OF_MINUTES.search(column.name)):
        return column
    cell = column.cells[int(doubtful.argmax())]
    first, second = cell.split(":")
    meanings = {
        HOURS_FIRST: f"{cell} as {first} hours {second} minutes",
        MINUTES_FIRST: f"{cell} as {first} minutes {second} seconds",
    }
    return replace(column, problem=Ambiguous(column.name, meanings))
