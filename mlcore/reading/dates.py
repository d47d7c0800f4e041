"""Dates as people write them, as days since 1970. The order of day and month is decided once for a column."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import Ambiguous, InputError
from mlcore.reading.grid import Cells
from mlcore.reading.shapes import STRAY_SHARE, CellGroup
from mlcore.reading.spellings import remembered
from mlcore.table import Column
from mlcore.words import quoted

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day first", "month first", "year first"
ORDERS = {DAY_FIRST: ("c", "b", "a"), MONTH_FIRST: ("c", "a", "b"), YEAR_FIRST: ("a", "b", "c")}  # year, month, day
_OPPOSITE = {DAY_FIRST: MONTH_FIRST, MONTH_FIRST: DAY_FIRST}
_LAST_SHORT_YEAR = 49  # 49 is 2049 and 50 is 1950

# English, French, German, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTHS = (
    "january janvier januar janner enero gennaio januari janeiro",
    "february fevrier februar febrero febbraio februari fevereiro",
    "march mars marz mrz marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_NAME = r"(?P<name>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|er)?"
_GAP = r"(?:\sde\s|\sof\s|[-/.,\s]*)"
_YEAR = r"(?P<year>9999|99)"
_TIME = (
    r"(?:(?:T|,?\s+)(?P<hour>99?):(?P<minute>99)(?::(?P<second>99)(?:[.,]9+)?)?\s*(?P<half>[AP]M)?"
    r"\s*(?:Z|UTC|GMT)?(?:(?P<side>[-+])(?P<zone_hours>99):?(?P<zone_minutes>99)?)?)?"
)
_FORMS = [
    re.compile(rf"\s*(?:[^\W\d]{{2,10}}\.?,?\s+)??{form}{_TIME}\s*", re.I)
    for form in (
        r"(?P<year>9999)[-/.年]\s?(?P<month>99?)(?:[-/.月]\s?(?P<day>99?)[日.]?|月)?",
        r"(?P<a>99?)(?P<mark>[-/.])\s?(?P<b>99?)(?P=mark)\s?(?P<c>9999|99)",
        r"(?P<month>99?)[-/](?P<year>9999)",
        rf"{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}[-/\s]*{_DAY}[-/,\s]+{_YEAR}",
        rf"{_NAME}{_GAP}'?{_YEAR}",
        rf"(?P<year>9999)[-/\s]{_NAME}(?:[-/\s]{_DAY})?",
        r"Q(?P<quarter>9)[-/\s](?P<year>9999)",
        r"(?P<year>9999)[-/\s]?Q(?P<quarter>9)",
    )
]


def _month_named(name: str) -> int | None:
    plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    months = [number for number, names in enumerate(_MONTHS, 1) if len(plain) > 2 and f" {plain}" in f" {names}"]
    return months[0] if len(months) == 1 else None


@remembered
def _understand(shape: str) -> re.Match[str] | None:
    for form in _FORMS if "99" in shape else ():
        if (found := form.fullmatch(shape)) and ("name" not in form.groupindex or _month_named(found["name"])):
            return found
    return None


def is_date(shape: str) -> bool:
    return _understand(shape) is not None


def read_dates(name: str, cells: Cells, shapes: Sequence[CellGroup], asked: str, hints: Collection[str]) -> Column:
    found = _Dates(shapes, len(cells.texts), asked)
    orders = found.possible()
    preferred = [order for order in orders if order in hints or (found.dotted and order == DAY_FIRST)]
    orders = preferred if len(preferred) == 1 else orders
    days = found.readings[orders[0]]
    column = Column(name, "date", days, cells=cells, reading=orders[0])
    other = found.readings.get(_OPPOSITE.get(orders[0], ""), days)
    # Cells that fit either order say nothing, so only those that fit one are weighed against each other.
    against, in_favour = (np.isfinite(other) & ~column.known).sum(), (column.known & ~np.isfinite(other)).sum()
    if against > STRAY_SHARE * (against + in_favour):
        mixed = InputError(f"{quoted(name)} mixes day-first and month-first dates. Use one order throughout.")
        return replace(column, problem=mixed)
    differing = np.flatnonzero(column.known & np.any([days != found.readings[order] for order in orders], axis=0))
    if len(differing):
        row = int(differing[0])
        cell = cells[row]
        meanings = {order: f"{cell} as {column.say(found.readings[order][row])}" for order in orders}
        return replace(column, problem=Ambiguous(name, meanings))
    return column


class _Dates:
    """The dates in one column, under each order that they could be in."""

    def __init__(self, shapes: Sequence[CellGroup], rows: int, asked: str) -> None:
        found = [(shape, parts) for shape in shapes if (parts := _understand(shape.text))]
        unordered = [parts for _, parts in found if "a" in parts.re.groupindex]
        self.dotted = bool(unordered) and all(parts["mark"] == "." for parts in unordered)
        orders = [DAY_FIRST, MONTH_FIRST] if unordered else [""]
        if unordered and all(len(parts["a"]) == len(parts["c"]) == 2 for parts in unordered):
            orders.append(YEAR_FIRST)
        if unordered and asked:
            orders = [asked]
        self.readings = {order: np.full(rows, np.nan) for order in orders}
        for order, days in self.readings.items():
            for shape, parts in found:
                days[shape.rows] = _read(shape, parts, order)

    def possible(self) -> list[str]:
        """The orders under which the most cells are real dates."""
        real = {order: int(np.isfinite(days).sum()) for order, days in self.readings.items()}
        orders = [order for order in real if real[order] == max(real.values())]
        if YEAR_FIRST in orders[1:] and real[YEAR_FIRST]:
            # 25-01-06 is rarely year first: consider it only if the usual orders would scatter the dates.
            spans = {order: np.nanmax(self.readings[order]) - np.nanmin(self.readings[order]) for order in orders}
            if 3 * spans[YEAR_FIRST] >= spans[orders[0]]:
                orders.remove(YEAR_FIRST)
        return orders


def _read(shape: CellGroup, parts: re.Match[str], order: str) -> Floats:
    named = parts.groupdict()
    year_field, month_field, day_field = ORDERS[order] if "a" in named else ("year", "month", "day")
    year, month = shape.field(parts, year_field), shape.field(parts, month_field)
    if len(named[year_field]) <= 2:
        year += np.where(year <= _LAST_SHORT_YEAR, 2000, 1900)
    if "name" in named:
        month += _month_named(named["name"]) or 0
    elif "quarter" in named:
        month = 3 * shape.field(parts, "quarter") - 2
    days = calendar_days(year, month, shape.field(parts, day_field) + (not named.get(day_field)))
    if not named["hour"]:
        return days
    hour = shape.field(parts, "hour")
    if named["half"]:
        hour = hour % 12 + 12 * (named["half"].upper() == "PM")
    zone = 60 * shape.field(parts, "zone_hours") + shape.field(parts, "zone_minutes")
    minutes = 60 * hour + shape.field(parts, "minute") + (zone if named["side"] == "-" else -zone)
    return days + (60 * minutes + shape.field(parts, "second")) / 86_400


def calendar_days(year: Floats, month: Floats, day: Floats) -> Floats:
    """Days since 1970, or NaN where there is no such date."""
    months = (12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (
        each.astype("datetime64[D]").astype(float) for each in (months, months + np.timedelta64(1, "M"))
    )
    real = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (first + day <= following)
    return np.where(real, first + day - 1, np.nan)
