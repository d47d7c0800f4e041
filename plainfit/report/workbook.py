"""An Excel workbook whose live formulas make the model's predictions, and flag values out of range."""

import io
from typing import Any

import numpy as np
import xlsxwriter

from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Text
from mlcore.table import EXCEL_1970, Column
from mlcore.words import PER_CENT
from plainfit.report.formulas import ROW, Formulas

FIRST_ROW = 5  # of cases, from 0
_EXAMPLES = 10
_FEWEST_ROWS, _MOST_ROWS = 20, 200
_MOST_STEPS = 6_000  # over all the rows
_LONGEST_TEXT = 32_767  # Excel's limit for a cell
_LONGEST_HEADLINE = 250
_SUMS = {
    "plain": "Their sum is the prediction.",
    "logarithm": "They add up to the logarithm of the prediction.",
    "log-odds": "They add up to the log-odds of the chance.",
}


def check_possible(analysis: Analysis) -> None:
    analysis.formula()


def workbook(analysis: Analysis, source: str) -> bytes:
    check_possible(analysis)
    file = io.BytesIO()

    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        predict, steps, weights, about = map(book.add_worksheet, ("Predict", "Steps", "Model", "About"))
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        weights.write_row(0, 0, ["Input", "What", "Value"], heading)
        weights.set_column(0, 2, 26)
        formulas = Formulas(weights, analysis)
        rows = range(FIRST_ROW, FIRST_ROW + int(np.clip(_MOST_STEPS // len(formulas.steps), _FEWEST_ROWS, _MOST_ROWS)))
        _write_headings(book, predict, analysis, source, heading)
        _write_cases(book, predict, analysis, formulas, rows)
        steps.write_string(0, 0, "The steps for each case on the Predict sheet, on the same row.")
        steps.write_string(1, 0, f"The columns before “Sum” are what each input adds. {_SUMS[analysis.formula().link]}")
        steps.set_column(0, len(formulas.steps), 16)
        steps.freeze_panes(FIRST_ROW, 0)
        for place, step in enumerate(formulas.steps):
            steps.write_string(FIRST_ROW - 1, place, step.heading, heading)
            for row in rows:
                steps.write_formula(row, place, _for_row(step.formula, row), None, "")
        about.set_column(0, 0, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        lines = [source, *analysis.summary().splitlines(), analysis.range_notes(0.9)]
        lines += ["Valid only for:", *analysis.valid_ranges]
        for row, line in enumerate(filter(None, lines)):
            about.write_string(row, 0, line[:_LONGEST_TEXT])
    return file.getvalue()


def _for_row(formula: str, row: int) -> str:
    return formula.replace(ROW, str(row + 1))


def _write_headings(book: Any, sheet: Any, analysis: Analysis, source: str, heading: Any) -> None:
    inputs, outcome = analysis.cases.inputs, analysis.cases.outcome
    equations = (str(each) for each in analysis.answer.lead if isinstance(each, Text) and each.style == "equation")
    headline = next((each for each in equations if len(each) <= _LONGEST_HEADLINE), analysis.title)
    sheet.write_string(0, 0, headline, book.add_format({"bold": True, "font_size": 13}))
    sheet.write_string(1, 0, source)
    sheet.write_string(2, 0, analysis.verdict.line)
    sheet.write_string(3, 0, "Type cases in the shaded cells. The first few are rows from the data.")
    units = [f" ({column.unit})" if str(column.unit) not in column.name else "" for column in (*inputs, outcome)]
    answer = f"Chance that {outcome.name} is {outcome.labels[1]}" if outcome.labels else f"Predicted {outcome.name}"
    for place, name in enumerate([*map(str.__add__, [*analysis.request.x, answer], units), "Check"]):
        sheet.write_string(FIRST_ROW - 1, place, name, heading)
    sheet.set_column(0, len(inputs) + 1, 24 if len(inputs) < 5 else 16)
    sheet.freeze_panes(FIRST_ROW, 0)


def _write_cases(book: Any, sheet: Any, analysis: Analysis, formulas: Formulas, rows: range) -> None:
    formula, outcome = analysis.formula(), analysis.cases.outcome
    inputs = [analysis.table.by_name[name].take(analysis.cases.rows[:_EXAMPLES]) for name in analysis.request.x]
    shaded = [book.add_format({"bg_color": "#F2EFF9", "num_format": _number_format(column)}) for column in inputs]
    large = np.median(np.abs(outcome.values[:1_000])) >= 10
    amount = book.add_format({"num_format": "0.0%" if outcome.labels else "#,##0.00" if large else "General"})
    alarm = book.add_format({"font_color": "#B3264A", "bold": True, "indent": 1})
    predictions = analysis.model.predict([column.values for column in inputs]).tolist()
    low, high = formula.limits

    for case, row in enumerate(rows):
        for place, column in enumerate(inputs):
            if case >= len(predictions) or not column.known[case]:
                sheet.write_blank(row, place, None, shaded[place])
            elif column.kind == "category":
                sheet.write_string(row, place, column.say(column.values[case]), shaded[place])
            else:
                sheet.write_number(row, place, _as_stored(column, column.values[case]), shaded[place])
        known = predictions[case] if case < len(predictions) and low <= predictions[case] <= high else ""
        sheet.write_formula(row, len(inputs), _for_row(formulas.prediction, row), amount, known)
        sheet.write_formula(row, len(inputs) + 1, _for_row(formulas.check, row), alarm, "")


def _number_format(column: Column) -> str:
    """In a per cent cell, Excel takes a typed 12 and a typed 12% for the same thing."""
    return "0.0#%" if column.unit == PER_CENT else {"date": "d mmm yyyy", "category": "@"}.get(column.kind, "General")


def _as_stored(column: Column, value: float) -> float:
    return value / 100 if column.unit == PER_CENT else value + EXCEL_1970 * (column.kind == "date")
