"""Rows that sum up other rows. A label alone is rarely enough: a client can be called Total, and a rating Average."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading import labels, sums, unlabelled
from mlcore.reading.labels import Labels
from mlcore.reading.sums import Figures
from mlcore.table import Column

_MOST_COLUMNS = 30
_LEVELS = 4  # of subtotals within subtotals
_CLOSING_ROWS = 8
_EVIDENCE_NEEDED = 7
_DIGITS_NEEDED = 3.5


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
        for direction in (1, -1):  # totals stand below their rows, or above them
            search.mark_sums(direction)
        if np.count_nonzero(search.totals) == before:
            break
    return search.totals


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
        unlike = np.where(called_total, lacking | (balance > 0), lacking & (balance > 0))
        return self._labels.mostly(unlike)

    def _remaining(self) -> Ints:
        if self._counted != (totals := int(np.count_nonzero(self.totals))):
            self._rows, self._counted = np.flatnonzero(self._body & ~self.totals if totals else self._body), totals
        return self._rows

    def mark_statistics(self) -> None:
        """Closing rows called "Average" or "Max" that hold just that. A pivot table calls its average "Total"."""
        rows = self._remaining()
        closing = int(np.cumprod(self._labels.present[rows[: -_CLOSING_ROWS - 1 : -1]]).sum())
        if not closing or len(rows) - closing < 2:
            return
        found = np.zeros(len(self._body), dtype=bool)
        patterns = {labels.statistic(names): work_out for names, work_out in labels.STATISTICS.items()}
        for pattern, work_out in (patterns | {labels.ONLY_TOTAL: np.mean}).items():
            for row in rows[-closing:][self._labels.like(pattern)[rows[-closing:]]]:
                found[row] |= self._holds(work_out, row, rows[:-closing])
        self.totals |= self._labels.mostly(found | self.totals)

    def _holds(self, work_out: Callable[..., Any], row: int, above: Ints) -> bool:
        agrees, digits = [], 0.0
        for column, figures in zip(self._amounts, self._figures, strict=True):
            if column.known[row] and len(values := column.values[above[column.known[above]]]) > 1:
                agrees.append(bool(figures.agree(column.values[row], work_out(values))))
                digits += float(agrees[-1] * figures.digits(column.values[row]))
        if self._gappy[row]:
            return any(agrees)
        return 2 * sum(agrees) > len(agrees) and (digits >= _DIGITS_NEEDED or bool(self.totals.any()))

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
            one_of_many = self._labels.like(labels.NAMED_TOTAL)[rows[places]] & (np.count_nonzero(found) > 2)
            found &= self._gappy[rows[places]] | (named & (precise | self.totals.any())) | one_of_many
        self.totals[rows[places[found]]] = True
        return bool(found.any())


def _gaps(columns: Sequence[Column], among: Mask, share: float) -> Mask:
    """The rows with no value in some column that at least `share` of the rows `among` have filled."""
    gappy = np.zeros(len(among), dtype=bool)
    for column in (each for each in columns if not each.known.all()):
        if np.count_nonzero(column.known & among) >= share * np.count_nonzero(among) > 0:
            gappy |= ~column.known
    return gappy
