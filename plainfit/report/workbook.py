"""An Excel workbook whose live formula makes the line's predictions, and flags values out of range."""

import io
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from mlcore import InputError
from mlcore.analysis.base import Analysis
from mlcore.table import EXCEL_1970, Column
from mlcore.words import PER_CENT
from plainfit.report.formulas import Model

FIRST_ROW = 5  # of cases, from 0
_EXAMPLES = 10
_ROWS = 200
_MOST_PIECES = 45  # Excel allows a formula 8,192 characters


def check_possible(analysis: Analysis) -> None:
    analysis.formula()
    if len(analysis.request.x) * analysis.request.degree > _MOST_PIECES:
        raise InputError("The model has too many inputs for one Excel formula. Take the memo instead.")


def workbook(analysis: Analysis, source: str) -> bytes:
    check_possible(analysis)
    file = io.BytesIO()

    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        predict, weights, about = (book.add_worksheet(name) for name in ("Predict", "Model", "About"))
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        weights.write_row(0, 0, ["Input", "What", "Value"], heading)
        weights.set_column(0, 2, 26)
        _write_cases(book, predict, analysis, Model(weights, analysis))
        _write_headings(book, predict, analysis, heading)
        about.set_column(0, 0, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        lines = [source, *analysis.summary().splitlines(), analysis.range_notes(0.9)]
        lines += ["Valid only for:", *analysis.valid_ranges]
        for row, line in enumerate(filter(None, lines)):
            about.write_string(row, 0, line)
    return file.getvalue()


def _write_headings(book: Any, sheet: Any, analysis: Analysis, heading: Any) -> None:
    inputs, request = analysis.cases.inputs, analysis.request
    sheet.write_string(0, 0, analysis.in_brief["Line"], book.add_format({"bold": True, "font_size": 13}))
    sheet.write_string(1, 0, analysis.verdict.line)
    sheet.write_string(2, 0, "Type cases in the shaded cells. The first few are rows from the data.")
    units = [
        f" ({column.unit})" if str(column.unit) not in column.name else ""
        for column in (*inputs, analysis.cases.outcome)
    ]
    names = [*request.x, f"Predicted {request.y}"]
    for place, name in enumerate([*map(str.__add__, names, units), "Check"]):
        sheet.write_string(FIRST_ROW - 1, place, name, heading)
    sheet.set_column(0, len(inputs) + 1, 24)
    sheet.freeze_panes(FIRST_ROW, 0)


def _write_cases(book: Any, sheet: Any, analysis: Analysis, model: Model) -> None:
    inputs = analysis.cases.inputs
    shaded = [book.add_format({"bg_color": "#F2EFF9", "num_format": _number_format(column)}) for column in inputs]
    large = np.median(np.abs(analysis.cases.outcome.values[:1_000])) >= 10
    amount = book.add_format({"num_format": "#,##0.00" if large else "General"})
    alarm = book.add_format({"font_color": "#B3264A", "bold": True, "indent": 1})
    examples = [column.values[:_EXAMPLES] for column in inputs]
    predictions = analysis.model.predict(examples).tolist()

    for case, row in enumerate(range(FIRST_ROW, FIRST_ROW + _ROWS)):
        for place, column in enumerate(inputs):
            if case >= len(predictions):
                sheet.write_blank(row, place, None, shaded[place])
            elif column.kind == "category":
                sheet.write_string(row, place, column.say(examples[place][case]), shaded[place])
            else:
                sheet.write_number(row, place, _as_stored(column, examples[place][case]), shaded[place])
        prediction, check = model.formulas([xl_rowcol_to_cell(row, place) for place in range(len(inputs))])
        sheet.write_formula(row, len(inputs), prediction, amount, predictions[case] if case < len(predictions) else "")
        sheet.write_formula(row, len(inputs) + 1, check, alarm, "")


def _number_format(column: Column) -> str:
    """In a per cent cell, Excel takes a typed 12 and a typed 12% for the same thing."""
    return "0.0#%" if column.unit == PER_CENT else {"date": "d mmm yyyy", "category": "@"}.get(column.kind, "General")


def _as_stored(column: Column, value: float) -> float:
    return value / 100 if column.unit == PER_CENT else value + EXCEL_1970 * (column.kind == "date")
