"""A series' trend and seasons, with recent rows counting most."""

from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.calendar import cycles_in, tells_time, year_and_period
from mlcore.models.cases import Cases
from mlcore.models.choosing import rank_inputs
from mlcore.models.design import Amount, Design, Season, Term, part_for, seasons_for
from mlcore.models.event import has_two_answers
from mlcore.models.line import Line
from mlcore.models.request import Request
from mlcore.models.restatements import restatements
from mlcore.models.series import Backtest, Series, series_in
from mlcore.stats import evidence
from mlcore.stats.drifting import follow
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.margin import Margin
from mlcore.table import Column, Table

MOST_ROWS = 4_000
_MOST_KNOTS = 20
_ROWS_A_KNOT = 12
_MOST_LABELS = 12
_MOST_TRIED = 12
_MEMORY = 0.4  # autocorrelation
_FEWEST_TO_CHOOSE = 8
_ROWS_TO_CHOOSE = 60
_WORTH_NO_LOGARITHM = 0.98
_WORTH_AN_INPUT = 0.9  # of the miss without it


class Trend(Amount):
    """Straight from knot to knot through the past, and straight on from the last row, which is the last knot."""

    def __init__(self, column: Column) -> None:
        super().__init__(column)
        pieces = int(np.clip(len(column.values) // _ROWS_A_KNOT, 1, _MOST_KNOTS))
        self.knots = np.quantile(column.values, np.arange(1, pieces + 1) / pieces, method="nearest")
        self.width = 1 + pieces

    def encode(self, values: Floats, out: Floats | None = None) -> Floats:
        out = np.empty((len(values), self.width)) if out is None else out
        super().encode(values, out[:, :1])
        out[:, 1:] = np.maximum(self.knots - values[:, None], 0) / self.powers.scale
        return out

    def terms(self, weights: Floats) -> tuple[float, list[Term]]:
        """Those of the line from the last row on."""
        return super().terms(weights[:1])


class Forecast(Line):
    """Its weights are those that a drifting regression reached at the last row. The time is the first input."""

    def __init__(self, cases: Cases, series: Series) -> None:
        self.cases, self.series, self.trend = cases, series, Trend(cases.inputs[0])
        self.design = Design(
            [self.trend, *map(part_for, cases.inputs[1:]), *seasons_for(cases.inputs, self.request.season)]
        )
        self.matrix = self.design.encode([column.values for column in cases.inputs])
        self._columns, folded, seasonal = self._drifting_columns()
        level, scale = self.target.mean(), self.target.std()
        history, covariance = follow(series.steps, self._columns, (self.target[series.order] - level) / scale, seasonal)
        self._history = scale * history
        variances = [covariance[1, 1] / series.step**2, *np.einsum("ij,ij->i", folded @ covariance[2:, 2:], folded)]
        self._errors = scale * np.sqrt(np.maximum(variances, 0))
        self._history[:, 0] += level

        (now, slope, *rest), time = self._history[-1], self.trend.width
        weights = np.zeros(self.design.width)
        weights[0], weights[time:] = slope / series.step * self.trend.powers.scale, folded @ rest
        last = self.matrix[series.order[-1]]
        at_last = now + self._columns[-1] @ rest
        left = self.target - at_last - (self.matrix - last) @ weights
        weights[1:time] = np.linalg.lstsq(self.matrix[:, 1:time], left)[0]
        left -= self.matrix[:, 1:time] @ weights[1:time]
        fit = fit_linear(self.matrix, self.target)
        level = at_last + (fit.centre - last) @ weights
        self.fit = replace(fit, weights=weights, level=float(level), ss_residual=float(left @ left))

    def _drifting_columns(self) -> tuple[Floats, Floats, Mask]:
        """The design but for the time, with a column for each season's usual label too, since that drifts as well.

        Also what turns their weights back into the design's, and which of them are seasonal.
        """
        matrix = self.matrix[self.series.order, self.trend.width :]
        spreads = np.where(np.ptp(matrix, axis=0) > 0, matrix.std(axis=0), 1)
        columns, folded, seasonal = [], [], []
        for part, span in list(zip(self.design.parts, self.design.slices, strict=True))[1:]:
            own = np.eye(matrix.shape[1])[:, span.start - self.trend.width : span.stop - self.trend.width]
            if isinstance(part, Season):
                columns += [matrix @ own, 1 - matrix @ own.sum(axis=1, keepdims=True)]
                folded += [own, -own.sum(axis=1, keepdims=True)]
            else:
                columns.append((matrix - matrix.mean(axis=0)) / spreads @ own)
                folded.append(own / spreads[:, None])
            seasonal += [isinstance(part, Season)] * (part.width + isinstance(part, Season))
        none = np.zeros((matrix.shape[1], 0))
        return np.hstack([matrix[:, :0], *columns]), np.hstack([none, *folded]), np.array(seasonal, dtype=bool)

    @cached_property
    def term_margins(self) -> dict[str, Margin]:
        margins = {}
        for term, error in zip(self.terms, self._errors.tolist(), strict=True):
            error /= term.part.powers.scale if isinstance(term.part, Amount) and term.part is not self.trend else 1
            margins[term.name] = Margin(term.weight, term.weight - 1.96 * error, term.weight + 1.96 * error)
        return margins

    def foresee(self, known: int, rows: Ints) -> Floats:
        (level, slope, *rest), steps = self._history[known - 1], self.series.steps
        return np.asarray(level + slope * (steps[rows] - steps[known - 1]) + self._columns[rows] @ rest)

    @property
    def learned(self) -> int:
        return self.design.width - self.trend.width + 2

    @property
    def first_scored(self) -> int:
        return min(max(2 * len(self) // 3, 2 * self.learned), len(self) - max(3, len(self) // 6))

    def backtest(self) -> Backtest:
        return Backtest(self, self.series, self.foresee, self.first_scored)

    def early_miss(self, rows: Ints) -> float:
        """Each of these rows foreseen from the one before."""
        foreseen = [self.foresee(row, np.array([row]))[0] for row in rows.tolist()]
        return float(np.abs(self.actual[self.series.order[rows]] - self.in_units(np.array(foreseen))).mean())


def forecast_request(table: Table, request: Request) -> Request | None:
    """With the inputs worth trying, if the rows are a series whose own past is a guide to it. `x` limits the inputs."""
    outcome = table.by_name[request.y]
    if outcome.kind != "number" or has_two_answers(outcome) or outcome.known.sum() > MOST_ROWS:
        return None
    rows = np.flatnonzero(outcome.known & ~np.isin(table.row_numbers, request.without_rows))
    series = series_in(Cases(table, request, rows))
    if series is None:
        return None
    clock = [series.time.name]
    if series.time.name not in table.by_name:
        clock = [each.name for each in year_and_period(table) or ()]
    if not set(clock) <= set(request.x or table.by_name):
        return None
    restated = restatements(table, outcome)
    others = [
        column.name
        for column in rank_inputs(table, outcome)
        if column.name in (request.x or table.by_name) and column.name not in (*clock, *restated)
        if column.informative and column.known[rows].all() and not tells_time(column)
        if len(column.labels) <= _MOST_LABELS
    ]
    ranks = evidence.normal_scores(outcome.values[rows[series.order]])
    memory = max(float(ranks[lag:] @ ranks[:-lag]) / len(ranks) for lag in (1, 4, 7, 12))
    if others and (memory < _MEMORY or len(others) > _MOST_TRIED):
        return None
    return replace(request, x=(series.time.name, *others))


def best_forecast(cases: Cases) -> Forecast:
    """From a series whose inputs are those that may be tried. Rows that will score it play no part in the choice."""
    series, y = series_in(cases), cases.outcome.values
    if series is None:
        raise InputError("The rows are not a series in time, with one for each period.")
    time = series.time
    cycles = cycles_in(time)
    season = tuple(cycle.name for cycle in cycles if len(cases) >= len(cycle.labels) + 8)
    # Growth and seasons usually go by percentages, unless the amount comes near zero.
    logged = bool(y.min() > 0.02 * np.median(np.abs(y)))
    request = replace(cases.request, x=(time.name,), season=season, log_y=logged, log_x=False, degree=1, intercept=True)
    best = Forecast(replace(cases, request=request), series)
    early = np.arange(best.learned + 4, best.first_scored)[-_ROWS_TO_CHOOSE:]
    if logged and len(early) == _ROWS_TO_CHOOSE:
        plain = Forecast(replace(cases, request=replace(request, log_y=False)), series)
        best = plain if plain.early_miss(early) < _WORTH_NO_LOGARITHM * best.early_miss(early) else best
    others = [each for each in cases.inputs if each.name != time.name]
    for column in others if len(early) >= _FEWEST_TO_CHOOSE else ():
        trial = Forecast(replace(cases, request=replace(best.request, x=(*best.request.x, column.name))), series)
        if trial.early_miss(early) < _WORTH_AN_INPUT * best.early_miss(early):
            best = trial
    return best
