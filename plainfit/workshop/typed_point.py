"""One of the two numbers that a person gives for the room's data, checked against what was asked."""

import re

from mlcore import InputError
from mlcore.reading.typed import read_number
from mlcore.words import quoted

_LARGEST = 1e9
_MEASURE = re.compile(
    r"\b(\w*met(re|er)s?|km|cm|miles|inches|feet|seconds|minutes|mins?|hours|days|weeks|months|years|kg|kilos|\w*grams"
    r"|age|distance|height|length|size|weight|number|how (far|long|many|old|tall))\b",
    re.I,
)
_SIGNED = re.compile(r"\b(change|difference|early|late|above|below|ahead|behind|gain\w*|lost|loss|net)\b", re.I)


def allows_negatives(heading: str) -> bool:
    """A distance, a time, a size or a count does not, unless a difference in one is asked for."""
    return bool(_SIGNED.search(heading) or not _MEASURE.search(heading))


def read(typed: str, heading: str, *, negatives: bool) -> float:
    """Its unit may follow it, if that is the heading's: "2 hours" is no number of minutes."""
    with_unit = re.fullmatch(r"(.*\d)\s*([a-z]+)\.?", typed.strip().lower())
    figures, unit = with_unit.groups() if with_unit else (typed, "")
    words = re.findall(r"\w+", heading.lower())
    if unit and not any(re.match(".*".join(unit), word) for word in words):  # "km" abbreviates "kilometres"
        raise InputError(f"{quoted(typed)} seems to be in another unit. Type the number alone.")
    value = read_number(figures)
    if ":" in figures and not {"hour", "hours"} & set(words):
        raise InputError(f"{quoted(typed)} could be hours or minutes. Type one number, such as 90.")
    if value < 0 and not negatives:
        raise InputError("It cannot be less than zero.")
    if abs(value) > _LARGEST:
        raise InputError(f"{quoted(typed)} is too large.")
    return value
