"""The best readable model of some cases, and its score on rows that played no part in finding it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models import calendar
from mlcore.models.best.additive import Additive, Feature, Given
from mlcore.models.best.axes import shift_for
from mlcore.models.best.fitting import Fit, tame_mean
from mlcore.models.best.scales import Amounts, Chances, Scale
from mlcore.models.best.search import constant, search
from mlcore.models.best.shortlist import Shortlist, middle, without_blanks
from mlcore.models.cases import FEWEST_TO_SEARCH, Cases
from mlcore.models.design import Term
from mlcore.models.model import Scored
from mlcore.models.ranges import ceiling_of
from mlcore.models.series import series_in
from mlcore.stats import evidence
from mlcore.words import listing, quoted

Progress = Callable[[float], object]
_MOST_ROWS_SEARCHED = 30_000
_MOST_CELLS_SEARCHED = 400_000
_CELLS_IN_TURN = 60_000
_ROWS_SCORED, _EVENTS_SCORED = 2_000, 200
_BLOCK_ROWS = 20_000
_MOST_HELD = 100_000
_STRETCHES = 10  # of a series in time. Each of the later half is predicted from those before it
_FEWEST_IN_TIME = 30
_PATTERN = 2.5  # standard errors, and more with many columns: folds share rows, so luck reaches further than it seems
_A_COLUMN = 0.25  # for each time that their number is multiplied by e
_PLAINLY = 5.0  # on some of the folds, so that the rest can wait until they are asked for
_SLIGHT = 0.002  # of the error


class Best:
    """`asked` names the columns to try, and may have blanks in them. `cases` names those used, and has none."""

    terms: Sequence[Term] = ()

    def __init__(self, asked: Cases, progress: Progress = lambda share: None) -> None:
        self.shortlist = Shortlist.of(asked)
        self._given = {each.name: each.values for each in asked.inputs if each.name in self.shortlist.tried}
        self._y, self.searched = asked.outcome.values, _using(asked, self.shortlist.tried)
        self._refuse_too_little()
        columns = [asked.table.by_name[name] for name in self.shortlist.tried]
        self._features = [Feature(each, cycle) for each in columns for cycle in (None, *calendar.cycles_in(each))]
        self._most_rows = int(np.clip(_MOST_CELLS_SEARCHED / len(self._features), 5_000, _MOST_ROWS_SEARCHED))
        self.folds, self._unseen = self.searched.folds, np.full(len(asked), np.nan)
        self._turns = self._folds_enough()
        series = series_in(self.searched)
        self.in_time = series is not None and len(asked) >= _FEWEST_IN_TIME
        if series and self.in_time:
            self.folds[series.order] = np.arange(len(asked)) * _STRETCHES // len(asked)
            self._turns = list(range(_STRETCHES // 2, _STRETCHES))
        progress(0.1)
        self.has_pattern = self._find_pattern(progress)
        progress(0.4)
        everyone = np.arange(len(asked))
        fit = self._fit(everyone, searching=self.has_pattern)
        self.sampled = bool(fit.pieces) and self.searched.different > self._most_rows
        if self.sampled:
            fit.learn_from_all(self._blocks(progress))
        if not fit.pieces:
            self._give_up()
        self.additive = Additive(fit, self._features, self._typical)
        self.cases = _using(asked, self.additive.names or self.shortlist.tried)
        if isinstance(fit.scale, Amounts) and fit.scale.shift == 0:
            self.cases = replace(self.cases, request=replace(self.cases.request, log_y=True))

    def _refuse_too_little(self) -> None:
        if not self.shortlist.tried:
            why = listing((f"{quoted(name)} is {why}" for name, why in self.shortlist.set_aside.items()), most=4)
            raise InputError(f"There is no column to search{f': {why}' * bool(why)}.", option="x")
        if self.searched.different < FEWEST_TO_SEARCH:
            raise InputError(
                f"There are too few rows to search: {self.searched.different} can be used, and at least "
                f"{FEWEST_TO_SEARCH} are needed. Use the plain line.",
                option="best",
            )

    def _folds_enough(self) -> list[int]:
        """Every fold or, in a large table, as many as give a steady score."""
        sizes = np.bincount(self.folds)
        folds = np.flatnonzero(sizes)
        if len(self._y) * len(self._features) <= _CELLS_IN_TURN:
            return list(folds.tolist())
        enough = np.cumsum(sizes[folds]) >= _ROWS_SCORED
        if self.searched.outcome.kind == "category":
            rarer = self._y == (self._y.mean() < 0.5)
            enough &= np.cumsum(np.bincount(self.folds, rarer)[folds]) >= _EVENTS_SCORED
        return list(folds[: np.count_nonzero(~enough) + 1].tolist())

    @cached_property
    def _typical(self) -> Given:
        return {
            each.name: np.array(
                [np.bincount(each.values.astype(np.intp)).argmax() if each.labels else middle(each.values)], float
            )
            for each in self.searched.at_most(100_000).inputs
        }

    def given(self, rows: Ints | slice) -> Given:
        """Some of its cases, blanks and all."""
        return {name: values[rows] for name, values in self._given.items()}

    def _values(self, rows: Ints | slice) -> list[Floats]:
        given = self.given(rows)
        return [each.read(given) for each in self._features]

    def _blocks(self, progress: Progress) -> Iterator[tuple[Sequence[Floats], Floats]]:
        how_many = -(-len(self._y) // _BLOCK_ROWS)
        for block in range(how_many):  # each runs through the whole table, which may be sorted
            progress(0.6 + 0.4 * block / how_many)
            yield self._values(slice(block, None, how_many)), self._y[block::how_many]

    @cached_property
    def _limits(self) -> tuple[float, float]:
        return 0.0 if self._y.min() >= 0 else -np.inf, ceiling_of(self.searched.outcome)

    def _scales(self, y: Floats) -> list[Scale]:
        if self.searched.outcome.kind == "category":
            return [Chances()]
        plain = Amounts(None, *self._limits)
        if plain.floor < 0 or not y.any() or y.max() < 1.5 * y.min():
            return [plain]
        return [plain, replace(plain, shift=shift_for(np.sort(np.append(y, self._y.min()))))]

    def _sample(self, rows: Ints) -> tuple[Ints, float]:
        """The rows to search, and how far keeping all of a rare answer has raised their log-odds."""
        if self.searched.originals is not None:
            once = np.intersect1d(rows, self.searched.originals)
            rows = once if len(once) else rows
        if len(rows) <= self._most_rows or self.searched.outcome.kind != "category":
            return rows[evidence.spaced(len(rows), self._most_rows)], 0.0
        sides = [rows[self._y[rows] == answer] for answer in (0, 1)]
        most = max(self._most_rows // 2, self._most_rows - min(map(len, sides)))
        taken = [side[evidence.spaced(len(side), most)] for side in sides]
        no, yes = (np.log((len(some) + 1) / (len(side) + 1)) for some, side in zip(taken, sides, strict=True))
        return np.concatenate(taken), float(yes - no)

    def _fit(self, rows: Ints, *, searching: bool = True) -> Fit:
        if not searching:
            return constant([self._y[rows]], self._y[rows], self._scales(self._y[rows])[0])
        rows, raised = self._sample(rows)
        y, clients = self._y[rows], self.searched.clients
        labelled = [each.column.kind == "category" for each in self._features]
        fit = search(self._values(rows), labelled, y, self._scales(y), None if clients is None else clients[rows])
        fit.level -= raised
        return fit

    def _take_turn(self, fold: int, *, searching: bool = True) -> None:
        """Predict a fold from the whole search, repeated without it."""
        held = np.flatnonzero(self.folds == fold)
        held = held[evidence.spaced(len(held), _MOST_HELD)]
        fit = self._fit(np.flatnonzero(self.folds < fold if self.in_time else self.folds != fold), searching=searching)
        self._unseen[held] = Additive(fit, self._features, self._typical).predict(self.given(held))

    def _find_pattern(self, progress: Progress) -> bool:
        """Whether unseen rows go with their predictions beyond luck, and are nearer to them than to one figure."""
        for done, fold in enumerate(self._turns, 1):
            self._take_turn(fold)
            progress(0.1 + 0.3 * done / len(self._turns))
            rows = np.flatnonzero(np.isfinite(self._unseen))
            needed = _PATTERN + _A_COLUMN * np.log(len(self._features)) if done == len(self._turns) else _PLAINLY
            if self._strength(rows) > needed:
                self._turns = self._turns[done:]
                return True
        self._turns = []
        return False

    def _give_up(self) -> None:
        """Score one figure for all instead, keeping the search's own error to show beside it."""
        rows = np.flatnonzero(np.isfinite(self._unseen))
        self.searched_error = float(self._scales(self._y)[0].errors(self._y[rows], self._unseen[rows]).mean())
        for fold in np.unique(self.folds[rows]).tolist():
            self._take_turn(fold, searching=False)
        self.has_pattern, self._turns = False, []

    def _strength(self, rows: Ints) -> float:
        """In standard errors."""
        y, predicted, scale = self._y[rows], self._unseen[rows], self._scales(self._y[rows])[0]
        guess = scale.in_units(np.full(len(y), scale.start(y)))
        theirs = scale.errors(y, guess)
        if len(y) < 4 or (theirs - scale.errors(y, predicted)).mean() <= _SLIGHT * tame_mean(theirs):
            return 0.0
        actual, ranked = evidence.normal_scores(y), evidence.normal_scores(predicted)
        correlation = float(np.clip(actual @ ranked / len(y), -0.999, 0.999))
        worth = (len(y) - 3) * self.searched.different / len(self._y)
        if (clients := self.searched.clients) is not None:
            alike = evidence.intraclass_correlation(actual, clients[rows])[0]
            worth = min(worth, (len(y) - 3) / evidence.design_effect(alike, ranked, clients[rows]))
        return float(np.arctanh(correlation) * worth**0.5)

    @cached_property
    def held_rows(self) -> Ints:
        for fold in self._turns:
            self._take_turn(fold)
        return np.flatnonzero(np.isfinite(self._unseen))

    @cached_property
    def held_out(self) -> Scored:
        rows, predicted = self.held_rows, self._unseen[self.held_rows]
        if self.cases.request.log_y:  # a fold's search may have chosen plain amounts, and reached zero
            predicted = np.where(predicted > 0, predicted, self._y.min())
        return Scored(self.cases.only(rows), predicted)

    def named(self, values: Sequence[Floats]) -> Given:
        return dict(zip(self.cases.request.x, values, strict=True))

    def predict(self, values: Sequence[Floats]) -> Floats:
        return self.additive.predict(self.named(values))

    def chance_range(self, values: Sequence[Floats], coverage: float) -> tuple[Floats, Floats]:
        given = self.named(values)
        total, reach = (
            self.additive.total(given),
            special.ndtri((1 + coverage) / 2) * self.additive.standard_errors(given),
        )
        return self.additive.scale.in_units(total - reach), self.additive.scale.in_units(total + reach)


def _using(cases: Cases, names: Sequence[str]) -> Cases:
    filled = {name: without_blanks(cases.table.by_name[name]) for name in names}
    table = replace(cases.table, by_name={**cases.table.by_name, **filled})
    return replace(cases, table=table, request=replace(cases.request, x=tuple(names)))
