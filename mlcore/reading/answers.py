"""Answers as forms record them: numbered with their meaning, ticked or left blank, or coded 99 for none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import Ambiguous
from mlcore.reading import arrow
from mlcore.reading.categories import is_missing
from mlcore.reading.grid import Cells
from mlcore.reading.ways import AS_AMOUNTS, AS_GAPS, SCALE, TICK, Guide, joined
from mlcore.table import Column, loosely
from mlcore.words import count, listing, quoted

_WORDS = r"(?P<words>[^\W\d][^\d()]{1,60})"
_NUMBERED = [
    re.compile(pattern)
    for pattern in (
        rf"[(\[]?(?P<number>-?\d\d?)(?:\s*(?P<mark>[-–—=:.)\]])\s*|\s+){_WORDS}",
        rf"(?P<number>-?\d\d?)\s*(?P<mark>\(){_WORDS}\)",
        rf"{_WORDS}(?P<mark>\(|[-–=:]\s)\s*(?P<number>\d\d?)\)?",
        r"(?P<number>-?\d\d?)(?P<mark>)(?P<words>)",
    )
]
_OF_A_SCALE = re.compile(
    r"\b(very|strongly|extremely|not at all|somewhat|neutral|neither|(dis)?agree|(dis|un)?satisfied|(un)?likely|"
    r"poor|bad|fair|good|excellent|never|rarely|often|always|low(est)?|high(est)?|worst|best|mild|severe|"
    r"sehr|très|muy|molto)\b",
    re.I,
)
_NO_ANSWER = re.compile(r"(do ?n.?t|do not) know|no (opinion|answer)|not applicable|prefer not.*|refused|n/a|missing")
_OUT_OF = re.compile(r"\s*(?P<mark>0|[1-9]\d*(\.\d+)?)\s*(/|out of)\s*(?P<top>5|10|20|100)\s*")
_MOST_ANSWERS = 30
_TICKS = {
    "x",
    "✓",
    "✔",
    "✔️",
    "√",
    "☑",
    "☒",
    "✅",
    "•",
    "*",
    "y",
    "yes",
    "true",
    "checked",
    "on",
    "ja",
    "oui",
    "sí",
    "1",
}
_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_ALWAYS_CODES = {*_NINES[1:], *(-each for each in _NINES), 999.9, 999.99, 9999.9, 9999.99, -999.9, -99.9, -99.99}
_CODES = {*_ALWAYS_CODES, 9, 99, 99.9, 77, 88, 97, 98, 777, 888, 997, 998, 7777, 8888, 9997, 9998, -1, -7, -8, -9}
_CODES |= {-77, -88, -97, -98, -888, -998, -32767, -32768}
_FIRST_DAYS = ("0001", "1753", "1899-12-30", "1899-12-31", "1900", "1904", "1970")
_LAST_DAYS = ("2099-12-31", "2999-12-31", "4712-12-31", "9999", "9999-12-31")
_NO_DATE = np.array([*_FIRST_DAYS, *_LAST_DAYS], dtype="datetime64[D]").astype(float)
_DECADES = 20 * 365
_ROWS_COMPARED = 5_000


def read_scale(name: str, cells: Cells, sample: Sequence[str], guide: Guide) -> Column | None:
    """Answers such as "1 - Very poor" as their numbers. "1 - North" and "2 - South" stay labels."""
    told = bool(guide.pick([SCALE]) or guide.kind == "number")
    if len(set(sample)) > _MOST_ANSWERS or not any(_numbered(text.strip()) for text in set(sample)):
        return None
    codes, texts = cells.distinct()
    if len(texts) > 2 * _MOST_ANSWERS:
        return None
    found = {text: _numbered(text.strip()) for text in texts if not is_missing(text) and not _no_answer(text)}
    parts = [each for each in found.values() if each]
    meanings = {(int(each["number"]), loosely(each["words"])) for each in parts if each["words"]}
    numbers, words = {number for number, _ in meanings}, {word for _, word in meanings}
    if not meanings or len(parts) < len(found) or not len(meanings) == len(numbers) == len(words):
        return None
    marked, bare = any(each["mark"] for each in parts), any(not each["words"] for each in parts)
    if not (_OF_A_SCALE.search(" ".join(words)) or (marked and (bare or told))):
        return None
    values = [
        int(each["number"]) if (each := found.get(text)) and not _no_answer(each["words"]) else np.nan for text in texts
    ]
    return Column(name, "number", np.array(values, dtype=float)[codes], cells=cells, reading=SCALE)


def read_marks(name: str, cells: Cells, sample: Sequence[str]) -> Column | None:
    """Scores such as "4 / 5", all out of the same round number, as the first number."""
    if not any(_OUT_OF.fullmatch(text) for text in sample[:10]) or len(set(sample)) > 2 * _MOST_ANSWERS:
        return None
    codes, texts = cells.distinct()
    found = [_OUT_OF.fullmatch(text) for text in texts]
    tops = {each and each["top"] for each, text in zip(found, texts, strict=True) if not is_missing(text)}
    values = np.array([float(each["mark"]) if each else np.nan for each in found])
    if len(tops) > 1 or not (top := tops.pop()) or np.nanmax(values) > int(top):
        return None
    note = f"{quoted(name)} was read as marks out of {top}."
    return Column(name, "number", values[codes], cells=cells, note=note)


def _numbered(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in _NUMBERED)), None)


def _no_answer(text: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(loosely(text)))


def read_ticks(column: Column, guide: Guide) -> Column:
    """One mark in some rows and nothing in the others is a yes or no, as 1 or 0."""
    told = guide.pick([TICK])
    if column.cells is None or (not told and (guide.kind or column.varies or column.problem)):
        return column
    ticked = arrow.not_empty(column.cells.texts)
    if not told and (ticked.all() or not ticked.any() or loosely(column.cells[int(ticked.argmax())]) not in _TICKS):
        return column
    codes, texts = column.cells.distinct()
    marks = [loosely(text) for text in texts]
    if not told and not {*marks} <= {*_TICKS, ""}:
        return column
    values = np.array([mark not in ("", "0", "no", "n", "false") for mark in marks], dtype=float)[codes]
    mark = quoted(column.cells[int(values.argmax())])
    note = f"In {quoted(column.name)}, {mark} was read as 1 and a blank as 0."
    return Column(column.name, "number", values, cells=column.cells, reading=TICK, note=note)


def question_codes(column: Column, guide: Guide) -> Column:
    """Asks about numbers such as 99 and −999 that look like codes for no answer."""
    if not column.holds_figures or column.identifier or column.problem or not column.varies:
        return column
    way = guide.told([AS_GAPS, AS_AMOUNTS])
    codes = () if way == AS_AMOUNTS else _placeholders(column) if column.kind == "date" else _codes(column)
    if not codes:
        return column
    coded = np.isin(column.values, codes)
    gaps = replace(column, values=np.where(coded, np.nan, column.values), gap_codes=codes)
    if way:
        return replace(gaps, reading=joined(column.reading, way))
    said = listing((column.say(code) if column.kind == "date" else f"{code:.12g}" for code in codes), joiner="or")
    low, high = (column.say(end, 4) for end in gaps.ends)
    doubt = f"{quoted(column.name)} is {said} in {count(int(coded.sum()), 'row')}, and {low} to {high} in the rest"
    noun = "date" if column.kind == "date" else "amount"
    meanings = {AS_GAPS: f"{said} as no answer", AS_AMOUNTS: f"{said} as a real {noun}"}
    return guide.keeping_answers(replace(gaps, problem=Ambiguous(column.name, meanings, doubt)))


def share_codes(columns: Mapping[str, Column]) -> dict[str, Column]:
    """A form uses its codes throughout, so once they are gaps in one column the others need not ask."""
    settled = {code for column in columns.values() if not column.problem for code in column.gap_codes}
    return {
        name: replace(column, problem=None, reading=joined(column.reading, AS_GAPS))
        if column.problem and column.gap_codes and settled.issuperset(column.gap_codes)
        else column
        for name, column in columns.items()
    }


def _placeholders(column: Column) -> tuple[float, ...]:
    """Dates that a database writes for "none" or "never", if they are decades from the rest."""
    listed = [end for end in column.ends if np.floor(end) in _NO_DATE]
    rest = column.values[column.known & ~np.isin(column.values, listed)] if listed else np.zeros(0)
    return tuple(end for end in listed if len(rest) and np.abs(rest - end).min() > _DECADES)


def _codes(column: Column) -> tuple[float, ...]:
    """Those that stand far beyond the other values, or repeat where nothing else does."""
    sample = column.values[:: 1 if _CODES & {*column.ends} else 1 + len(column.values) // _ROWS_COMPARED]
    sample = sample[np.isfinite(sample)]
    different, times = np.unique(sample, return_counts=True)
    listed = np.isin(different, list(_CODES))
    if not listed.any():
        return ()
    found = {*_far(different, times, listed), *_far(-different[::-1], times[::-1], listed[::-1], -1)}
    # 9999 several times among amounts in cents, unless they are prices that end in 9.
    rest = different[~listed]
    if len(rest) > 10 and times[listed].max() > 2 and np.mean([f"{each:.10g}"[-1] == "9" for each in rest[:200]]) < 0.3:
        usual = np.quantile(times[~listed], 0.98)
        for value, many in zip(different[listed], times[listed], strict=True):
            if value in _ALWAYS_CODES and many >= max(3, 3 * usual, 0.01 * len(sample)):
                found.add(float(value))
    return tuple(sorted(found))


@np.errstate(over="ignore")
def _far(different: Floats, times: Ints, listed: Mask, sign: int = 1) -> list[float]:
    """The codes at the top of these sorted values, if a wide gap parts them from the rest."""
    for first in range(max(len(different) - 3, 2), len(different)):
        codes, rest, many = different[first:], different[:first], times[first:].sum()
        if not listed[first:].all() or many > times.sum() / 2 or (sign * codes < 0).any() != (sign < 0):
            continue
        gap, span, size = codes[0] - rest[-1], rest[-1] - rest[0], abs(codes[0])
        impossible = sign < 0 and rest[-1] <= 0  # below zero, where nothing else is
        if size < 10:
            on_a_scale = rest[0] == 1 and len(rest) == rest[-1] and 2 < len(rest) < 8
            far = many > 2 and ((impossible and (size > 1 or gap > span / 4)) or on_a_scale) and gap > 1
        elif many == 1:
            far = sign * codes[0] in _ALWAYS_CODES and gap > 5 * span
        else:
            far = (
                impossible
                or gap > max(span, size / 10)
                or (size == 99 and many > max(2, times[:first].max()) and gap > span / 4)
            )
        if far:
            return [sign * float(code) for code in codes]
    return []
