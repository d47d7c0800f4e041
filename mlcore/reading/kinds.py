"""What one cell looks like, before its column is considered."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from mlcore.reading import dates, spellings
from mlcore.reading.categories import is_missing
from mlcore.reading.measures import MEASURES
from mlcore.reading.shapes import shape_of


def kind_of(cell: str) -> str:
    """One of "number", "date", "missing" and "text", or the reading of a measure."""
    return _kind_of_shape(shape_of(cell))


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> str:
    if spellings.understand(shape):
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
