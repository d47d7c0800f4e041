"""What a column's name and values give away: that it is an ID, a date written as one number, or in a certain unit."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading.dates import calendar_days
from mlcore.reading.units import Stated, words_in
from mlcore.reading.ways import DAY_NUMBERS, FISCAL, TICK, YEAR_AND_MONTH, YEAR_FIRST
from mlcore.table import EXCEL_1970, Column
from mlcore.words import PER_CENT, Unit, number

NUMBERED_DATES = (DAY_NUMBERS, YEAR_AND_MONTH, YEAR_FIRST)
_ID_NAME = re.compile(
    r"(^|.* )(id|no|nr|num|number|ref|reference|code|key|zip|postcode|phone|#|n°|nº)$|(id|#) .*"
    r"|(row|index|serial|record|matter|case|client|customer|account|employee|unnamed 0)"
)
_COUNTS_UP_HONESTLY = re.compile(r"\b(year|month|week|day|quarter|period|age|hour|x|y|jahr|année|año)s?\b")
_DATE_NAME = re.compile(r"(?!.*to date)(.* )?(date|datum|fecha)( of .*)?")
_OF_FIGURES = re.compile(
    r"[$£€%#]|\b(hour|hr|fee|amount|total|value|price|cost|rate|sale|revenue|income|pay|salary|budget|target|actual|"
    r"billed|balance|profit|spend|charge|qty|quantity|count|number|unit|date|year|month|day|time|age|score|weight|size|"
    r"area|share|average|stunden|betrag|preis|datum|heure|montant|prix|hora|importe|monto|precio|fecha|x|y)s?\b"
)
_SHRUNK = re.compile(r"\b(cents?|per)\b")


def name_figures(cells: Sequence[str]) -> bool:
    """Whether most of these are words that head columns of figures, such as "Hours", and not "closed" or "Jo Roe"."""
    named = sum(":" not in cell and bool(_OF_FIGURES.search(words_in(cell))) for cell in cells)
    return 2 * named >= len(cells) > 0


def names_an_id(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(words_in(name)))


def as_dates(column: Column, way: str, day_zero: int) -> Column:
    """Numbers as dates, with a gap for any that is not one. `way` is one of NUMBERED_DATES."""
    whole = np.clip(np.nan_to_num(column.values), 0, 1e8)
    if way == DAY_NUMBERS:
        days = column.values + day_zero
    elif way == YEAR_AND_MONTH:
        days = calendar_days(whole // 100, whole % 100, np.ones(len(whole)))
    else:
        days = calendar_days(whole // 10_000, whole // 100 % 100, whole % 100)
    return replace(column, kind="date", values=days, reading=way, identifier=False)


def recognise(column: Column, day_zero: int = -EXCEL_1970) -> Column:
    if column.kind != "number" or column.unit != number or not column.varies or column.reading in (FISCAL, TICK):
        return column
    words = words_in(column.name)
    values = column.values if column.known.all() else column.values[column.known]
    low, high = column.ends
    if _DATE_NAME.fullmatch(words) and low > 10_000 and high < 80_000:
        return as_dates(column, DAY_NUMBERS, day_zero)
    for way, scale in ((YEAR_FIRST, 10_000), (YEAR_AND_MONTH, 100)):
        if low > 1900 * scale and high < 2100 * scale and _are_whole(values):
            dates = as_dates(column, way, day_zero)
            if (dates.known == column.known).all() and (way == YEAR_FIRST or _may_be_months(words, values)):
                return dates
    counts_up = 4 < len(values) == high - low + 1 and (np.diff(values) == 1).all()
    if ((counts_up and not _COUNTS_UP_HONESTLY.search(words)) or _ID_NAME.fullmatch(words)) and _are_whole(values):
        return replace(column, identifier=True)
    unit = _unit_named(words)
    # Under "Discount %", 0.12 may well mean 12%, so the sign is not written after it.
    return column if unit == number or (unit == PER_CENT and max(-low, high) <= 1) else replace(column, unit=unit)


def _are_whole(values: Floats) -> bool:
    return bool((values == np.rint(values)).all())


def _may_be_months(words: str, values: Floats) -> bool:
    if re.search(r"\b(month|period|date|monat|mois|mes|yyyymm|ym)\b", words):
        return True
    return len(np.unique(values)) > 4 and not _ID_NAME.fullmatch(words) and not re.search("week|quarter", words)


def _unit_named(words: str) -> Unit:
    stated = Stated.by(words)
    if stated.currency != number and not (stated.power or _SHRUNK.search(words)):
        return stated.currency
    return PER_CENT if words.endswith("%") else number
