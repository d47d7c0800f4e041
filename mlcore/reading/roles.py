"""What a column's name and values give away: that it is an ID, a date written as one number, or in a certain unit."""

import re
from dataclasses import replace

import numpy as np

from mlcore.reading.dates import calendar_days
from mlcore.table import EXCEL_1970, Column
from mlcore.words import PER_CENT, Unit, number

_ID_NAME = re.compile(
    r"(^|.* )(id|no|nr|num|number|ref|reference|code|key|zip|postcode|phone|#|n°|nº)$|(id|#) .*"
    r"|(row|index|serial|record|matter|case|client|customer|account|employee|unnamed 0)"
)
_COUNTS_UP_HONESTLY = re.compile(r"\b(year|month|week|day|quarter|period|age|hour|x|y|jahr|année|año)s?\b")
_DATE_NAME = re.compile(r"(?!.*to date)(.* )?(date|datum|fecha)( of .*)?")
_CURRENCIES = {"$": "$", "usd": "$", "dollars": "$", "£": "£", "gbp": "£", "€": "€", "eur": "€", "¥": "¥"}
_SCALED = re.compile(r"\b(k|m|mm|bn|000s?|thousands?|millions?|billions?|cents?|per)\b|[$£€](k|m|bn)\b")


def words_in(name: str) -> str:
    """ "ClientID", "client_id" and "Client ID." all give "client id"."""
    return " ".join(re.findall(r"[^\W_]+°?|[#$£€¥%]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def recognise(column: Column) -> Column:
    if column.kind != "number" or column.unit != number or not column.varies:
        return column
    words = words_in(column.name)
    values = column.values if column.known.all() else column.values[column.known]
    if _DATE_NAME.fullmatch(words) and values.min() > 10_000 and values.max() < 80_000:
        return replace(column, kind="date", values=column.values - EXCEL_1970, reading="Excel's day numbers")
    if (values[:100] == np.rint(values[:100])).all() and (values == np.rint(values)).all():
        if values.min() > 19_000_000 and values.max() < 21_000_000:
            whole = np.nan_to_num(column.values)
            days = calendar_days(whole // 10_000, whole // 100 % 100, whole % 100)
            if (np.isfinite(days) == column.known).all():
                return replace(column, kind="date", values=days, reading="year first")
        counts_up = (
            len(values) > 4
            and (values[1:] - 1 == values[:-1]).all()
            and values[1] > values[0]
            and not _COUNTS_UP_HONESTLY.search(words)
        )
        if counts_up or _ID_NAME.fullmatch(words):
            return replace(column, identifier=True)
    unit = _unit_named(words)
    # Under "Discount %", 0.12 may well mean 12%, so the sign is not written after it.
    return column if unit == PER_CENT and np.abs(values).max() <= 1 else replace(column, unit=unit)


def _unit_named(words: str) -> Unit:
    signs = [_CURRENCIES[word] for word in words.split() if word in _CURRENCIES]
    if signs and not _SCALED.search(words):
        return Unit(signs[0])
    return PER_CENT if words.endswith("%") else number
