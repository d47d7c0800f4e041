"""A model as Excel formulas, and the sheet of learned numbers that they refer to.

Each step has a cell of its own on the Steps sheet, so no formula grows with the number of inputs.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from mlcore.analysis.base import Analysis
from mlcore.models import calendar
from mlcore.models.formula import Along, Among, Lookup, Weighted
from mlcore.table import EXCEL_1970, Column
from mlcore.words import PER_CENT

ROW = "\0"  # stands for the number of a case's row
_FINE, _OUTSIDE, _MISSING = 0, 1, 2


@dataclass(frozen=True)
class Step:
    heading: str
    formula: str


class Formulas:
    """Writes the Model sheet. `steps` are the Steps sheet's columns; `prediction` and `check` go beside the inputs."""

    def __init__(self, sheet: Any, analysis: Analysis) -> None:
        self._sheet, self._analysis, self._row = sheet, analysis, 0
        self._inputs, self._formula = analysis.cases.inputs, analysis.formula()
        parts, last_input = self._formula.parts, xl_col_to_name(len(self._inputs) - 1)
        self._workings: list[Step] = []
        self._first_working = len(parts) + 2
        self._places: dict[Along | Among, tuple[str, str | None]] = {}
        self._start = self._formula.start
        added = [self._looked_up(part) if isinstance(part, Lookup) else self._weighted(part) for part in parts]
        start = Step(self._formula.start_name.capitalize(), self._write("Start", self._formula.start_name, self._start))
        total = Step("Sum", f"SUM(A{ROW}:{xl_col_to_name(len(parts))}{ROW})")
        states = [self._work(f"{each.name}: check", self._state(place)) for place, each in enumerate(self._inputs)]
        state = self._work("0 is fine, 1 outside the data, 2 incomplete", f"MAX({states[0]}:{states[-1]})")
        typed = f"COUNTA(Predict!$A{ROW}:${last_input}{ROW})"
        self.steps = [
            Step(each.heading, f'=IF({typed},IFERROR({each.formula},""),"")')
            for each in (start, *added, total, *self._workings)
        ]
        self._finish(typed, f"Steps!{state}", f"Steps!A{ROW}:{xl_col_to_name(len(parts))}{ROW}")

    def _finish(self, typed: str, state: str, parts: str) -> None:
        formula, total = self._formula, f"Steps!{xl_col_to_name(self._first_working - 1)}{ROW}"
        if formula.link == "logarithm":
            shift = f"-{self._write('Last', 'taken off', formula.shift)}" if formula.shift else ""
            total = f"(EXP({total}){shift})"
        elif formula.link == "log-odds":
            total = f"1/(1+EXP(MIN(-{total},700)))"
        sound = [f"{state}<{_MISSING}", f"COUNT({parts})={len(formula.parts) + 1}"]
        for limit, name, hold, side in zip(formula.limits, ("least", "most"), ("MAX", "MIN"), "><", strict=True):
            if np.isfinite(limit):
                cell = self._write("Limit", f"{name} possible", limit)
                if formula.held_within:
                    total = f"{hold}({total},{cell})"
                else:
                    sound.append(f"ROUND({total},9){side}={cell}")
        self.prediction = f'=IF({typed},IFERROR(IF(AND({",".join(sound)}),{total},""),""),"")'
        answer = f"{xl_col_to_name(len(self._inputs))}{ROW}"
        outside = f'"Outside the data"&IF({answer}="",": no estimate","")'
        flag = f'IF({state}={_OUTSIDE},{outside},IF({answer}="","No estimate",""))'
        self.check = f'=IF({typed},IF({state}={_MISSING},"Incomplete",{flag}),"")'

    def _write(self, name: str, what: str | float, *values: float) -> str:
        """A row of the Model sheet, and the address of its first value."""
        self._row += 1
        self._sheet.write_string(self._row, 0, name)
        (self._sheet.write_string if isinstance(what, str) else self._sheet.write_number)(self._row, 1, what)
        for place, value in enumerate(values, 2):
            self._sheet.write_number(self._row, place, value)
        return f"Model!$C${self._row + 1}"

    def _work(self, heading: str, formula: str) -> str:
        self._workings.append(Step(heading, formula))
        return f"{xl_col_to_name(self._first_working + len(self._workings) - 1)}{ROW}"

    def _cell(self, place: int) -> str:
        return f"Predict!{xl_col_to_name(place)}{ROW}"

    def _value(self, place: int) -> str:
        # Excel stores 12% as 0.12. Unrounded, 100 × 0.07 would lie above a highest value of 7.
        return f"ROUND(100*{self._cell(place)},12)" if self._inputs[place].unit == PER_CENT else self._cell(place)

    def _weighted(self, term: Weighted) -> Step:
        amount, name, value = term.amount, term.amount.column.name, self._value(term.input)
        measured = f"LN({value})" if amount.logged else value
        if dated := _dated(amount.column):
            measured = f"({value}-{self._write(name, 'counted from day', amount.origin + dated)})"
        if amount.width == 1:
            constant, (only,) = amount.terms(term.weights)
            self._start += constant
            return Step(name, f"{self._write(name, 'weight', only.weight)}*{measured}")
        # On a rescaled input, where high powers keep their digits.
        shift, scale = self._write(name, "centre", amount.powers.shift), self._write(name, "scale", amount.powers.scale)
        cells = [self._write(name, f"weight on power {power}", each) for power, each in enumerate(term.weights, 1)]
        powers = (f"{cell}*(({measured}-{shift})/{scale})^{power}" for power, cell in enumerate(cells, 1))
        return Step(name, "+".join(powers))

    def _headings(self, axis: Along | Among) -> list[str | float]:
        """What each place is called. The last, for blanks, is left off unless the model takes them."""
        named: list[str | float] = (
            [*(axis.stops + _dated(self._inputs[axis.input])).tolist()]
            if isinstance(axis, Along)
            else [*axis.labels, "(any other label)"]
        )
        return named + ["(left blank)"] * self._formula.takes_blanks

    def _looked_up(self, part: Lookup) -> Step:
        down, *across = part.axes
        if across:
            self._row += 1
            self._sheet.write_string(self._row, 0, part.name)
            for place, each in enumerate(self._headings(across[0]), 2):
                (self._sheet.write_string if isinstance(each, str) else self._sheet.write_number)(
                    self._row, place, each
                )
        first, heights = self._row + 2, part.heights.reshape(len(part.heights), -1)
        for heading, row in zip(self._headings(down), heights.tolist(), strict=False):
            self._write(part.name, heading, *row)
        table = f"Model!$C${first}:${xl_col_to_name(1 + heights.shape[1])}${self._row + 1}"
        if down not in self._places:
            self._places[down] = self._locate(down, first)
        others = self._corners(across[0]) if across else [("1", "")]
        corners = (f"INDEX({table},{a},{b}){p}{q}" for a, p in self._corners(down) for b, q in others)
        return Step(part.name, "+".join(corners))

    def _corners(self, axis: Along | Among) -> list[tuple[str, str]]:
        place, share = self._places[axis]
        return [(place, "")] if share is None else [(place, f"*(1-{share})"), (f"{place}+({share}<>0)", f"*{share}")]

    def _locate(self, axis: Along | Among, first: int) -> tuple[str, str | None]:
        """The cells for a case's place on an axis listed from row `first`, and its share of the way to the next."""
        column, value, blank = self._inputs[axis.input], self._value(axis.input), f'TRIM({self._cell(axis.input)})=""'
        many = len(axis.stops if isinstance(axis, Along) else axis.labels)
        listed, name = f"Model!$B${first}:$B${first + many - 1}", column.name
        if isinstance(axis, Among):
            # MATCH would take * and ? in a label for wildcards.
            found = f"SUMPRODUCT(({listed}=TRIM({value}))*(ROW({listed})-{first - 1}))"
            place = _in_cycle(axis.cycle, column, value) if axis.cycle else f"IF({found},{found},{many + 1})"
            return self._work(f"{name}: place in its list", f"IF({blank},{many + 2},{place})"), None
        below = f"MAX(1,MIN({many - 1},IFERROR(MATCH({value},{listed},1),1)))"
        place = self._work(f"{name}: stop below", f"IF({blank},{many + 1},{below})")
        ends = [f"INDEX({listed},{place})", f"INDEX({listed},{place}+1)"]
        points = [value if axis.straight_on else f"MEDIAN({value},{ends[0]},{ends[1]})", *ends]
        if axis.shift is not None:
            shift = f"+{self._write(name, 'added before the logarithm', axis.shift)}" if axis.shift else ""
            points = [f"LN({each}{shift})" for each in points]
        at, low, high = points
        share = f"IF({blank},0,({at}-{low})/({high}-{low}))" if many > 1 else "0"
        return place, self._work(f"{name}: share of the way to the next", share)

    def _state(self, place: int) -> str:
        column, cell, value = self._inputs[place], self._cell(place), self._value(place)
        if column.kind == "category":
            lists = [each for each in self._places if each.input == place and isinstance(each, Among)]
            state = f"1*({self._places[lists[0]][0]}>{len(lists[0].labels)})" if lists else str(_FINE)
        else:
            reach, dated = self._analysis.familiar.reaches[column.name], _dated(column)
            tests = [
                f"{value}<{self._write(column.name, 'lowest seen', reach.low + dated)}",
                f"{value}>{self._write(column.name, 'highest seen', reach.high + dated)}",
            ]
            for start, end in reach.gaps:
                low = self._write(column.name, "no data from", start + dated)
                tests.append(f"AND({value}>{low},{value}<{self._write(column.name, 'no data to', end + dated)})")
            state = f"IF(ISNUMBER({cell}),1*OR({','.join(tests)}),{_MISSING})"
        has_blanks = not self._analysis.table.by_name[column.name].known[self._analysis.cases.rows].all()
        blank = (_FINE if has_blanks else _OUTSIDE) if self._formula.takes_blanks else _MISSING
        return f'IF(TRIM({cell})="",{blank},{state})'


def _dated(column: Column) -> int:
    return EXCEL_1970 * (column.kind == "date")


def _in_cycle(cycle: calendar.Cycle, column: Column, value: str) -> str:
    if cycle is calendar.WEEKDAY:
        return f"WEEKDAY({value},2)"
    month = f"MONTH({value})" if column.kind == "date" else f"(MOD(INT(12*{value}+{calendar.ROUNDING}),12)+1)"
    return f"INT(({month}+2)/3)" if cycle is calendar.QUARTER else month
