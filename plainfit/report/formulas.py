"""A fitted line as Excel formulas, and the sheet of learned numbers that they refer to."""

from collections.abc import Sequence
from typing import Any

from mlcore.analysis.base import Analysis
from mlcore.arrays import Floats
from mlcore.models.design import Amount, Labels
from mlcore.table import EXCEL_1970
from mlcore.words import PER_CENT


class Model:
    """Writes the sheet, and keeps each input's piece of a formula, with {} standing for that input's value."""

    def __init__(self, sheet: Any, analysis: Analysis) -> None:
        self._sheet, self._analysis, self._row = sheet, analysis, 0
        line = analysis.formula()
        self._terms: list[str] = []
        self._outside: list[str] = []
        start = line.fit.intercept
        for part, span in zip(line.design.parts, line.design.slices, strict=True):
            weights = line.fit.weights[span]
            if isinstance(part, Labels):
                self._add_labels(part, weights)
            else:
                start += self._add_amount(part, weights)
        self._start = self._write("Start", "intercept", start)

    def formulas(self, cells: Sequence[str]) -> tuple[str, str]:
        """The prediction for the case typed in `cells`, and the check on it."""
        pairs = list(zip(self._analysis.cases.inputs, cells, strict=True))
        # Excel stores 12% as 0.12. Unrounded, 100 × 0.07 would lie above a highest value of 7.
        values = [f"ROUND(100*{cell},12)" if column.unit == PER_CENT else cell for column, cell in pairs]
        total, outside = (
            joiner.join(each.replace("{}", value) for each, value in zip(pieces, values, strict=True))
            for joiner, pieces in (("+", self._terms), (",", self._outside))
        )
        total = f"{'EXP' * self._analysis.request.log_y}({self._start}+{total})"
        typed = ",".join(f'{cell}<>""' if column.kind == "category" else f"ISNUMBER({cell})" for column, cell in pairs)
        incomplete = f'IF(COUNTA({cells[0]}:{cells[-1]}),"Incomplete","")'
        return (
            f'=IF(AND({typed}),IFERROR({total},""),"")',
            f'=IF(AND({typed}),IF(OR({outside}),"Outside the data",""),{incomplete})',
        )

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
            self._terms.append(f"{self._write(name, 'weight', term.weight)}*{measured}")
        else:  # on a rescaled input, where high powers keep their digits
            shift, scale = self._write(name, "centre", part.powers.shift), self._write(name, "scale", part.powers.scale)
            cells = [self._write(name, f"weight on power {power}", weight) for power, weight in enumerate(weights, 1)]
            constant = 0.0
            self._terms.append(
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
        self._outside.append(",".join(tests))
        return constant

    def _add_labels(self, part: Labels, weights: Floats) -> None:
        name, first = part.column.name, self._row + 2
        for code, weight in zip([part.usual, *part.others], [0.0, *weights], strict=True):
            self._write(name, part.column.labels[code], weight)
        matches = f"(Model!$B${first}:$B${self._row + 1}=TRIM({{}}))"
        unseen, weight = f"SUMPRODUCT(1*{matches})=0", f"SUMPRODUCT({matches}*Model!$C${first}:$C${self._row + 1})"
        self._terms.append(f"IF({unseen},{self._write(name, '(any other label)', part.shares @ weights)},{weight})")
        self._outside.append(unseen)
