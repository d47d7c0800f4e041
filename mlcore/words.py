"""Numbers and lists as a person would say them."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

MINUS = "−"
_LARGE = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Unit:
    """What is written around a number: `$` before it, or `%` or ` kg` after it."""

    prefix: str = ""
    suffix: str = ""

    def __str__(self) -> str:
        return (self.prefix + self.suffix).strip()

    def __call__(self, value: float, digits: int = 3, *, whole: bool = False) -> str:
        """`value` to `digits` significant digits, or with `whole` to the nearest one from 100 upwards."""
        text = _size(abs(value), digits, whole)
        if self.prefix and "." in text and 0.1 <= abs(value) < 1000 and len(text.partition(".")[2]) == 1:
            text = f"{abs(value):.2f}"  # money has two decimals or none
        return f"{MINUS if value < 0 else ''}{self.prefix}{text}{self.suffix}"

    def apart(self, size: float, digits: int = 3) -> str:
        """The distance between two values. Between percentages it is in points, or it would read as a share."""
        unit = Unit(suffix=" percentage points") if self.suffix == "%" else self
        return re.sub(r"^(1 (hour|percentage point))s$", r"\1", unit(size, digits))


number = Unit()
dollars = Unit("$")
PER_CENT = Unit(suffix="%")


def to_the_cent(amount: float) -> str:
    """Dollars with their cents, for a price a unit that someone may multiply out. From $100 up, whole dollars."""
    return dollars(round(amount, 2), 4, whole=True)


def _size(size: float, digits: int, whole: bool) -> str:
    if not math.isfinite(size):
        return "a number too large to write"
    if size == 0:
        return "0"
    if whole and 100 <= size < 1e15:
        return f"{size:,.0f}"
    size = float(f"{size:.{digits}g}")
    if not 1e-12 <= size < 1e27:  # past here, noughts cannot be counted and names mean nothing
        mantissa, exponent = f"{size:.{digits - 1}e}".split("e")
        return f"{_size(float(mantissa), digits, False)} × 10{str(int(exponent)).translate(_RAISED)}"
    for step, name in _LARGE:
        if size >= step:
            return f"{_size(size / step, max(digits, 3), False)} {name}"
    decimals = max(0, digits - 1 - math.floor(math.log10(size)))
    text = f"{size:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float, decimals: int = 0) -> str:
    """A share of 1 as a percentage. Rounding never turns "some" into none or all."""
    step = 10.0**-decimals
    value = round(100 * share, decimals)
    if value == 0 and share > 0:
        return f"under {step:.{decimals}f}%"
    if value == 100 and share < 1:
        return f"over {100 - step:.{decimals}f}%"
    return f"{MINUS if value < 0 else ''}{abs(value):,.{decimals}f}%"


def about(share: float) -> str:
    """ "about 40%", but "over 99%"."""
    written = percent(share)
    return written if written[0].isalpha() else f"about {written}"


def fixed(value: float, decimals: int = 2) -> str:
    """A score such as R², to a set number of decimals."""
    return f"{MINUS if round(value, decimals) < 0 else ''}{abs(value):,.{decimals}f}"


def count(how_many: int, one: str, many: str | None = None) -> str:
    """`count(1, "row")` is "1 row"; `count(1200, "person", "people")` is "1,200 people"."""
    return f"{how_many:,} {one if how_many == 1 else many or one + 's'}"


def listing(items: Iterable[object], *, most: int | None = None, joiner: str = "and") -> str:
    """ "a, b and c", or past `most` items "a, b and 5 more"."""
    names = [str(item) for item in items]
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def plus(text: str) -> str:
    """A written number as the next term of a sum: "+ $5" or "− $5"."""
    return f"{MINUS} {text[1:]}" if text.startswith(MINUS) else f"+ {text}"


def quoted(name: str) -> str:
    """A user's name or cell inside a sentence: on one line, in quotation marks, and cut short if it is very long."""
    line = " ".join(name.split())
    return f"“{line if len(line) <= 80 else line[:79] + '…'}”"
