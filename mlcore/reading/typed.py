"""One number, as a person types it into a box. Quick to import: it needs neither NumPy nor Arrow."""

import math
import re
import unicodedata

from mlcore.errors import InputError
from mlcore.reading.spellings import MAGNITUDES, POINT, shape_of, understand
from mlcore.words import quoted

_CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?")
_FRACTION = re.compile(r"(?:(\d+)\s+)?(\d+)\s*[/⁄]\s*([1-9]\d*)")


def read_number(text: str) -> float:
    """`2,5`, `1,000`, `.5`, `1 1/2`, `$1,200`, `(30)`, `12k`, `40 km`; `1:30` is 1.5. Any unit is dropped.

    `1,234` is a thousand and more, as the product writes it. `1.200` could be either, and is refused.
    """
    typed = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text)).strip()
    if not typed:
        raise InputError("Type a number.")
    sign, size = (-1, typed[1:].strip()) if typed[0] in "-−–" else (1, typed)
    if len(typed) > 60:
        raise InputError(f"{quoted(typed)} is too long to be a number.")
    if clock := _CLOCK.fullmatch(size):
        return sign * (int(clock[1]) + int(clock[2]) / 60 + int(clock[3] or 0) / 3600)
    if fraction := _FRACTION.fullmatch(size):
        return sign * (int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]))
    spelling = understand(shape_of(typed))
    if spelling is None:
        raise InputError(f"{quoted(typed)} is not one number. Write it in figures, such as 2.5 or 1,200.")
    written, power = (typed[slice(*spelling.parts.span(part))] for part in ("digits", "power"))
    digits = re.sub(r"\D", "", written)
    decimals = spelling.decimals.get(POINT, max(spelling.decimals.values()))
    if spelling.two_ways and written.startswith("0"):
        decimals = 3
    elif spelling.two_ways and "." in written and written.endswith("0"):
        raise InputError(f"{quoted(typed)} could be {digits} or {float(written):g}. Type the one you mean.")
    if spelling.side:
        raise InputError(f"{quoted(typed)} could be above or below zero. Use a minus sign instead of {spelling.side}.")
    word = spelling.words[0].lower() if spelling.words else ""
    scaled = word in MAGNITUDES and (spelling.is_money or word not in ("m", "mm", "mn", "b"))  # or they are units
    exponent = int(power or 0) * (1 if spelling.parts["power_sign"] in (None, "+") else -1)
    value = float(f"{digits}e{exponent + spelling.magnitude(scaled) - decimals}")
    if not math.isfinite(value):
        raise InputError(f"{quoted(typed)} is too large.")
    return -value if spelling.negative else value
