"""Sentences about an analysis that the page, the terminal and the memo all use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlcore import InputError
from mlcore.analysis.base import Analysis, Predictions
from mlcore.analysis.regression import Regression
from mlcore.words import listing, quoted

COVERED_SHARE = 0.8
COVERS = f"would have covered {COVERED_SHARE * 10:g} in 10 such cases"


@dataclass(frozen=True, eq=False)
class Quote:
    """The prediction for one typed case."""

    predictions: Predictions
    case: str
    answer: str
    doubt: str
    fixed_amount: str  # see COVERS; empty for a category, or if there are no such cases


def quote(analysis: Analysis, typed: Mapping[str, str], coverage: float) -> Quote:
    found = analysis.predictions({name: [value] for name, value in typed.items()}, coverage)
    note, inputs = found.notes()[0], analysis.cases.inputs
    if not found.answered(0):
        raise InputError(f"There is no prediction: {note}.")
    values = (
        quoted(typed[column.name]) if column.kind == "category" else column.say(new[0], 6)
        for column, new in zip(inputs, found.inputs, strict=True)
    )
    case = listing(f"{quoted(column.name)} is {value}" for column, value in zip(inputs, values, strict=True))
    doubt = note and f"{'This is extrapolation' if found.extrapolating[0] else 'Take care'}: {note}."
    fixed = (
        analysis.say_amounts(found, 0, analysis.covering(found, COVERED_SHARE)[0])[-1]
        if isinstance(analysis, Regression) and not found.extrapolating[0]
        else ""
    )
    return Quote(found, case, analysis.describe_prediction(found, 0, coverage), doubt, fixed)


def valid_ranges(analysis: Analysis) -> list[str]:
    return [f"{quoted(column.name)}: {analysis.familiar.describe(column)}" for column in analysis.cases.inputs]


def similar_rows(analysis: Analysis, found: Predictions) -> tuple[Sequence[str], list[Sequence[object]]]:
    """The header and rows of a table of the past cases most like a new one."""
    table, request = analysis.table, analysis.request
    rows = analysis.cases.rows[analysis.familiar.most_similar(found.inputs)]
    names = [each.name for each in table.naming_columns[:1]]
    columns = [table.by_name[name] for name in dict.fromkeys([*names, *request.x[:5], request.y])]
    cells = [
        [text[:60] for text in each.texts(rows)]
        if each.name in names
        else [each.say(value, 4) for value in each.values[rows]]
        for each in columns
    ]
    return ["Row", *(each.name for each in columns)], list(zip(table.row_numbers[rows].tolist(), *cells, strict=True))


def questions(analysis: Analysis) -> list[str]:
    """To ask before relying on it: what no check of the numbers can answer."""
    inputs, outcome = listing(map(quoted, analysis.request.x), most=3), quoted(analysis.request.y)
    return [
        "Which cases never reached this spreadsheet, and is the next one like those that did?",
        f"Will {inputs} be known, and measured the same way, when a prediction is needed?",
        f"Has anything changed since these rows were recorded that would move {outcome}?",
        "Who bears the cost when it is wrong, and who will check it against new results?",
    ]
