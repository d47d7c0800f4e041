"""One typed case in words: what was typed, how it was read, and the past rows most like it."""

import re
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from mlcore.analysis.blocks import Grid
from mlcore.analysis.predictions import Predictions, Quote
from mlcore.arrays import Ints
from mlcore.errors import InputError
from mlcore.models.cases import Cases
from mlcore.table import Column
from mlcore.words import listing, quoted

_PLAIN_NUMBER = r"[-−]?[$£€]?\d+(\.\d\d?)?%?"  # which nobody could take for another


def as_quote(
    found: Predictions, inputs: Sequence[Column], typed: Mapping[str, str], answer: Callable[[], str]
) -> Quote:
    """`answer` words the prediction, and is asked only if there is one."""
    note = found.notes()[0]
    if not (found.answered(0) or found.fails[0]):
        raise InputError(f"There is no prediction: {note}.")
    values = [
        "blank" if np.isnan(new[0]) else quoted(typed[column.name]) if column.labels else column.say(new[0], 9)
        for column, new in zip(inputs, found.inputs, strict=True)
    ]
    read = [
        f"{quoted(typed[column.name])} was read as {value.replace(',', '')}"  # a comma could mislead again
        for column, value in zip(inputs, values, strict=True)
        if column.kind != "category" and not re.fullmatch(_PLAIN_NUMBER, typed[column.name].strip())
        if value != typed[column.name] or "," in value
    ]
    echo = f"{listing(read)}." if read else ""
    case = listing(f"{quoted(column.name)} is {value}" for column, value in zip(inputs, values, strict=True))
    if found.fails[0]:
        failure = f"There is no estimate, because the model fails for this case: {note}."
        return Quote(found, found.coverage, case, "", failure, echo)
    doubt = note and f"{'This is extrapolation' if found.extrapolating[0] else 'Take care'}: {note}."
    return Quote(found, found.coverage, case, answer(), doubt, echo)


def similar_rows(cases: Cases, places: Ints) -> Grid:
    table, request, rows = cases.table, cases.request, cases.rows[places]
    names = [each.name for each in table.naming_columns[:1]]
    columns = [table.by_name[name] for name in dict.fromkeys([*names, *request.x[:5], request.y])]
    cells = [
        [text[:60] for text in each.texts(rows)]
        if each.name in names
        else [each.say(value, 4) for value in each.values[rows]]
        for each in columns
    ]
    body = list(zip(table.row_numbers[rows].tolist(), *cells, strict=True))
    return Grid("The most similar past rows", ["Row", *(each.name for each in columns)], body)
