"""Which columns the search may try, and why it sets the others aside."""

from dataclasses import dataclass, replace

import numpy as np

from mlcore.models.cases import Cases
from mlcore.models.clients import names_clients
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import quoted

BLANK_LABEL = "(blank)"
_MANY_CLIENTS = 20  # fewer are groups, such as a firm's shops, that a new case will belong to as well
_MOST_ON_A_SCALE = 12
_FEWEST_KNOWN = 5
_ROWS = 20_000
_TELLTALE = 0.98


@dataclass(frozen=True)
class Shortlist:
    tried: tuple[str, ...]
    set_aside: dict[str, str]  # each reason follows "it is"

    @classmethod
    def of(cls, cases: Cases) -> "Shortlist":
        """From the inputs that `cases` asks for."""
        reasons = {column.name: _objection(column, cases) for column in cases.inputs}
        return cls(
            tuple(name for name, reason in reasons.items() if not reason),
            {name: reason for name, reason in reasons.items() if reason},
        )


def _objection(column: Column, cases: Cases) -> str:
    if column.problem:
        return "written in a way that leaves its values in doubt"
    if column.identifier and not _is_a_scale(column):
        return "an ID"
    if column.kind == "text":
        return "an ID or free text"
    if names_clients(column) and (len(column.labels) >= _MANY_CLIENTS or column.name == _client_of(cases, column)):
        return "an ID: it says whose row it is"
    if np.count_nonzero(column.known) < _FEWEST_KNOWN:
        return "nearly empty" if column.known.any() else "empty"
    if not column.varies and (column.kind != "category" or column.known.all()):
        return "the same in every row"
    if not column.within_reason:
        return "made of numbers too large or too small to work with"
    return cases.restatements.get(column.name) or _telltale_blanks(column, cases.outcome)


def _is_a_scale(column: Column) -> bool:
    """“Company size number” sounds like an ID, but a few values that many rows share identify nobody."""
    values = column.values[:_ROWS]
    different = len(np.unique(values[np.isfinite(values)]))
    return not names_clients(column) and different <= min(_MOST_ON_A_SCALE, len(values) / 20)


def _client_of(cases: Cases, column: Column) -> str | None:
    """Numbers under a heading such as "School" may be codes, or years of it."""
    return None if column.labels else replace(cases, request=replace(cases.request, x=())).client_column


def _telltale_blanks(column: Column, outcome: Column) -> str:
    """Such as the date of a settlement, which only cases that settled have."""
    if column.known.all():
        return ""
    rows = evidence.spaced(len(outcome.values), _ROWS)
    blank, y = ~column.known[rows], outcome.values[rows]
    for value in (0, 1) if outcome.kind == "category" else (0,):
        for state, marked in (("blank", blank), ("filled in", ~blank)):
            answer = y == value
            if min(answer.sum(), (~answer).sum()) >= _FEWEST_KNOWN and all(
                np.mean(marked[side] == answer[side]) >= _TELLTALE for side in (answer, ~answer)
            ):
                return f"{state} just when {quoted(outcome.name)} is {outcome.say(value)}, so it gives the answer away"
    return ""


def without_blanks(column: Column) -> Column:
    """For checks and pictures that need a value in every row: a label of their own, or the middle amount."""
    if column.known.all():
        return column
    if column.kind == "category":
        values = np.where(column.known, column.values, len(column.labels))
        return replace(column, values=values, labels=(*column.labels, BLANK_LABEL))
    return replace(column, values=np.where(column.known, column.values, middle(column.values)))


def middle(values: np.ndarray) -> float:
    return float(np.quantile(values[np.isfinite(values)], 0.5, method="nearest"))
