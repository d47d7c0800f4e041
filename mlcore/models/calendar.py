"""Columns that tell the time, as dates or as decimal years, and the cycles that run through them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading.dates import calendar_days
from mlcore.reading.units import words_in
from mlcore.table import Column, Table
from mlcore.words import number

DAYS_A_YEAR = 365.25
_TIME_WORDS = {"time", "date", "year", "period", "month", "quarter", "week", "index", "t", "yr", "qtr"}
_PERIOD_NAMES = {"t", "period", "day", "week", "month", "quarter", "year"}
_MOST_JOINED = 12_000
_MOST_DRAWN = 1_500
ROUNDING = 0.1  # of a month: 1991.58 is August


@dataclass(frozen=True)
class Cycle:
    name: str
    round: str
    labels: tuple[str, ...]


_MONTHS = "January February March April May June July August September October November December"
MONTH = Cycle("month", "year", tuple(_MONTHS.split()))
QUARTER = Cycle("quarter", "year", ("Q1", "Q2", "Q3", "Q4"))
WEEKDAY = Cycle("weekday", "week", ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"))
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


def counts_periods(column: Column) -> bool:
    """Plain numbers under a name such as "Week" or "t"."""
    return column.kind == "number" and column.unit == number and words_in(column.name) in _PERIOD_NAMES


def year_and_period(table: Table) -> tuple[Column, Column] | None:
    """A column of years and one of months or quarters, if it has both."""
    named = {words_in(name): column for name, column in table.by_name.items() if not column.problem}
    year, period = named.get("year") or named.get("yr"), named.get(MONTH.name) or named.get(QUARTER.name)
    return (year, period) if year and period and year.kind == "number" else None


def joined(year: Column, period: Column) -> Column:
    """The first day of each row's month or quarter."""
    cycle = CYCLES[words_in(period.name)]
    numbers = period.values
    if period.kind != "number":
        places = {label[:3].lower(): place for place, label in enumerate(cycle.labels, 1)}
        places |= {str(place): place for place in places.values()}
        numbers = np.array([places.get(text.strip().lstrip("0")[:3].lower(), 0) for text in period.texts()], float)
    years, numbers = (np.clip(np.nan_to_num(each), 0, 9_999) for each in (year.values, numbers))
    days = calendar_days(years, (numbers - 1) * (12 // len(cycle.labels)) + 1, np.ones(len(years)))
    return Column(f"{year.name} and {period.name}", "date", days)


def with_joined_date(table: Table) -> Table:
    """With its years and months as one date, if they run in order. Financial years do not, and would be misdated."""
    if len(table) > _MOST_JOINED or not (parts := year_and_period(table)):
        return table
    date = joined(*parts)
    steps = np.sign(np.diff(date.values[date.known]))
    if date.name in table.by_name or not len(steps) or abs(steps.sum()) < len(steps):
        return table
    return replace(table, by_name={**table.by_name, date.name: date})


def periods_in(cycle: Cycle, column: Column, values: Floats | None = None) -> Floats:
    """The column's values, or others like them, as whole months, quarters or days from the start of some round."""
    values = column.values if values is None else values
    known = np.abs(values) < 1e7
    safe = np.where(known, values, 0)
    if cycle is WEEKDAY:
        periods = np.floor(safe) + 3  # 1970 began on a Thursday
    elif column.kind == "date":
        periods = np.floor(safe).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    else:
        periods = np.floor(12 * safe + ROUNDING)
    return np.where(known, periods // 3 if cycle is QUARTER else periods, np.nan)


def places_in(cycle: Cycle, column: Column, values: Floats | None = None) -> Floats:
    """Positions in the cycle's labels."""
    return periods_in(cycle, column, values) % len(cycle.labels)


def can_show(column: Column, name: str) -> bool:
    return column.kind == "date" or (
        tells_time(column) and name != WEEKDAY.name and bool((column.values % 1 > 0).any())
    )


def cycle_of(column: Column, name: str) -> Column:
    """The month, quarter or weekday of each row, as a category."""
    cycle = CYCLES[name]
    whole = f"the {cycle.round}" if words_in(column.name) == name else column.name
    return Column(f"{name} of {whole}", "category", places_in(cycle, column), labels=cycle.labels)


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


def each_period(column: Column, names: Sequence[str], span: Floats) -> Floats:
    """A time in every period of the finest of these cycles, across `span`, for drawing."""
    cycle = next(each for each in (WEEKDAY, MONTH, QUARTER) if each.name in names)
    fine = np.union1d(np.linspace(span.min(), span.max(), 40 * _MOST_DRAWN), column.values[:_MOST_DRAWN])
    firsts = fine[np.unique(periods_in(cycle, column, fine), return_index=True)[1]]
    return np.union1d(firsts if len(firsts) <= _MOST_DRAWN else span, [span.max(), column.values.max()])
