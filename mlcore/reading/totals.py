"""Rows that add up other rows. A label alone is rarely enough: a client can be called Total."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from mlcore import arrow
from mlcore.arrays import Floats, Mask
from mlcore.table import Column

_TOTAL = (
    "total|totals|totale|totaal|totalt|totaux|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|ergebnis|razem|celkem|"
    "toplam|yhteensä|i alt|összesen|итого|всего|合計|合计|总计|総計|小計|小计|計|합계"
)
_MENTIONS_TOTAL = f"(?i){_TOTAL}|all|overall|average|mean|median"
_ONLY_TOTAL = re.compile(
    rf"\W*((grand|sub|sous|overall|zwischen|gesamt)\W?)?({_TOTAL})(\s(g[eé]n[eé]ral|\(.*\)))?\W*", re.I
)
_SUBTOTAL = re.compile(r".*\b(sub\W?totals?|sous\W?total|grand total|zwischensumme)\b.*|.*小[計计]", re.I)
_STATISTIC = re.compile(
    r"\W*(average|avg|mean|median|min(imum)?|max(imum)?|count|std?\W*dev\w*|mittelwert|durchschnitt|moyenne|promedio|media)\W*",
    re.I,
)
_MOST_COLUMNS = 30
_PATIENCE = 150  # unlabelled rows tried after the last total found
_EDGE = 8


def find_totals(columns: Sequence[Column], body: Mask) -> Mask:
    """Which of the rows in `body` are totals, subtotals or summary statistics."""
    totals = np.zeros(len(body), dtype=bool)
    amounts = [column for column in columns if column.kind == "number" and not column.identifier][:_MOST_COLUMNS]
    rows = np.flatnonzero(body)
    if not amounts or len(rows) < 3:
        return totals
    labels = _labels(columns, body)
    gappy = np.zeros(len(body), dtype=bool)
    for column in columns:
        if 2 * np.count_nonzero(column.known) > len(rows):
            gappy |= ~column.known
    totals[_closing_labels(labels, rows)] = True
    totals[[row for row, label in labels.items() if _SUBTOTAL.fullmatch(label)]] = True
    labelled = np.zeros(len(body), dtype=bool)
    labelled[[row for row, label in labels.items() if not _STATISTIC.fullmatch(label)]] = True
    values = [column.values for column in amounts]
    for step in (1, -1):  # totals stand below their rows, or above them
        _Ledger([each[::step] for each in values], body[::step], totals[::step]).scan(labelled[::step], gappy[::step])
    return totals


def _labels(columns: Sequence[Column], body: Mask) -> dict[int, str]:
    """The rows with a cell that mentions a total, and that cell."""
    labels: dict[int, str] = {}
    for column in columns:
        if column.kind == "category":
            mention = [re.search(_MENTIONS_TOTAL, label) or _STATISTIC.fullmatch(label) for label in column.labels]
            rows = np.flatnonzero(np.isin(column.values, np.flatnonzero(list(map(bool, mention)))) & body)
        else:
            rows = np.flatnonzero(body if column.kind == "text" else body & ~column.known)
            cells = column.cells if len(rows) == len(body) else arrow.take(column.cells, rows)
            pattern = f"{_MENTIONS_TOTAL}|^{_STATISTIC.pattern}$"
            rows = (
                rows[arrow.to_numpy(pc.match_substring_regex(cells, pattern).cast("int8")) > 0] if len(rows) else rows
            )
        for row, label in zip(rows.tolist(), column.texts(rows), strict=True):
            if re.search(
                rf"(?i)(\b|sub|zwischen|gesamt)({_TOTAL}|all|overall)\b|[計计]$", label
            ) or _STATISTIC.fullmatch(label):
                labels.setdefault(row, label)
    return labels


def _closing_labels(labels: dict[int, str], rows: Sequence[int] | np.ndarray) -> list[int]:
    """The run of rows at the very end that are called just "Total" or "Average", when no ordinary row is."""
    closing = []
    for row in map(int, rows[: -_EDGE - 1 : -1]):
        label = labels.get(row, "")
        once = sum(each == label for each in labels.values()) == 1
        if not (once and (_ONLY_TOTAL.fullmatch(label) or _STATISTIC.fullmatch(label))):
            break
        closing.append(row)
    return closing


class _Ledger:
    """Walks down the rows, marking in `totals` each one that equals the sum of a block just above it."""

    def __init__(self, values: Sequence[Floats], body: Mask, totals: Mask) -> None:
        self._values, self._body, self._totals = values, body, totals
        self._done = 0
        self._sum = np.zeros(len(values))
        self._starts = [(0, self._sum)]  # where each block began, and the running sum there

    def scan(self, labelled: Mask, gappy: Mask) -> None:
        rows = len(self._body)
        edge = max(0, int(rows - self._body[::-1].argmax()) - _EDGE)
        certain = np.append(np.flatnonzero(labelled[:edge] | self._totals[:edge]), np.arange(edge, rows))
        row, last_found = 0, 0
        while row < rows:
            if self._totals[row] or (self._body[row] and self._adds_up(row, bool(labelled[row]), bool(gappy[row]))):
                self._advance(row)
                self._totals[row], last_found = True, row
                self._starts.append((row + 1, self._sum))
            elif not self._body[row]:  # a blank row or a heading also starts a block
                self._advance(row)
                self._starts.append((row + 1, self._sum))
            row += 1
            if row > last_found + _PATIENCE and row < rows:
                row = int(certain[np.searchsorted(certain, row)])

    def _advance(self, row: int) -> None:
        if row == self._done + 1:  # the usual step, kept cheap
            if self._body[self._done] and not self._totals[self._done]:
                self._sum = self._sum + [value if value == value else 0 for value in self._row(self._done)]
        else:
            counted = self._body[self._done : row] & ~self._totals[self._done : row]
            self._sum = self._sum + [np.nansum(each[self._done : row], where=counted) for each in self._values]
        self._done = row

    def _row(self, row: int) -> list[float]:
        return [each[row] for each in self._values]

    def _adds_up(self, row: int, labelled: bool, gappy: bool) -> bool:
        self._advance(row)
        own = np.array(self._row(row))
        # Shown figures are rounded, so a true total can be a little off.
        slack = np.abs(own) * (5e-3 if labelled else 5e-4 if gappy else 1e-4)
        for start, before in (*self._starts[:-12:-1], *self._starts[:1]):
            matches = np.flatnonzero(np.abs(self._sum - before - own) < slack)
            if len(matches) and self._convinces(row, start, matches, labelled, gappy, int(np.isfinite(own).sum())):
                return True
        return False

    def _convinces(self, row: int, start: int, matches: np.ndarray, labelled: bool, gappy: bool, filled: int) -> bool:
        """Whether enough figures add up to rule out coincidence."""
        counted = self._body[start:row] & ~self._totals[start:row]
        blocks = [np.abs(np.nan_to_num(self._values[place][start:row][counted])) for place in matches]
        if labelled:
            return 2 * len(matches) >= filled or any(np.count_nonzero(block) > 2 for block in blocks)
        larger = [
            block
            for block, place in zip(blocks, matches, strict=True)
            if abs(self._values[place][row]) > block.max(initial=0)
        ]
        terms = sum(int(np.count_nonzero(block)) for block in larger)
        if gappy:
            return terms >= 4 and (len(larger) >= min(2, filled) or terms >= 8)
        return terms >= 8 and len(larger) >= max(2, filled / 2)
