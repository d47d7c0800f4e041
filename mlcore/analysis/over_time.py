"""The analysis of an amount whose rows are a series in time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from mlcore.analysis.blocks import Card, Cards, Picture, Section, Text
from mlcore.analysis.predictions import Predictions, Quote
from mlcore.analysis.regression import Regression
from mlcore.checks.design.run import check_line
from mlcore.checks.findings import ReportCard
from mlcore.checks.run import case_checks
from mlcore.checks.seasons import later_rows, with_later_rows, with_seasons
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models import sentences
from mlcore.models.calendar import DAYS_A_YEAR, days_in, joined, tells_time, with_joined_date, year_and_period
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Season
from mlcore.models.forecast import Forecast, best_forecast, forecast_request
from mlcore.models.line import Line, Unseen
from mlcore.models.ranges import Ranges
from mlcore.models.request import Request
from mlcore.models.series import Backtest, RangesAhead, SeriesLine, backtest_of, series_in
from mlcore.reading.frames import as_it_stands
from mlcore.reading.new_cases import align
from mlcore.table import Table, loosely
from mlcore.words import count, listing, percent, quoted


class LineOverTime(Regression):
    """The same least-squares line, scored on later rows from earlier ones."""

    takes = tuple(name for name in Regression.takes if name not in ("held_back", "shuffle"))

    def __init__(self, cases: Cases) -> None:
        super().__init__(cases)
        if not (series := series_in(self.cases)):
            raise InputError("The rows are not a series in time, with one for each period.")
        self.series = series

    def _fit(self, cases: Cases) -> Line:
        return SeriesLine(cases)

    @cached_property
    def backtest(self) -> Backtest:
        return backtest_of(self.line, self.series)

    @property
    def unseen(self) -> Unseen:
        return self.backtest.unseen

    @cached_property
    def report_card(self) -> ReportCard:
        return with_later_rows(with_seasons(check_line(self.line), self.line), self.backtest)

    @cached_property
    def ranges(self) -> Ranges:
        name = self.series.time.name
        if name not in self.table.by_name and (joined_from := year_and_period(self.table)):
            name = joined_from[0].name
        time = next((each for each in self.line.design.parts if each.column.name == name), None)
        return RangesAhead(self.backtest, time) if isinstance(time, Amount) else Ranges(self.line)

    @property
    def _stretch(self) -> str:
        return count(self.series.stretch, self.series.period).removeprefix("1 ")

    @property
    def _scoring_method(self) -> str:
        return (
            f"The rows are a series in {quoted(self.series.time.name)}, so it was scored on the later ones, "
            f"predicting the next {self._stretch} each time from earlier rows alone."
        )

    @property
    def _margin_note(self) -> str:
        return f"{super()._margin_note} They allow for each {self.series.period} following on from the last."

    @property
    def scores(self) -> Sequence[str]:
        return [*super().scores, self._scoring_method]

    def track_record(self, coverage: float) -> str:
        if not isinstance(self.ranges, RangesAhead):
            return super().track_record(coverage)
        return (
            f"Past the last row, the range widens with each {self.series.period} ahead. It takes in "
            f"{percent(coverage)} of the misses made in predicting as far ahead from earlier points in this series."
        )

    def _figures(self) -> dict[str, Any]:
        return super()._figures() | {"series_in": self.series.time.name}


class Forecasting(LineOverTime):
    """The best model of a series: a trend and seasons in which recent rows count most."""

    takes = ("best", "coverage")
    line: Forecast

    @classmethod
    def of(cls, table: Table, request: Request) -> Self:
        return super().of(with_joined_date(table), forecast_request(table, request) or request)

    def inputs_given(self, names: Collection[str]) -> Sequence[str]:
        parts, (time, *rest) = year_and_period(self.table), self.request.x
        if parts and time == joined(*parts).name and loosely(time) not in map(loosely, names):
            return *(each.name for each in parts), *rest
        return self.request.x

    def _dated(self, table: Table) -> Table:
        """New cases, with their years and months joined as the old ones were."""
        if (names := self.inputs_given(table.columns)) == self.request.x:
            return table
        year = self.table.by_name[names[0]]
        date = joined(replace(year, values=align(table, [year], self.table, unseen=np.nan)[0]), table.column(names[1]))
        return replace(table, by_name={**table.by_name, date.name: date})

    def predictions(self, new_cases: Any, coverage: float = 0.9) -> Predictions:
        return super().predictions(self._dated(as_it_stands(new_cases)), coverage)

    def quote(self, typed: Mapping[str, str], coverage: float) -> Quote:
        case = self._dated(as_it_stands({name: [value] for name, value in typed.items()}))
        time = case.column(self.request.x[0])
        return super().quote({time.name: time.texts()[0], **typed}, coverage)

    def _fit(self, cases: Cases) -> Line:
        return best_forecast(cases)

    @cached_property
    def backtest(self) -> Backtest:
        return self.line.backtest()

    @cached_property
    def report_card(self) -> ReportCard:
        checks = case_checks(self.cases, self.line.learned - 1) | {"no_pattern": lambda: later_rows(self.backtest)}
        simple = self.backtest.simple_miss <= self.unseen.miss
        caveat = f" It is no closer than {self.backtest.simple_rule}, though." * simple
        card = ReportCard.of(checks, uses=("predict",), caveat=caveat)
        # The search has chosen the inputs, and leaving out rows would break the series.
        return replace(card, warnings=[replace(each, remedy=None) for each in card.warnings])

    @cached_property
    def equation(self) -> str:
        joiner = " × " if self.request.log_y else " + "
        seasons = [f"the {cycle}'s figure" for cycle in self.request.season]
        inputs = [f"a figure for {name}" for name in self.request.x[1:]]
        return f"{self.request.y} = {joiner.join(['the trend', *seasons, *inputs])}"

    @cached_property
    def meanings(self) -> list[str]:
        line, time, outcome = self.line, self.series.time, quoted(self.request.y)
        span, period = self.series.step, self.series.period
        if tells_time(time) and np.ptp(days_in(time)) > 2 * DAYS_A_YEAR:
            span, period = DAYS_A_YEAR / float(np.ptp(days_in(time, np.arange(2.0)))), "year"
        slope = sentences.change(line, line.fit.weights[0] * span / line.trend.powers.scale)
        found = [f"Lately, each {period} goes with {outcome} being {slope}."]
        for part, columns in list(zip(line.design.parts, line.design.slices, strict=True))[1:]:
            weights = line.fit.weights[columns]
            if isinstance(part, Amount):
                size, step = sentences.step(part)
                change = sentences.change(line, weights[0] * size / part.powers.scale)
                found.append(f"Each {step} goes with {outcome} being {change}.")
                continue
            levels = np.append(0, weights) - weights.sum() / (1 + len(weights))
            high, low = (
                part.column.labels[[part.usual, *part.others][at]] for at in (levels.argmax(), levels.argmin())
            )
            usual = (
                f"an average {part.cycle.name}"
                if isinstance(part, Season)
                else f"average in {quoted(part.column.name)}"
            )
            found.append(
                f"{high} runs {sentences.change(line, levels.max())} than {usual}, "
                f"and {low} {sentences.change(line, levels.min())}."
            )
        return found

    @property
    def sentence(self) -> str:
        return " ".join([self.meanings[0], *self.meanings[len(self.request.x) :][:1]])

    @property
    def scores(self) -> Sequence[str]:
        size, unseen = self.cases.outcome.unit.apart, self.unseen
        return [
            f"Predicting the next {self._stretch} from earlier rows alone, its typical miss is {size(unseen.miss)}, "
            f"against {size(self.backtest.simple_miss)} for {self.backtest.simple_rule}."
        ]

    @property
    def answer(self) -> Section:
        size = self.cases.outcome.unit.apart
        against = (
            f"on the next {self._stretch}, against {size(self.backtest.simple_miss)} for {self.backtest.simple_rule}"
        )
        lead = (
            Text(self.equation, "equation"),
            Text(self.sentence, "takeaway"),
            Cards([Card("Typical miss", size(self.unseen.miss), against)]),
        )
        others = [each for each in self.meanings if each not in self.sentence]
        known = listing(map(quoted, self.request.x[1:]))
        warning = known and f"It needs {known} for the period being predicted. Leave out any that is not known in time."
        detail = [*others, *self.scores, warning, "It expects recent patterns to go on. It cannot foresee a change."]
        return Section(
            "The trend and the seasons", lead, Picture(self.plot), [*map(Text, detail), *self._season_figures]
        )

    @property
    def method(self) -> str:
        return (
            f"Plainfit fitted a trend{' and seasons' * bool(self.request.season)}"
            f"{' to logarithms' * self.request.log_y} by a regression whose weights drift (a Kalman filter), "
            f"so that recent rows count most. {self._scoring_method}"
        )

    def _figures(self) -> dict[str, Any]:
        return super()._figures() | {"model": "trend and seasons", "season": list(self.request.season)}
