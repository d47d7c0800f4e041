"""Rows that are a series in time: one for each period. Later rows are then the only fair test of earlier ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.calendar import DAYS_A_YEAR, counts_periods, days_in, tells_time, with_joined_date
from mlcore.models.cases import Cases, select
from mlcore.models.design import Amount
from mlcore.models.line import Line, Unseen
from mlcore.models.model import Scored
from mlcore.models.ranges import Ranges
from mlcore.models.request import Request
from mlcore.stats.margin import Margin
from mlcore.stats.sandwich import Sandwich, linear_sandwich
from mlcore.stats.scoring import mean_absolute_error, r_squared
from mlcore.table import Column, Table

_FEWEST_ROWS = 12
_REGULAR = 0.7  # share of the gaps that are one period long: working days manage 0.8
_MOST_TRIALS = 60
_FEWEST_SPELLS, _MOST_SPELLS = 4, 12
_RECENT = 24
_LATEST = 4
_ROWS_AHEAD = 300
# Each period's length in days, and how many of them make the next stretch that people plan for.
_PERIODS = {"day": (1, 7), "week": (7, 13), "month": (30.44, 3), "quarter": (91.3, 1), "year": (DAYS_A_YEAR, 1)}
_ROUNDS = {"day": ("week", 7), "week": ("year", 52), "month": ("year", 12), "quarter": ("year", 4)}


@dataclass(frozen=True, eq=False)
class Series:
    time: Column
    order: Ints  # positions among the cases, earliest first
    step: float  # one period, in the time column's units
    period: str
    stretch: int

    @cached_property
    def steps(self) -> Floats:
        """For each row in order, the periods since the last row: zero or less."""
        return self.ahead(self.time.values[self.order])

    def ahead(self, times: Floats) -> Floats:
        return (times - self.time.values[self.order[-1]]) / self.step


def is_series(table: Table, request: Request) -> bool:
    if not any(tells_time(each) or counts_periods(each) for each in table.by_name.values()):
        return False
    try:
        return series_in(select(table, request)) is not None
    except InputError:  # said when it is run
        return False


def series_in(cases: Cases) -> Series | None:
    """Along an input if one tells the time, or else along another column."""
    cases = replace(cases, table=with_joined_date(cases.table))
    for name in (*cases.request.x, *cases.table.by_name) if len(cases) >= _FEWEST_ROWS else ():
        whole = cases.table.by_name[name]
        if name == cases.request.y or whole.problem or not (tells_time(whole) or counts_periods(whole)):
            continue
        first = whole.values[cases.rows[:1_000]]
        if len(np.unique(first)) < len(first) or not (time := cases.column(name)).known.all():
            continue
        order = np.argsort(time.values)
        gaps = np.diff(time.values[order]).astype(float)
        usual = np.abs(gaps - np.median(gaps)) <= 0.15 * np.median(gaps)
        if (gaps > 0).all() and usual.mean() >= _REGULAR:
            step = float(gaps[usual].mean())
            days = float(np.ptp(days_in(time, np.array([0, step])))) if tells_time(whole) else 0
            named = [(name, ahead) for name, (size, ahead) in _PERIODS.items() if abs(days / size - 1) < 0.1]
            return Series(time, order, step, *(named[0] if named else ("period", 1)))
    return None


class Backtest:
    """The series stopped at many points from row `first` on, and the rows after each predicted from those before.

    `foresee(known, rows)` predicts, on the fitted scale, some positions in the series from its first `known` rows.
    A `rigid` model heeds old rows as much as new ones, so the series can leave it behind.
    """

    def __init__(
        self, line: Line, series: Series, foresee: Callable[[int, Ints], Floats], first: int, *, rigid: bool = False
    ) -> None:
        self.line, self.series, size = line, series, len(line)
        self._foresee, self._rigid = foresee, rigid
        self._target = line.target[series.order]
        self._gap = max(series.stretch, -(-(size - first) // _MOST_TRIALS))
        self.stops = np.arange(first, size, max(1, (size - first) // _MOST_TRIALS))
        self._trials = [(stop, rows := self._after(stop), foresee(stop, rows)) for stop in self.stops.tolist()]
        blocks = [np.arange(stop, min(stop + series.stretch, size)) for stop in range(first, size, self._gap)]
        self.rows = np.concatenate(blocks)
        self.fitted = np.concatenate([foresee(int(rows[0]), rows) for rows in blocks])
        self.known = np.concatenate([np.full(len(rows), rows[0]) for rows in blocks])

    def _after(self, stop: int) -> Ints:
        return stop - 1 + np.unique(np.geomspace(1, len(self.line) - stop, _ROWS_AHEAD).round()).astype(np.intp)

    @cached_property
    def scored(self) -> Scored:
        rows = self.series.order[self.rows]
        return Scored(self.line.cases.only(np.sort(rows)), self.line.in_units(self.fitted[np.argsort(rows)]))

    @cached_property
    def unseen(self) -> Unseen:
        y = self.line.actual[self.series.order]
        miss = mean_absolute_error(y[self.rows], self.line.in_units(self.fitted))
        average_miss = mean_absolute_error(y[self.rows], np.cumsum(y)[self.known - 1] / self.known)
        return Unseen(
            miss * (miss > 1e-10 * average_miss), average_miss, r_squared(self._target[self.rows], self.fitted)
        )

    @cached_property
    def _simple(self) -> tuple[str, Floats]:
        """What a person would do without a model, and its predictions for the rows that were scored."""
        y, steps = self.line.actual[self.series.order], self.series.steps
        name, length = _ROUNDS.get(self.series.period, ("", 0))
        if not self.line.request.season or not name or steps[self.known[0]] - steps[0] < length:
            return "repeating the latest figure", y[self.known - 1]
        earlier = np.minimum(np.searchsorted(steps, steps[self.rows] - length - 0.5), self.known - 1)
        if y.min() <= 0 or self.known[0] < 2 * length or name != "year":
            return f"last {name}'s figure", y[earlier]
        sums = np.append(0, np.cumsum(y))
        now, last, before = (sums[self.known - rounds * length] for rounds in range(3))
        return "last year's figure times growth", y[earlier] * (now - last) / (last - before)

    @property
    def simple_rule(self) -> str:
        return self._simple[0]

    @property
    def simple_miss(self) -> float:
        return mean_absolute_error(self.line.actual[self.series.order[self.rows]], self._simple[1])

    def offset(self, known: int) -> float:
        """How far the series had lately been running above the model. It tends to stay there."""
        recent = np.arange(max(0, known - _ROUNDS.get(self.series.period, ("", _LATEST))[1]), known)
        return float(np.mean(self._target[recent] - self._foresee(known, recent))) if self._rigid else 0.0

    def _liveliness(self, known: int) -> float:
        """How much the series had lately been moving, and straying from the model. Misses grow as that does."""
        recent = np.arange(max(0, known - max(_RECENT, min(known // 16, 500))), known)
        moves, strays = np.diff(self._target[recent]), self._target[recent] - self._foresee(known, recent)
        return float(np.abs(moves).mean() + np.abs(strays).mean() + 1e-9 * np.abs(self._target[0])) or 1.0

    @cached_property
    def _misses(self) -> tuple[Floats, Floats]:
        """Every trial's distances ahead, and the size of its miss at each, for a liveliness of 1."""
        steps = self.series.steps
        ahead = [steps[rows] - steps[stop - 1] for stop, rows, _ in self._trials]
        sizes = [
            np.abs(self._target[rows] - fitted - self.offset(stop)) / self._liveliness(stop)
            for stop, rows, fitted in self._trials
        ]
        return np.concatenate(ahead), np.concatenate(sizes)

    @cached_property
    def _growth(self) -> Floats:
        """The typical miss is the first number, and the second for each period ahead."""
        ahead, sizes = self._misses
        if np.ptp(ahead) and sizes.any():
            slope, start = np.polyfit(ahead, sizes, 1, w=1 / (ahead + self.series.stretch))
        else:
            slope, start = 0.0, sizes.mean()
        start = max(start, 0.5 * sizes[ahead <= 1.5 * ahead.min()].mean(), 1e-100)
        return np.array([start, max(slope, start / len(self.line))])  # no series is safe from change for ever

    def reach(self, ahead: Floats, share: float) -> Floats:
        """The size, on the fitted scale, that this share of misses stayed within, so many periods ahead."""
        tried, sizes = self._misses
        start, slope = self._growth
        # Trials overlap, so it is the rows, and not their many misses, that say how rare a miss has been seen.
        rows = len(self.line) - self.stops[0]
        scaled, weights = sizes / (start + slope * tried), 1 / (tried + self.series.stretch)
        multiple = np.quantile(scaled, min(share * (rows + 1) / rows, 1), weights=weights, method="inverted_cdf")
        return np.asarray(multiple * (start + slope * np.maximum(ahead, 0)) * self._liveliness(len(self.line)))


