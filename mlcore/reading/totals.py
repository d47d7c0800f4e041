"""Rows that sum up other rows. A label alone is rarely enough: a client can be called Total, and a rating Average."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.reading import labels, sums, unlabelled
from mlcore.reading.closing_rows import under_the_total
from mlcore.reading.labels import Labels
from mlcore.reading.sums import Figures
from mlcore.reading.units import words_in
from mlcore.table import Column
from mlcore.words import PER_CENT

_MOST_COLUMNS = 30
_LEVELS = 4  # of subtotals within subtotals
_CLOSING_ROWS = 8
_EVIDENCE_NEEDED = 7
_DIGITS_NEEDED, _DIGITS_UNLABELLED = 3.5, 6
_MOST_ROWS_AVERAGED = 50_000  # among more, a row of averages changes no figure
_OUT_OF_DATE = 0.1  # how far a labelled total may be from the sum
_ROWS_TOWERED_OVER = 10
_MOST_GROUPS, _FEWEST_CASES = 2_000, 4
_RATE = re.compile(rf"%|\b({labels.MEAN}|rate|ratio|per|percent|share|median|max|min)\b")


@np.errstate(all="ignore")  # sums of huge numbers overflow, and then match nothing
def find_totals(columns: Sequence[Column], body: Mask) -> Mask:
    """Which of the rows in `body` are totals, subtotals or summary statistics."""
    amounts = [column for column in columns if column.kind == "number" and not column.identifier][:_MOST_COLUMNS]
    if not amounts or np.count_nonzero(body) < 3:
        return np.zeros(len(body), dtype=bool)
    search = _Search(columns, amounts, body)
    for _ in range(_LEVELS):
        before = np.count_nonzero(search.totals)
        search.mark_statistics()
        search.mark_group_statistics()
        for direction in (1, -1):  # totals stand below their rows, or above them
            search.mark_sums(direction)
        search.mark_rough_total()
        search.mark_summary()
        if np.count_nonzero(search.totals) == before:
            break
    search.mark_weighted_average()
    search.mark_balances()
    return search.totals | under_the_total(amounts, search.totals, body & ~search.totals)


class _Search:
    def __init__(self, columns: Sequence[Column], amounts: Sequence[Column], body: Mask) -> None:
        self._body, self._amounts = body, amounts
        self._rows, self._counted = np.arange(0), -1
        self._figures = [Figures.of(column) for column in amounts]
        self._labels = Labels(columns, body)
        self._gappy = _gaps(columns, body & ~self._labels.present, 0.5)
        self.totals = self._evident(columns) if self._labels.present.any() else np.zeros(len(body), dtype=bool)

    def _evident(self, columns: Sequence[Column]) -> Mask:
        """Labelled rows that are unlike the others, so that they need not add up: a typed total can be out of date."""
        called_total = self._labels.like(labels.ONLY_TOTAL)
        lacking = _gaps(columns, self._body & ~self._labels.present, 1)
        others = self._body & ~called_total & ~lacking
        balance = np.zeros(len(others), dtype=np.int8)  # figures that are oversized, less those that are not
        for sizes in (np.nan_to_num(np.abs(column.values)) for column in self._amounts if others.any()):
            balance += np.where(sizes > 2 * sizes.max(where=others, initial=0), np.int8(1), -np.int8(1) * (sizes > 0))
        few = 3 * np.count_nonzero(called_total) <= np.count_nonzero(self._body)  # many are a kind of case
        unlike = np.where(called_total & few, lacking | (balance > 0), lacking & (balance > 0))
        return self._labels.mostly(unlike)

    def _remaining(self) -> Ints:
        if self._counted != (totals := int(np.count_nonzero(self.totals))):
            self._rows, self._counted = np.flatnonzero(self._body & ~self.totals if totals else self._body), totals
        return self._rows

    def mark_statistics(self) -> None:
        """Closing rows that hold the average or the "Max" of those above, and "UK average" wherever it stands."""
        rows = self._remaining()
        closing = int(np.cumprod(self._labels.present[rows[: -_CLOSING_ROWS - 1 : -1]]).sum())
        few = len(rows) <= _MOST_ROWS_AVERAGED
        for back in range(closing + 1, min(_CLOSING_ROWS, len(rows) // 3) + 1 if few else 0):
            if self._holds(np.mean, rows[-back], rows[:-back], labelled=False):
                self.totals[rows[-back]], closing = True, back
        if not self._labels.present.any() or len(rows) - closing < 2:
            return
        found, (others, last) = np.zeros(len(self._body), dtype=bool), np.split(rows, [len(rows) - closing])
        patterns = {labels.statistic(names): work_out for names, work_out in labels.STATISTICS.items()}
        for pattern, work_out in (patterns | {labels.ONLY_TOTAL: np.mean, labels.AVERAGE: np.mean}).items():
            for row in last[self._labels.like(pattern)[last]]:  # a pivot table calls its average "Total"
                found[row] |= self._holds(work_out, row, others)
        averages = self._labels.like(labels.AVERAGE)[others]
        for row in others[averages] if few and np.count_nonzero(averages) == 1 else ():
            found[row] = self._holds(np.mean, row, others[~averages])
        self.totals |= self._labels.mostly(found | self.totals)

    def mark_group_statistics(self) -> None:
        """Rows such as "North Count" and "South Max", if each holds that figure for the rows since the last."""
        for names, work_out in labels.STATISTICS.items() if self._labels.present.any() else ():
            rows = self._remaining()
            places = np.flatnonzero(self._labels.like(labels.of_a_group(names))[rows])
            if 1 < len(places) <= _MOST_GROUPS:
                cases, groups = np.delete(rows, places), np.split(rows, places + 1)[:-1]
                held = [self._is_exactly(work_out, each[-1], each[:-1] if len(each) > 1 else cases) for each in groups]
                self.totals[rows[places]] |= np.array(held) & (np.mean(held) > 0.7)

    def _is_exactly(self, work_out: Callable[..., Any], row: int, others: Ints) -> bool:
        filled = (each for each in self._amounts if each.known[row])
        columns = [(each.values[row], each.values[others[each.known[others]]]) for each in filled]
        agree = [np.isclose(shown, work_out(values)) for shown, values in columns if len(values) > 1]
        return bool(agree) and all(agree)

    def mark_weighted_average(self) -> None:
        """Under rates or averages, a closing "Total" is a mean whose weights are not shown, so it lies among them."""
        rows = self._remaining()
        called_total = self._labels.like(labels.ONLY_TOTAL)[rows] if self._labels.present.any() else rows[:0]
        if len(rows) <= _FEWEST_CASES or np.flatnonzero(called_total).tolist() != [len(rows) - 1]:
            return
        last, filled = rows[-1], [each for each in self._amounts if each.known[rows[-1]]]
        ends = ((np.fmin.reduce(above := each.values[rows[:-1]]), np.fmax.reduce(above)) for each in filled)
        among = all(low <= each.values[last] <= high for each, (low, high) in zip(filled, ends, strict=True))
        of_rates = all(each.unit == PER_CENT or _RATE.search(words_in(each.name)) for each in filled)
        uncomputed = not any(each.values[last] for each in filled)  # a formula that was saved as 0
        self.totals[last] = uncomputed or (among and (of_rates or self._labels.like(labels.GRAND_TOTAL)[last]))

    def mark_balances(self) -> None:
        """A row just after a total that is that total less an earlier one, or the other way round: "Net profit"."""
        rows, totals = self._remaining(), np.flatnonzero(self.totals)
        if not 1 < len(totals) <= _MOST_GROUPS:
            return
        for row in np.intersect1d(rows[np.searchsorted(rows, totals).clip(max=len(rows) - 1)], rows[rows > totals[1]]):
            *earlier, last = totals[totals < row][-_CLOSING_ROWS:]
            agrees, digits = np.ones(len(earlier), dtype=bool), 0.0
            for each in (each for each in self._figures if np.isfinite(each.column[row])):
                shown = np.abs(each.column[row])
                agrees &= each.agree(shown, np.abs(each.column[earlier] - each.column[last]), 2)
                digits += float(each.digits(shown))
            self.totals[row] = agrees.any() and digits > _DIGITS_NEEDED + np.log10(len(totals) * _CLOSING_ROWS)

    def _holds(self, work_out: Callable[..., Any], row: int, others: Ints, *, labelled: bool = True) -> bool:
        agrees, digits = [], 0.0
        for column, figures in zip(self._amounts, self._figures, strict=True):
            if column.known[row] and len(values := column.values[others[column.known[others]]]) > 1:
                shown = column.values[row]
                rounded = _as_rounded(figures, np.array([shown]))
                agrees.append(bool(abs(shown - work_out(values)) <= 0.51 * rounded.step + 1e-11 * abs(shown)))
                if not (labelled or agrees[-1]):
                    return False
                if agrees[-1] and (labelled or shown not in values):  # a gap filled with the average is a case
                    digits += float(rounded.digits(shown))
        if not labelled:
            return len(agrees) > 1 and digits >= _DIGITS_UNLABELLED + (len(others) < _ROWS_TOWERED_OVER)
        if self._gappy[row]:
            return any(agrees)
        return 2 * sum(agrees) > len(agrees) and (digits >= _DIGITS_NEEDED or bool(self.totals.any()))

    def mark_rough_total(self) -> None:
        """A first or last row that towers over the rest and is nearly their sum, being rounded or out of date."""
        rows = self._remaining()
        for row, others in ((rows[-1], rows[:-1]), (rows[0], rows[1:])) if len(rows) > _ROWS_TOWERED_OVER else ():
            labelled = bool(self._labels.present[row])
            towering = [each for each in self._figures if abs(each.column[row]) == each.largest > 5 * each.usual]
            near = sum(
                abs(np.nansum(values := each.column[others]) / each.column[row] - 1)
                < (_OUT_OF_DATE if labelled else sums.ROUNDED)
                and each.largest > 3 * np.nanmax(np.abs(values))
                for each in towering
            )
            self.totals[row] |= near == len(towering) > (not labelled)

    def mark_summary(self) -> None:
        """A short closing block, set apart, that comes to the same as everything above it."""
        rows = self._remaining()
        whole = cache(lambda figures: np.nansum(figures.column[rows]))
        for start in sums.breaks(rows)[-_LEVELS:] if len(rows) < len(self._body) else ():
            if 2 * len(rows) <= 3 * start < 3 * (len(rows) - 1):
                digits = 0.0
                for each in self._figures:
                    if digits >= 0 and np.isfinite(block := each.column[rows[start:]]).all():
                        rounded, above = _as_rounded(each, block), np.array(whole(each) - block.sum())
                        agrees = rounded.agree(block.sum(), above, len(block))
                        digits += float(rounded.digits(above)) if agrees else -np.inf
                if digits > _DIGITS_NEEDED + 1:
                    self.totals[rows[start:]] = True
                    return

    def mark_sums(self, direction: int) -> None:
        rows = self._remaining()[::direction]
        if len(rows) < 3:
            return
        figures = [replace(column, rows=rows) for column in self._figures]
        if not self._mark_labelled(figures, rows):
            found = unlabelled.find(figures, self._gappy[rows] if self._gappy.any() else self._gappy[: len(rows)])
            self.totals[rows[found]] = True

    def _mark_labelled(self, figures: Sequence[Figures], rows: Ints) -> bool:
        """Returns whether any were found."""
        places = np.flatnonzero(self._labels.present[rows])
        if not len(places):
            return False
        breaks = sums.breaks(rows)
        adds_up, evidence = sums.weigh_labelled(
            figures, places, breaks, self._labels.like(labels.AVERAGE)[rows[places]]
        )
        claimed = self.totals.copy()
        claimed[rows[places]] = adds_up
        found = self._labels.mostly(claimed)[rows[places]]
        if evidence[found].sum() < _EVIDENCE_NEEDED:  # as when each is the total of a single row
            named = self._labels.like(f"{labels.NAMED_TOTAL}|{labels.ONLY_TOTAL}")[rows[places]]
            precise = sum(column.digits(column.values(places)) for column in figures) >= _DIGITS_NEEDED
            # A label that can be nobody's name, on the sum of several rows in two columns, needs no more digits.
            several = sum(np.abs(column.values(places) - column.values(places - 1)) > 0 for column in figures) > 1
            precise |= several & self._labels.like(labels.NEVER_A_NAME)[rows[places]]
            one_of_many = self._labels.like(labels.NAMED_TOTAL)[rows[places]] & (np.count_nonzero(found) > 2)
            found &= self._gappy[rows[places]] | (named & (precise | self.totals.any())) | one_of_many
        self.totals[rows[places[found]]] = True
        return bool(found.any())


def _as_rounded(figures: Figures, shown: Floats) -> Figures:
    """A summary may be shown with fewer decimals than its rows."""
    return replace(figures, step=max(min(sums.step_of(np.abs(shown[shown != 0])), 1), figures.step))


def _gaps(columns: Sequence[Column], among: Mask, share: float) -> Mask:
    """The rows with no value in some column that at least `share` of the rows `among` have filled."""
    gappy = np.zeros(len(among), dtype=bool)
    for column in (each for each in columns if not each.known.all()):
        if np.count_nonzero(column.known & among) >= share * np.count_nonzero(among) > 0:
            gappy |= ~column.known
    return gappy
