"""Amounts as people write them. The decimal mark is decided once for a column, never cell by cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading.shapes import Shape
from mlcore.words import Unit

POINT, COMMA = "decimal point", "decimal comma"
_CODES = (
    "USD EUR GBP JPY CHF CAD AUD NZD CNY RMB HKD SGD INR SEK NOK DKK PLN CZK HUF RON BGN ISK TRY RUB UAH BRL MXN ARS "
    "CLP COP PEN ZAR NGN KES EGP AED SAR ILS KRW TWD THB IDR MYR PHP VND PKR Rs Rp RM kr Kr Fr zł Kč Ft lei TL 円 元 원"
)
_CURRENCY = rf"(?:[A-Z]{{0,3}}[$£€¥￥₹₩₽₺₪₫₦₱₴฿]|(?:{_CODES.replace(' ', '|')})\.?|R(?=\s))"
_SAME_UNIT = {"usd": "$", "us$": "$", "eur": "€", "euro": "€", "gbp": "£", "hr": "h", "hour": "h", "percent": "%"}
MAGNITUDES = {"k": 3, "thousand": 3, "m": 6, "mm": 6, "mn": 6, "mio": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_MINUS = r"\-−–‒‐﹣－"
_AMOUNT = re.compile(
    rf"""[\s'\u200b-\u200f]*(?:="|=)?(?P<before>[(+{_MINUS}\s]*(?P<prefix>{_CURRENCY}|%)?[(+{_MINUS}\s]*)
    (?P<digits>[.,]?9(?:[9.,'’\s]*9)?)(?:[.,][{_MINUS}]{{0,2}})?
    (?:[eE](?P<power_sign>[+{_MINUS}])?(?P<power>9{{1,3}}))?
    (?P<after>\s*\)?\s*(?P<suffix>(?:[^\W\d]|[$£€¥₹₩₽₺₪₫%‰°])[^9()*†"{_MINUS}]{{0,15}}?)?\s*\)?[{_MINUS}]?)
    ["*†\s\u200b-\u200f]*""",
    re.X,
)
# Excel's accounting format writes zero as a dash after the currency sign, or padded on the right.
_ZERO = re.compile(rf"\s*(?:{_CURRENCY}\s*-\s*|-\s+{_CURRENCY}\s*|-\s{{2,}})")
_DIGITS = {
    reading: re.compile(
        rf"(?:9*|9{{1,3}}(?P<gap>[{gap}'’\s])(?:(?:999(?P=gap))*|(?:99(?P=gap))*)999)(?:[{mark}](?P<decimals>9+))?"
    )
    for reading, mark, gap in ((POINT, ".", ","), (COMMA, ",", "."))
}


@lru_cache(maxsize=4096)
def _understand(shape: str) -> tuple[re.Match[str], dict[str, int]] | None:
    """A shape's parts, and how many decimals it has under each reading that suits it."""
    found = _AMOUNT.fullmatch(shape) if "9" in shape else None
    if not found or found["before"].count("(") != found["after"].count(")"):
        return None
    readings = {name: pattern.fullmatch(found["digits"]) for name, pattern in _DIGITS.items()}
    decimals = {name: len(digits["decimals"] or "") for name, digits in readings.items() if digits}
    return (found, decimals) if decimals else None


def is_amount(shape: str) -> bool:
    return _understand(shape) is not None


@dataclass(frozen=True, eq=False)
class _Spelling:
    shape: Shape
    parts: re.Match[str]
    decimals: dict[str, int]

    @property
    def two_ways(self) -> bool:
        return len(set(self.decimals.values())) > 1

    @property
    def starts_with_zero(self) -> bool:
        start = self.parts.start("digits")
        return not self.shape.digits(start, start + 1).all()


class Amounts:
    """The amounts in one column: what they show about their spelling, and their values under a reading."""

    def __init__(self, shapes: Sequence[Shape], rows: int) -> None:
        self._rows = rows
        self._spellings = [_Spelling(shape, *found) for shape in shapes if (found := _understand(shape.text))]
        self._zeros = [shape.rows for shape in shapes if _ZERO.fullmatch(shape.text)]
        self._open = [each for each in self._spellings if each.two_ways]
        self.votes: Counter[str] = Counter()  # cells that only one reading suits
        for each in self._spellings:
            if len(each.decimals) == 1:
                self.votes[next(iter(each.decimals))] += len(each.shape.rows)
            elif each.two_ways and each.starts_with_zero:  # 0,278 is not 278
                self.votes[max(each.decimals, key=each.decimals.__getitem__)] += len(each.shape.rows)
        suffixes = {_words(each)[0].lower() for each in self._spellings if _words(each)}
        money = any(self._currency(each) for each in self._spellings)
        # Alone, "m" could be metres. It is millions beside a currency or a "k".
        bare = any(not each.parts["suffix"] for each in self._spellings)
        self._scaled = (
            money
            or bool(suffixes & {"thousand", "million", "billion", "bn"})
            or ("k" in suffixes and (bare or len(suffixes) > 1))
        )
        self.units: Counter[Unit] = Counter()
        spelt: dict[str, Unit] = {}
        for each in sorted(self._spellings, key=lambda each: -len(each.shape.rows)):
            unit = self._unit(each)
            self.units[spelt.setdefault(unit_key(unit), unit)] += len(each.shape.rows)

    @property
    def doubtful_row(self) -> int | None:
        """A row whose cell, like 1,234, means different amounts under the two readings."""
        return int(min(each.shape.rows[0] for each in self._open)) if self._open else None

    @property
    def as_decimal(self) -> str:
        """The reading under which the doubtful cells have decimals."""
        return COMMA if self._open and "," in self._open[0].parts["digits"] else POINT

    @property
    def has_bare_hundreds(self) -> bool:
        return any(each.parts["digits"] == "999" for each in self._spellings)

    @property
    def padded_with_zeros(self) -> bool:
        """Like 00123, which is a code rather than an amount."""
        return any(
            set(each.parts["digits"]) == {"9"} and len(each.parts["digits"]) > 2 and each.starts_with_zero
            for each in self._spellings
        )

    def values(self, reading: str, without: Unit | None = None) -> Floats:
        """NaN for cells that the reading does not suit, and for those in the unit `without`."""
        values = np.full(self._rows, np.nan)
        for rows in self._zeros:
            values[rows] = 0
        for each in self._spellings:
            if reading in each.decimals and (without is None or unit_key(self._unit(each)) != unit_key(without)):
                values[each.shape.rows] = self._read(each, each.decimals[reading])
        return values

    def _read(self, spelling: _Spelling, decimals: int) -> Floats:
        shape, parts = spelling.shape, spelling.parts
        power: Floats | float = self._magnitude(spelling) - decimals
        if parts["power"]:
            power += shape.field(parts, "power") * (1 if parts["power_sign"] in (None, "+") else -1)
        negative = re.search(f"[({_MINUS}]", parts["before"] + parts["after"]) or parts["suffix"] == "CR"
        with np.errstate(over="ignore", invalid="ignore"):
            # Dividing by an exact power of ten rounds once, so 0.3 is the same number that Python reads.
            size = shape.field(parts, "digits") * 10.0 ** np.maximum(power, 0) / 10.0 ** np.maximum(-power, 0)
        return -size if negative else size

    def _magnitude(self, spelling: _Spelling) -> int:
        words = _words(spelling)
        return MAGNITUDES.get(words[0].lower().rstrip("."), 0) if words and self._scaled else 0

    def _currency(self, spelling: _Spelling) -> bool:
        return any(is_currency(word) for word in (spelling.parts["prefix"] or "", *_words(spelling)))

    def _unit(self, spelling: _Spelling) -> Unit:
        words = [word for word in _words(spelling)[bool(self._magnitude(spelling)) :] if word not in ("CR", "DR")]
        prefix, suffix = spelling.parts["prefix"] or "", " ".join(words)
        if "%" in (prefix, suffix):
            return Unit(suffix="%")
        return Unit(prefix + " " * prefix[-1:].isalpha(), f" {suffix}" if suffix else "")


def is_currency(text: str) -> bool:
    return re.fullmatch(_CURRENCY, text) is not None


def _words(spelling: _Spelling) -> list[str]:
    return re.sub(r"(?<=\w)(?=[$£€])", " ", spelling.parts["suffix"] or "").split()


def unit_key(unit: Unit) -> str:
    """The same for "hr", "Hours" and "h"."""
    name = str(unit).casefold().rstrip(".")
    name = name.removesuffix("s") if len(name) > 2 else name
    return _SAME_UNIT.get(name, name)
