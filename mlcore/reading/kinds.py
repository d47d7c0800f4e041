"""What one cell looks like, before its column is considered."""

from collections import Counter
from collections.abc import Mapping, Sequence

from mlcore.reading import dates, spellings
from mlcore.reading.categories import is_missing
from mlcore.reading.measures import MEASURES
from mlcore.reading.spellings import remembered, shape_of


def kind_of(cell: str) -> str:
    """One of "number", "date", "missing" and "text", or the reading of a measure."""
    return _kind_of_shape(shape_of(cell))


def is_figure(cell: str) -> bool:
    return kind_of(cell) not in ("text", "missing")


def kinds_in_column(cells: Sequence[str]) -> list[str]:
    """Each cell's kind, where "2024 fees" or "30 days" is text among numbers that stand alone."""
    shapes = list(map(shape_of, cells))
    found = {shape: (_word_after_number(shape), _kind_of_shape(shape)) for shape in set(shapes)}
    words, kinds = ([found[shape][part] for shape in shapes] for part in (0, 1))
    if 2 * sum(map(bool, words)) > kinds.count("number"):
        return kinds
    return ["text" if word else kind for word, kind in zip(words, kinds, strict=True)]


def _word_after_number(shape: str) -> str:
    spelling = spellings.understand(shape)
    return (
        spellings.unit_key(spelling.unit(scaled=True)) if spelling and spelling.words and not spelling.is_money else ""
    )


@remembered
def _kind_of_shape(shape: str) -> str:
    # "1960 Jan" is a month, not 1,960 of something.
    if spellings.understand(shape) and not (shape.startswith("9999 ") and dates.is_date(shape)):
        return "number"
    if dates.is_date(shape):
        return "date"
    measure = next((each.reading for each in MEASURES if each.match(shape)), None)
    return measure or ("missing" if is_missing(shape) else "text")


def count_kinds(cells: Mapping[str, int]) -> Counter[str]:
    """From how often each cell or shape occurs to how often each kind does, not counting missing ones."""
    kinds: Counter[str] = Counter()
    for cell, times in cells.items():
        kinds[kind_of(cell)] += times
    del kinds["missing"]
    return kinds
