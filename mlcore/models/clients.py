"""The column, if any, that says which rows belong to one client, person or firm. Such rows share their luck."""

import re
from collections.abc import Iterator

import numpy as np

from mlcore.arrays import Ints
from mlcore.models.request import Request
from mlcore.reading.units import words_in
from mlcore.stats import evidence
from mlcore.table import Column, Table

_WHO = re.compile(
    r"(.* )?(client|customer|cust|account|matter|case|patient|subject|subj|person|participant|respondent|employee|"
    r"worker|member|user|household|family|firm|company|vendor|supplier|tenant|borrower|school|hospital|store|"
    r"cluster|prof|professor|teacher|instructor|judge|doctor|lawyer|attorney|manager|student|pupil|driver|"
    r"player|kunde|mandant|cliente)( ?(id|no|nr|number|name|code|ref|key|#))?|(.* )?id"
)
_WHEN = re.compile(r"\b(time|year|yr|quarter|month|week|day|date|age|period|wave|visit|round)s?\b")
_ROWS = 20_000
_FEWEST_NAMED = 5  # fewer are groups to compare, whatever they are called
_FEWEST_UNNAMED = 20
_LEAST_REPEATS = 1.2  # rows for each client
_LEAST_CORRELATION = 0.1
_ALPHA = 0.001


def find_clients(table: Table, request: Request) -> tuple[str, Ints] | None:
    """The column's name, and a number from 0 for each row. A row with no client is one of its own.

    A column counts if its name says so, or if it has many labels and rows with one label are alike in the outcome.
    Where there are several, the one whose rows are the most alike, counting how many they are, is taken.
    """
    inputs = [table.by_name[name] for name in request.x]
    if any(names_clients(each) and len(each.labels) >= _FEWEST_NAMED for each in inputs):
        return None  # the model gives each client a level of its own
    outcome, found = table.by_name[request.y], []
    for column, named in _candidates(table, request):
        if not _repeats(column):
            continue
        numbers = _numbered(column)
        clients = int(numbers.max()) + 1
        if clients < (_FEWEST_NAMED if named else _FEWEST_UNNAMED) or len(table) < _LEAST_REPEATS * clients:
            continue
        if not named and np.bincount(numbers).max() > len(table) / 4:
            continue
        whole = outcome.known & (numbers % -(-len(table) // _ROWS) == 0)  # some clients, with all their rows
        scores = evidence.normal_scores(outcome.values[whole])
        correlation, p_value = evidence.intraclass_correlation(scores, numbers[whole])
        if (named and (clients >= _FEWEST_UNNAMED or p_value < 0.05)) or (
            correlation >= _LEAST_CORRELATION and p_value < _ALPHA
        ):
            found.append((named, correlation * (len(table) / clients - 1), column.name, numbers))
    return max(found, key=lambda each: each[:2])[2:] if found else None


def names_clients(column: Column) -> bool:
    return bool(_WHO.fullmatch(words_in(column.name)))


def _candidates(table: Table, request: Request) -> Iterator[tuple[Column, bool]]:
    for name, column in table.by_name.items():
        if name in (request.y, request.group, *request.x) or column.problem or column.kind == "date":
            continue
        named = names_clients(column)
        if column.kind == "number":
            if column.identifier or (named and _holds_codes(column)):
                yield column, named
            elif column.within_reason and _followed_over_time(table, column):
                yield column, True
        elif named or column.kind == "text" or len(column.labels) >= _FEWEST_UNNAMED:
            yield column, named


def _holds_codes(column: Column) -> bool:
    """“School” may be years of it. Codes are whole numbers, and either come in blocks or are many."""
    head = column.values[:_ROWS]
    if str(column.unit) or " " in words_in(column.name) or (head % 1 > 0).any():
        return False
    different = len(np.unique(head))
    return bool(different >= 50 or np.count_nonzero(np.diff(head)) < 2 * different)


def _followed_over_time(table: Table, column: Column) -> bool:
    """A panel, whatever it is called: many whole numbers in blocks, through each of which a time counts up afresh."""
    head = column.values[:_ROWS]
    same = np.diff(head) == 0
    blocks = len(head) - int(same.sum())
    if not _FEWEST_NAMED <= blocks <= len(head) / 2 or (head % 1 != 0).any() or len(np.unique(head)) < blocks:
        return False
    times = (each for each in table.by_name.values() if each is not column and _is_time(each))
    return not _is_time(column) and any(
        (steps := np.diff(each.values[:_ROWS]))[same].min() > 0 and np.mean(steps[~same] < 0) > 0.9 for each in times
    )


def _is_time(column: Column) -> bool:
    return column.kind == "date" or (column.kind == "number" and bool(_WHEN.search(words_in(column.name))))


def _repeats(column: Column) -> bool:
    """A quick look that spares numbering a large column of IDs that are all different."""
    sample = column.take(evidence.spaced(len(column.values), _ROWS))
    return bool(_numbered(sample).max() < len(sample.values) - 1)


def _numbered(column: Column) -> Ints:
    codes, known = column.cells.codes() if column.kind == "text" and column.cells else column.values, column.known
    numbers = np.empty(len(known), dtype=np.intp)
    different, numbers[known] = np.unique(codes[known], return_inverse=True)
    numbers[~known] = len(different) + np.arange(np.count_nonzero(~known))
    return numbers
