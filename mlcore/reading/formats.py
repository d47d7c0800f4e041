"""What a workbook's number format says about a cell: its unit, and whether 0.12 is shown as 12%."""

import re
from dataclasses import dataclass

from mlcore.reading.spellings import shape_of, understand
from mlcore.words import PER_CENT, Unit, number

_FIRST_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')  # the others are for negatives, zero and text
# Each group is text that is shown. Colours, conditions, locales and padding show none.
_DECORATION = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
_DIGITS = r"(?i:general|[0#?][0#?,.]*(?:e[-+]0+)?)"


@dataclass(frozen=True)
class Format:
    unit: Unit = number
    times: int = 1  # from the number stored to the number meant
    clock: bool = False  # it shows a time and no date
    side: str = ""  # "CR" or "DR", if it shows one


PLAIN, PERCENTAGE = Format(), Format(PER_CENT, 100)
CLOCK = Format(clock=True)


def from_code(code: str) -> Format:
    """From one of Excel's codes, such as `0.0%` or `#,##0 "kr"`. A quoted % is shown but multiplies nothing."""
    section = _FIRST_SECTION.findall(code)[0]
    working = re.sub(_DECORATION, "", section)
    if "%" in working:
        return PERCENTAGE
    timed = re.search("[hs]", working, re.I) or re.search(r"\[[hms]+\]", section, re.I)
    if timed and not re.search("[dy0#]", re.sub(r"s[.,]0+", "s", working), re.I):
        return CLOCK
    shown = re.sub(f"{_DECORATION}|({_DIGITS})", lambda part: "9" if part[4] else "".join(part.groups("")), section)
    return from_text(shown, shortened=bool(re.search(r"[0#?],+(?![0#?,])", working)))


def from_text(shown: str, *, shortened: bool) -> Format:
    """From any number as the format shows it. If it is `shortened`, $1.2M is stored in full, so the M is no unit."""
    spelling = understand(re.sub("9.*9", "9", shape_of(shown)))
    return Format(spelling.unit(scaled=shortened), side=spelling.side) if spelling else PLAIN
