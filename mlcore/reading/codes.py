"""Whole numbers that stand for labels, such as offices 1 to 5. Fitted as amounts, their gaps would pass unseen."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.reading.categories import MOST_CATEGORIES
from mlcore.reading.units import words_in
from mlcore.table import Column
from mlcore.words import number

CODES = "codes"
_KINDS_OF_THING = (
    "office|branch|region|district|division|department|dept|team|site|location|store|shop|plant|ward|zone|territory|"
    "state|country|county|city|province|court|judge|venue|jurisdiction|sector|industry|occupation|occup|practice area|"
    "type|kind|category|cat|group|segment|channel|brand|product|method|reason|status|race|ethnicity|religion|marital|"
    "party|nationality|language|species|colou?r|shift|season|weekday|day of (the )?week|treatment|diet|sex|gender|"
    "büro|filiale|standort|abteilung|bureau|agence|oficina|sucursal"
)
_NAMES_A_CODE = re.compile(rf"(.* )?(({_KINDS_OF_THING})( (id|no|nr|num|number|#))?|\w*code)")
_NAMES_AN_AMOUNT = re.compile(
    r"\b(n|no|num|number|count|total|size|per|in|at|of(?! (the )?week)|to|from|with|age|years?|days|hours?|time|"
    r"score|rating|level|grade|rank|dose|price|fees?|cost)\b(?!$)"
)
_MEASURED = re.compile(
    r"s$|\b(n|num|number|count|size|age|year|day|hour|time|week|score|rating|level|grade|rank|dose|educ\w*|x|y)\b"
)
_ROWS_A_CODE = 3
_MOST_UNNAMED = 12
_ROWS_COMPARED = 3_000
_MOST_COMPARED = 20
_CLEAR = 4  # standard errors
_JAGGED = 0.4  # of the variation between codes, left over by a smooth curve through them


def label_codes(columns: Mapping[str, Column], settled: Collection[str] = ()) -> dict[str, Column]:
    """The columns, with codes as categories. Those `settled` were read as the user asked."""
    found, amounts = dict(columns), None
    for name, column in columns.items():
        words = words_in(name)
        named = _NAMES_A_CODE.fullmatch(words) and not _NAMES_AN_AMOUNT.search(words)
        if name in settled or (not named and _MEASURED.search(words)) or (codes := _codes_in(column)) is None:
            continue
        if not (named or _is_calendar(words, codes)):
            if column.identifier or not _look_assigned(codes):
                continue
            rows = np.arange(0, len(column.values), 1 + len(column.values) // _ROWS_COMPARED)
            amounts = _own_parts(list(columns.values()), rows) if amounts is None else amounts
            if not any(_jumps_about(column.values[rows], each) for each in amounts.T):
                continue
        places = np.where(column.known, np.searchsorted(codes, column.values), np.nan)
        labels = [f"{code:.0f}" for code in codes]
        found[name] = replace(column, kind="category", values=places, labels=labels, reading=CODES, identifier=False)
    return found


def _codes_in(column: Column) -> Floats | None:
    """Its different values, if they are a few whole numbers that repeat. Ones and zeros need no other reading."""
    if column.kind != "number" or column.unit != number or column.problem or not column.varies:
        return None
    for values in (column.values[: 5 * MOST_CATEGORIES], column.values):
        codes = np.unique(values[np.isfinite(values)])
        if len(codes) > MOST_CATEGORIES or (codes != np.rint(codes)).any():
            return None
    repeat = _ROWS_A_CODE * len(codes) <= column.known.sum()
    return codes if repeat and codes[0] >= 0 and codes[-1] > 1 else None


def _is_calendar(words: str, codes: Floats) -> bool:
    return codes.tolist() == list(range(1, {"month": 13, "quarter": 5}.get(words, 0)))


def _look_assigned(codes: Floats) -> bool:
    """Such as 1, 2, 3, 4, or 10, 20, 30, 40, or 101, 205, 310, 417."""
    steps = np.diff(codes)
    return 4 <= len(codes) <= _MOST_UNNAMED and bool(np.ptp(steps) == 0 or 100 <= codes[0] < codes[-1] < 1000)


def _own_parts(columns: list[Column], rows: Ints) -> Floats:
    """(rows, amounts): what is left of each amount after allowing for the others."""
    amounts: list[Floats] = []
    for column in columns:
        if column.kind == "number" and column.informative and len(amounts) < _MOST_COMPARED:
            values = column.values[rows]
            known = values[column.known[rows]]
            if len(np.unique(known)) > 2 * _MOST_UNNAMED and 1e-60 < np.ptp(known) < 1e60:
                amounts.append(np.nan_to_num((values - known.mean()) / known.std()))
    matrix = np.reshape(amounts, (len(amounts), len(rows))).T
    return np.asarray(matrix @ np.linalg.inv(matrix.T @ matrix / len(rows) + 1e-3 * np.eye(len(amounts))))


def _jumps_about(codes: Floats, amount: Floats) -> bool:
    """Whether the amount clearly rises and falls from code to code, in a way that no smooth curve follows."""
    known = np.isfinite(codes)
    _, places, sizes = np.unique(codes[known], return_inverse=True, return_counts=True)
    if len(sizes) < 4 or sizes.min() < _ROWS_A_CODE:
        return False
    amount = amount[known] - amount[known].mean()
    means = np.bincount(places, amount) / sizes
    within = np.bincount(places, (amount - means[places]) ** 2)
    variances = np.maximum(within / (sizes - 1), within.sum() / (len(amount) - len(sizes))) / sizes
    rises = np.triu(means - means[:, None]) / np.sqrt(variances + variances[:, None] + 1e-300)
    order = np.arange(len(sizes))
    smooth = np.polyval(np.polyfit(order, means, 2, w=np.sqrt(sizes)), order)
    between, left = sizes @ means**2, sizes @ (means - smooth) ** 2
    return bool(min(rises.max(), -rises.min()) > _CLEAR and left > _JAGGED * between and between > 0.2 * within.sum())
