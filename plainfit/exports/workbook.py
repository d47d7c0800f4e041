"""An Excel workbook whose live formula makes the line's predictions, and flags values out of range."""

import io
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from mlcore import InputError
from mlcore.analysis.base import Analysis
from mlcore.analysis.design import Amount, Labels
from mlcore.analysis.regression import Regression
from mlcore.arrays import Floats
from mlcore.table import EXCEL_1970
from plainfit import summary

FIRST_ROW = 5  # of cases, from 0
EXAMPLES = 10
_ROWS = 200
_MOST_PIECES = 45  # Excel allows a formula 8,192 characters


class _Model:
    """The sheet of learned numbers. Each input's formulas refer to it, with {} standing for that input's cell."""

    def __init__(self, sheet: Any, analysis: Regression) -> None:
        self._sheet, self._analysis, self._row = sheet, analysis, 0
        line = analysis.line
        self.terms: list[str] = []
        self.outside: list[str] = []
        start = line.fit.intercept
        for part, span in zip(line.design.parts, line.design.slices, strict=True):
            weights = line.fit.weights[span]
            if isinstance(part, Labels):
                self._add_labels(part, weights)
            else:
                start += self._add_amount(part, weights)
        self.start = self._write("Start", "intercept", start)

    def _write(self, name: str, what: str, value: float) -> str:
        self._row += 1
        self._sheet.write_string(self._row, 0, name)
        self._sheet.write_string(self._row, 1, what)
        self._sheet.write_number(self._row, 2, value)
        return f"Model!$C${self._row + 1}"

    def _add_amount(self, part: Amount, weights: Floats) -> float:
        name, dated = part.column.name, EXCEL_1970 * (part.column.kind == "date")
        measured = "LN({})" if part.logged else "{}"
        if dated:
            measured = f"({{}}-{self._write(name, 'counted from day', part.origin + dated)})"
        if part.width == 1:
            constant, (term,) = part.terms(weights)
            self.terms.append(f"{self._write(name, 'weight', term.weight)}*{measured}")
        else:  # on a rescaled input, where high powers keep their digits
            shift, scale = self._write(name, "centre", part.powers.shift), self._write(name, "scale", part.powers.scale)
            cells = [self._write(name, f"weight on power {power}", weight) for power, weight in enumerate(weights, 1)]
            constant = 0.0
            self.terms.append(
                "+".join(f"{cell}*(({measured}-{shift})/{scale})^{power}" for power, cell in enumerate(cells, 1))
            )
        reach = self._analysis.familiar.reaches[name]
        tests = [
            f"{{}}<{self._write(name, 'lowest seen', reach.low + dated)}",
            f"{{}}>{self._write(name, 'highest seen', reach.high + dated)}",
        ]
        for start, end in reach.gaps:
            edges = self._write(name, "no data from", start + dated), self._write(name, "no data to", end + dated)
            tests.append(f"AND({{}}>{edges[0]},{{}}<{edges[1]})")
        self.outside.append(",".join(tests))
        return constant

    def _add_labels(self, part: Labels, weights: Floats) -> None:
        name, first = part.column.name, self._row + 2
        for code, weight in zip([part.usual, *part.others], [0.0, *weights], strict=True):
            self._write(name, part.column.labels[code], weight)
        matches = f"(Model!$B${first}:$B${self._row + 1}=TRIM({{}}))"
        unseen, weight = f"SUMPRODUCT(1*{matches})=0", f"SUMPRODUCT({matches}*Model!$C${first}:$C${self._row + 1})"
        self.terms.append(f"IF({unseen},{self._write(name, '(any other label)', part.shares @ weights)},{weight})")
        self.outside.append(unseen)


def check_possible(analysis: Analysis) -> Regression:
    if not isinstance(analysis, Regression):
        raise InputError("A vote of neighbours has no formula to put in a workbook. Take the memo instead.")
    if len(analysis.request.x) * analysis.request.degree > _MOST_PIECES:
        raise InputError("The model has too many inputs for one Excel formula. Take the memo instead.")
    return analysis


def workbook(analysis: Analysis, source: str) -> bytes:
    analysis = check_possible(analysis)
    file = io.BytesIO()

    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        predict, weights, about = (book.add_worksheet(name) for name in ("Predict", "Model", "About"))
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        weights.write_row(0, 0, ["Input", "What", "Value"], heading)
        weights.set_column(0, 2, 26)
        _write_cases(book, predict, analysis, _Model(weights, analysis), heading)
        about.set_column(0, 0, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        notes = [f"{each.title}. {each.message}" for each in analysis.warnings]
        lines = [source, analysis.verdict.line, *analysis.meanings, *analysis.scores, *notes, analysis.cause_note]
        lines += [analysis.budget_note, "Valid only for:", *summary.valid_ranges(analysis)]
        for row, line in enumerate(filter(None, lines)):
            about.write_string(row, 0, line)
    return file.getvalue()


def _write_cases(book: Any, sheet: Any, analysis: Regression, model: _Model, heading: Any) -> None:
    inputs, request = analysis.cases.inputs, analysis.request
    sheet.write_string(0, 0, analysis.equation, book.add_format({"bold": True, "font_size": 13}))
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
    looks = {"date": "d mmm yyyy", "category": "@", "number": "General"}
    shaded = [book.add_format({"bg_color": "#F2EFF9", "num_format": looks[column.kind]}) for column in inputs]
    large = np.median(np.abs(analysis.cases.outcome.values[:1_000])) >= 10
    amount = book.add_format({"num_format": "#,##0.00" if large else "General"})
    alarm = book.add_format({"font_color": "#B3264A", "bold": True, "indent": 1})
    examples = [column.values[:EXAMPLES] for column in inputs]
    predictions = analysis.line.predict(examples).tolist()

    for case, row in enumerate(range(FIRST_ROW, FIRST_ROW + _ROWS)):
        cells = [xl_rowcol_to_cell(row, place) for place in range(len(inputs))]
        for place, column in enumerate(inputs):
            if case >= len(predictions):
                sheet.write_blank(row, place, None, shaded[place])
            elif column.kind == "category":
                sheet.write_string(row, place, column.say(examples[place][case]), shaded[place])
            else:
                sheet.write_number(
                    row, place, examples[place][case] + EXCEL_1970 * (column.kind == "date"), shaded[place]
                )
        total, outside = (
            joiner.join(each.replace("{}", cell) for each, cell in zip(pieces, cells, strict=True))
            for joiner, pieces in (("+", model.terms), (",", model.outside))
        )
        total = f"{'EXP' * request.log_y}({model.start}+{total})"
        typed = ",".join(
            f'{cell}<>""' if each.kind == "category" else f"ISNUMBER({cell})"
            for each, cell in zip(inputs, cells, strict=True)
        )
        prediction = f'=IF(AND({typed}),IFERROR({total},""),"")'
        incomplete = f'IF(COUNTA({cells[0]}:{cells[-1]}),"Incomplete","")'
        check = f'=IF(AND({typed}),IF(OR({outside}),"Outside the data",""),{incomplete})'
        sheet.write_formula(row, len(inputs), prediction, amount, predictions[case] if case < len(predictions) else "")
        sheet.write_formula(row, len(inputs) + 1, check, alarm, "")
