"""Cells that mention a total or a statistic. The patterns are in Arrow's dialect, RE2."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from mlcore.arrays import Ints, Mask
from mlcore.reading import arrow
from mlcore.table import Column

_START, _END, _MARKS = "(^|[^a-zà-ÿ])", "($|[^a-zà-ÿ])", r"[[:punct:]\s：–]*"
_WORD = (
    "(totals?|totale|totaal|totalt|totaux|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|ergebnis|result|razem|"
    "celkem|toplam|yhteensä|i alt|összesen|итого|всего|all|overall|[合总総小]?[計计]|합계)"
)
_PREFIX = r"((grand|sub|sous|overall|zwischen|gesamt)[- ]?)?"
ONLY_TOTAL = rf"^{_MARKS}{_PREFIX}{_WORD}(\s(g[eé]n[eé]ral|result|\(.*\)))?{_MARKS}$"
GRAND_TOTAL = rf"^{_MARKS}(grand.?total|total g[eé]n[eé]ral|gesamtergebnis){_MARKS}$"
NEVER_A_NAME = rf"^{_MARKS}(sub.?total{_MARKS}$|{_PREFIX}{_WORD}\s(for|für|pour)\s)"
NAMED_TOTAL = rf"^{_MARKS}{_PREFIX}{_WORD}\s?(for|of|für|pour|de|[-:–])\s|\s{_PREFIX}(total|summe|ergebnis){_MARKS}$"
MEAN = "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde"
AVERAGE = f"{_START}({MEAN}){_END}"
STATISTICS: dict[str, Callable[..., Any]] = {
    MEAN: np.mean,
    "m[eé]dian[ea]?": np.median,
    "min|minimum|lowest": np.min,
    "max|maximum|highest": np.max,
    "count|anzahl": len,
    r"25th\W*percentile|(lower|first|1st) quartile": partial(np.quantile, q=0.25),
    r"75th\W*percentile|(upper|third|3rd) quartile": partial(np.quantile, q=0.75),
    r"sd|st(d|andard)?\W*dev\w*": partial(np.std, ddof=1),
}


def statistic(names: str) -> str:
    return rf"^{_MARKS}(overall |grand )?({names}){_MARKS}$"


def of_a_group(names: str) -> str:
    """As Excel's Subtotal writes it: "North Count"."""
    return rf"\S\s({names})$"


_STATISTIC = "|".join(STATISTICS)
_ANY = f"{_START}{_PREFIX}{_WORD}{_END}|[計计]$|{AVERAGE}|{statistic(_STATISTIC)}|{of_a_group(_STATISTIC)}"


class Labels:
    """The rows that have such a cell, and that cell."""

    def __init__(self, columns: Sequence[Column], body: Mask) -> None:
        self._codes = np.full(len(body), -1, dtype=np.int32)
        texts: list[str] = []
        for column in (each for each in columns if not (each.holds_figures and each.known.all())):
            rows = _rows_to_search(column, body & (self._codes < 0))
            cells = column.cells.texts if len(rows) == len(body) else arrow.take(column.cells.texts, rows)
            if len(found := np.flatnonzero(arrow.matches(cells, _ANY))):
                codes, different = arrow.distinct(arrow.take(cells, found))
                self._codes[rows[found]] = codes + len(texts)
                texts += different.to_pylist()
        self._texts = arrow.strings(texts)
        self._like: dict[str, Mask] = {}
        self.present: Mask = self._codes >= 0 if texts else np.zeros(len(body), dtype=bool)

    def like(self, pattern: str) -> Mask:
        if pattern not in self._like:
            self._like[pattern] = np.append(arrow.matches(self._texts, pattern), False)
        return self._like[pattern][self._codes]

    def mostly(self, holds: Mask) -> Mask:
        """Where `holds` is true of a row and of at least half the rows with its label."""
        groups = self._codes + 1
        return holds & self.present & (2 * np.bincount(groups, holds) >= np.bincount(groups))[groups]


def _rows_to_search(column: Column, among: Mask) -> Ints:
    if column.kind == "category":
        mentions = np.flatnonzero(arrow.matches(arrow.strings(column.labels), _ANY))
        return np.flatnonzero(among & np.isin(column.values, mentions))
    if column.kind == "text":
        return np.flatnonzero(among)
    return np.flatnonzero(arrow.filled(column.cells.texts, among & ~column.known))
