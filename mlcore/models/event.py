"""Which of a column's two answers is the event: the one whose chance is given."""

import re
from dataclasses import replace

import numpy as np

from mlcore.errors import InputError
from mlcore.reading.units import words_in
from mlcore.table import Column, loosely
from mlcore.words import number, quoted

_YES = re.compile(r"y|yes|t|true|1|ja|oui|s[ií]|sim|tak|да|是|はい|x|[✓✔☑✅]\W?")
_NO = re.compile(r"n|no|f|false|0|nein|nee|non|n[aã]o|nie|нет|否|いいえ|[✗✘☐❌]\W?")
_NEGATED = re.compile(r"(not?|non|never|did ?n[o'’]?t|without)\b.*|none|neg(ative)?|absent")
_HAPPENED = re.compile(
    r"won|win|hired|pass(ed)?|success(ful)?|approved|accepted|admitted|granted|upheld|guilty|convicted|promoted|"
    r"pos(itive)?|present|default(ed)?|churn(ed)?|fraud|spam|dead|died"
)


def has_two_answers(column: Column) -> bool:
    """Whether it holds exactly two different values, as labels or as numbers."""
    if column.kind not in ("category", "number") or not column.varies:
        return False
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return not any(((values > low) & (values < high)).any() for values in (column.values[:100], column.values))


def as_yes_or_no(column: Column, event: object = None) -> Column:
    """The column as a category whose labels are (the other answer, the event), so that its values are 0 and 1."""
    if not has_two_answers(column):
        raise InputError(
            f"{quoted(column.name)} does not have exactly two answers, so neither can be the event.", option="event"
        )
    values = [float(np.fmin.reduce(column.values)), float(np.fmax.reduce(column.values))]
    labels = [column.say(value, 12) for value in values]
    place = _likely_event(column, labels, values) if event is None else _named_event(column, labels, values, event)
    happened = np.where(column.known, column.values == values[place], np.nan)
    return replace(column, kind="category", values=happened, labels=(labels[1 - place], labels[place]), unit=number)


def _named_event(column: Column, labels: list[str], values: list[float], event: object) -> int:
    asked = loosely(str(event))
    keys = [loosely(label) for label in labels]
    if asked in keys:
        return keys.index(asked)
    amounts = values if column.kind == "number" else [_amount(key) for key in keys]
    if _amount(asked) in amounts:
        return amounts.index(_amount(asked))
    for word, opposite in ((_YES, _NO), (_NO, _YES)):  # "yes" finds TRUE, and "0" finds No
        for place in (0, 1):
            if word.fullmatch(asked) and word.fullmatch(keys[place]) and opposite.fullmatch(keys[1 - place]):
                return place
    raise InputError(
        f"{quoted(column.name)} is {quoted(labels[0])} or {quoted(labels[1])}, never {quoted(str(event))}.",
        option="event",
    )


def _amount(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return float("nan")


def _likely_event(column: Column, labels: list[str], values: list[float]) -> int:
    """The larger number, or the answer that reads as a yes, or else the rarer."""
    if column.kind == "number":
        return 1
    name = words_in(column.name).split()

    def claim(place: int) -> tuple[int, ...]:
        own, other = loosely(labels[place]), loosely(labels[1 - place])
        return (
            bool(_YES.fullmatch(own)),
            bool(_NEGATED.fullmatch(other) or other in (f"un{own}", f"non{own}", f"in{own}", f"dis{own}")),
            other in ("no", "false"),
            own in name,
            bool(_HAPPENED.fullmatch(own)),
            _amount(own) > _amount(other),
            -int(np.count_nonzero(column.values == values[place])),
            place,
        )

    return max((0, 1), key=claim)
