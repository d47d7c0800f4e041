"""Columns that tell the time, as dates or as decimal years, and the cycles that run through them."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading.roles import words_in
from mlcore.table import Column
from mlcore.words import number

DAYS_A_YEAR = 365.25
_TIME_WORDS = {"time", "date", "year", "period", "month", "quarter", "week", "index", "t", "yr", "qtr"}
_ROUNDING = 0.1  # of a month: 1991.58 is August


@dataclass(frozen=True)
class Cycle:
    name: str
    days: float
    labels: tuple[str, ...]


_MONTHS = "January February March April May June July August September October November December"
MONTH = Cycle("month", DAYS_A_YEAR, tuple(_MONTHS.split()))
QUARTER = Cycle("quarter", DAYS_A_YEAR, ("Q1", "Q2", "Q3", "Q4"))
WEEKDAY = Cycle("weekday", 7, ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"))
CYCLES = {cycle.name: cycle for cycle in (MONTH, QUARTER, WEEKDAY)}


def tells_time(column: Column) -> bool:
    """A date, or years such as 1991.5 under a name such as "time"."""
    if column.kind != "number" or column.unit != number or not column.varies:
        return column.kind == "date" and column.varies
    years = np.fmin.reduce(column.values) > 1500 and np.fmax.reduce(column.values) < 2200
    return bool(years) and not _TIME_WORDS.isdisjoint(words_in(column.name).split())


def days_in(column: Column, values: Floats | None = None) -> Floats:
    """Its values, or others like them, as days since 1970."""
    values = column.values if values is None else values
    return values if column.kind == "date" else (values - 1970) * DAYS_A_YEAR


def places_in(cycle: Cycle, column: Column, values: Floats | None = None) -> Floats:
    """Positions in the cycle's labels, for the column's values or others like them."""
    values = column.values if values is None else values
    known = np.abs(values) < 1e7
    safe = np.where(known, values, 0)
    if cycle is WEEKDAY:
        places = (np.floor(safe) + 3) % 7  # 1970 began on a Thursday
    elif column.kind == "date":
        places = np.floor(safe).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) % 12
    else:
        places = np.floor(12 * safe + _ROUNDING) % 12
    return np.where(known, places // 3 if cycle is QUARTER else places, np.nan)


def cycle_of(column: Column, name: str) -> Column:
    """The month, quarter or weekday of each row, as a category."""
    cycle = CYCLES[name]
    return Column(f"{name} of {column.name}", "category", places_in(cycle, column), labels=cycle.labels)


def cycles_in(column: Column) -> list[Cycle]:
    """The cycles that it comes round to again, and is fine enough to show."""
    if not tells_time(column):
        return []
    values = np.unique(column.values[column.known][:: 1 + len(column.values) // 20_000])
    days = days_in(column, values)
    span, found = np.ptp(days), []
    months = np.unique(places_in(MONTH, column, values))
    if span > 1.7 * DAYS_A_YEAR and len(months) > 1 and len(days) > 1.5 * span / DAYS_A_YEAR:
        found.append(QUARTER if len(months) == 4 and (np.diff(months) == 3).all() else MONTH)
    if column.kind == "date" and span >= 20 and np.quantile(np.diff(np.unique(np.floor(days))), 0.25) < 7:
        found.append(WEEKDAY)
    return found