class SeriesLine(Line):
    """The least-squares line, with margins that allow for each period's miss following on from the last."""

    @cached_property
    def spells(self) -> Ints | None:
        series = series_in(self.cases)
        return spells_in(self.residuals, series.order) if series and not self.exact else None

    def margins(self, contrasts: Floats) -> list[Margin]:
        margins = super().margins(contrasts)
        if self.spells is None:
            return margins
        in_spells = self._by_spell.margins(np.pad(contrasts, ((0, 0), (1, 0))))
        return [max(pair, key=lambda each: each.high - each.low) for pair in zip(margins, in_spells, strict=True)]

    @cached_property
    def _by_spell(self) -> Sandwich:
        return linear_sandwich(self.fit, self.matrix, self.target, clusters=self.spells)


def spells_in(residuals: Floats, order: Ints) -> Ints | None:
    """If the residuals are serially correlated, each row's spell: one of a few, long enough to be separate evidence."""
    misses, rows = residuals[order], len(order)
    correlation = float(misses[1:] @ misses[:-1] / (misses @ misses or 1))
    correlation += (2 + 4 * correlation) / rows  # fitting a trend takes up this much of it
    if correlation < 1.28 / rows**0.5:
        return None
    worth = rows * (1 - correlation) / (1 + correlation)
    return np.argsort(order) * int(np.clip(worth / 3, _FEWEST_SPELLS, min(rows // 3, _MOST_SPELLS))) // rows


def clusters_of(cases: Cases, residuals: Floats) -> Ints | None:
    """Each row's client or, in a series whose misses follow on from one another, its spell."""
    if cases.clients is None and (series := series_in(cases)):
        return spells_in(residuals - residuals.mean(), series.order)
    return cases.clients


def backtest_of(line: Line, series: Series) -> Backtest:
    """Of the least-squares line, fitted again at each stop."""
    basis, target = line.basis[series.order], line.target[series.order]
    used, products = 0, np.zeros((basis.shape[1], basis.shape[1] + 1))

    def foresee(known: int, rows: Ints) -> Floats:
        nonlocal used, products
        moved = slice(min(used, known), max(used, known))
        products += np.sign(known - used) * basis[moved].T @ np.column_stack([basis[moved], target[moved]])
        used = known
        return np.asarray(basis[rows] @ np.linalg.lstsq(products[:, :-1], products[:, -1], rcond=1e-11)[0])

    return Backtest(line, series, foresee, min(max(len(line) // 2, 2 * basis.shape[1]), len(line) - 1), rigid=True)


class RangesAhead(Ranges):
    """Past the last row, as wide as the misses were when the same distance was tried within the series."""

    def __init__(self, backtest: Backtest, time: Amount) -> None:
        super().__init__(backtest.line)
        self._backtest, self._time = backtest, time

    def below(self, matrix: Floats, *shares: float) -> list[Floats]:
        part, design = self._time, self.line.design
        measured = (
            matrix[:, design.slices[list(design.parts).index(part)].start] * part.powers.scale + part.powers.shift
        )
        series, times = self._backtest.series, np.exp(measured) if part.logged else measured + part.origin
        if part.column.name != series.time.name:  # only the year of a date, so allow for its last period
            times = days_in(part.column, times + 1) - series.step
        ahead = series.ahead(times)
        fitted, found = self.line.fit.predict(matrix) + self._backtest.offset(len(self.line)), []
        for share, within in zip(shares, super().below(matrix, *shares), strict=True):
            reach = np.sign(share - 0.5) * self._backtest.reach(ahead, abs(2 * share - 1))
            found.append(np.where(ahead > 0.25, self._possible(fitted + reach), within))
        return found
