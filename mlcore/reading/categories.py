"""Columns of words: a few repeated labels, or free text."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from mlcore.reading import arrow
from mlcore.reading.grid import Cells
from mlcore.reading.order import in_order
from mlcore.table import Column, loosely

MOST_CATEGORIES = 200
_MISSING = re.compile(
    r"[-–—.?*:=_]*|n/a|n\.a\.?|nan|null|#[\w/]+[!?]|#n/a|#+|\(blank\)|<na>|\\n|: ?[a-z]{1,3}|\[[cwxz]\]", re.I
)
# Words that stand for a missing amount, but could be a real label.
_NO_AMOUNT = re.compile(r"na|none|nil|tb[acd]|unknown|missing|pending|x+|k\.\s?a\.|n/?d|-?inf(inity)?", re.I)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), "yes") | dict.fromkeys(("no", "n", "false", "0"), "no")


def is_missing(text: str) -> bool:
    """Whether a cell in a column of amounts stands for no value."""
    return bool(_MISSING.fullmatch(text.strip()) or _NO_AMOUNT.fullmatch(text.strip()))


def label_keys(spellings: Collection[str]) -> dict[str, str]:
    """What two spellings of one label share. In a column of nothing but yes and no, Y is Yes."""
    keys = {spelling: loosely(spelling) for spelling in spellings}
    if {_ANSWERS.get(key) for key in keys.values()} == {"yes", "no"}:
        return {spelling: _ANSWERS[key] for spelling, key in keys.items()}
    return keys


def read_words(name: str, cells: Cells, *, kind: str = "", declared: Sequence[str] = ()) -> Column:
    """Labels that differ only in capitals or spacing are one category, under their commonest spelling."""
    text = Column(name, "text", np.where(arrow.not_empty(cells.texts), 0.0, np.nan), cells=cells)
    if kind == "text" or len(arrow.distinct(cells.texts[: 20 * MOST_CATEGORIES])[1]) > 5 * MOST_CATEGORIES:
        return text
    codes, different = arrow.distinct(cells.texts)
    if len(different) > 5 * MOST_CATEGORIES:
        return text
    spellings = [" ".join(each.split()) for each in different.to_pylist()]
    # Among capitalised codes such as EU and APAC, NA is North America.
    among_codes = all(each.isupper() for each in spellings if each)
    counts: Counter[str] = Counter()
    for spelling, cells_with_it in zip(spellings, np.bincount(codes).tolist(), strict=True):
        if not _MISSING.fullmatch(spelling) and (spelling != "NA" or among_codes):
            counts[spelling] += cells_with_it
    labels: dict[str, str] = {}
    keys = label_keys(counts)
    for spelling, _ in counts.most_common():
        labels.setdefault(keys[spelling], spelling)
    keys = {spelling: loosely(labels[key]) for spelling, key in keys.items()}
    labels = {keys[label]: label for label in labels.values()}
    repeats = len(labels) <= max(0.6 * counts.total(), 2) or kind == "category"
    if len(labels) > MOST_CATEGORIES or not repeats:
        return text
    places = {key: place for place, key in enumerate(in_order(labels, declared))}
    values = np.array([places[keys[each]] if each in counts else np.nan for each in spellings], dtype=float)
    return Column(name, "category", values[codes], labels=[labels[key] for key in places], cells=cells)
