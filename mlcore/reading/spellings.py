"""The parts of one written amount: its sign, currency, digits and unit. Patterns match shapes, where digits are 9."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import TypeVar

from mlcore.words import PER_CENT, Unit

Meaning = TypeVar("Meaning")
NINES = bytes.maketrans(b"012345678", b"999999999")
LONGEST = 64
FULL_WIDTH = b"\xef\xbc"  # how digits and marks typed on an East Asian keyboard begin in UTF-8
_LETTER = re.compile(r"[^\W\d]")
POINT, COMMA = "decimal point", "decimal comma"
_CODES = (
    "USD EUR GBP JPY CHF CAD AUD NZD CNY RMB HKD SGD INR SEK NOK DKK PLN CZK HUF RON BGN ISK TRY RUB UAH BRL MXN ARS "
    "KWD BHD OMR QAR JOD CLP COP PEN ZAR NGN KES EGP AED SAR ILS KRW TWD THB IDR MYR PHP VND PKR "
    "Rs Rp RM kr Kr Fr zł Kč Ft lei TL 円 元 원"
)
_CURRENCY = rf"(?:[A-Z]{{0,3}}[$£€¥￥₹₩₽₺₪₫₦₱₴฿]|(?:{_CODES.replace(' ', '|')})\.?|R(?=\s))"
_SAME_UNIT = {"usd": "$", "us$": "$", "eur": "€", "euro": "€", "gbp": "£", "hr": "h", "hour": "h", "percent": "%"}
MAGNITUDES = {"k": 3, "thousand": 3, "m": 6, "mm": 6, "mn": 6, "mio": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
MAGNITUDES |= {"tn": 12, "trillion": 12, "tsd": 3, "mrd": 9, "万": 4, "億": 8, "亿": 8, "crore": 7}
LAKHS = {"lakh", "lakhs", "lac", "lacs"}
MAGNITUDES |= dict.fromkeys(LAKHS, 5)
_MINUS = r"\-−–‒‐﹣－"
_AMOUNT = re.compile(
    rf"""[\s'~≈\u200b-\u200f]*(?:="|=|\*\*)?(?:(?P<side>[CD][Rr])\.?\s*)?(?P<before>[(+{_MINUS}\s]*(?P<prefix>{_CURRENCY}|%)?[(+{_MINUS}\s]*)
    (?P<digits>[.,]?9(?:[9.,'’\s]*9)?)(?P<no_cents>[.,][{_MINUS}]{{0,2}}|[/:]-)?
    (?:[eE](?P<power_sign>[+{_MINUS}])?(?P<power>9{{1,3}}))?
    (?P<after>\s*\)?\s*(?P<suffix>(?:[^\W\d]|[$£€¥₹₩₽₺₪₫%‰°]|/(?=[^\W\d]))[^9()*†"{_MINUS}]{{0,15}}?)?\s*\)?[{_MINUS}]?)
    (?:\[[9a-z]{{1,2}}\]|\[note\s9+\]|\((?:[a-zEPR]|[Ee]st\.?|[Pp]rov\.?)\))*["*†‡\s\u200b-\u200f]*""",
    re.X,
)
_SIDE = re.compile(r"\b(?:([CD]R)|(?P<overdrawn>O/?D))\.?\s*$", re.I)
_FLAG = re.compile(r"(?:\s+b?[cd]?e?[fn]?p?r?s?u?z?|\s*[erEPR]|\s*[⁰¹²³⁴-⁹]{1,2})\s*")
# Excel's accounting format writes zero as a dash after the currency sign, or padded on the right.
ZERO = re.compile(rf"\s*(?:{_CURRENCY}\s*-\s*|-\s+{_CURRENCY}\s*|-\s{{2,}}|(?i:nil)\s*)")
_DIGITS = {
    reading: re.compile(
        rf"(?:9*|9{{1,3}}(?P<gap>[{gap}'’\s])(?:(?:999(?P=gap))*|(?:99(?P=gap))*)999)(?:[{mark}](?P<decimals>9+))?"
    )
    for reading, mark, gap in ((POINT, ".", ","), (COMMA, ",", "."))
}


@dataclass(frozen=True, eq=False)
class Spelling:
    parts: re.Match[str]
    decimals: Mapping[str, int]  # under each reading that suits it

    @property
    def two_ways(self) -> bool:
        return len(set(self.decimals.values())) > 1

    @property
    def negative(self) -> bool:
        side = _SIDE.search(self.parts["suffix"] or "")
        minus = re.search(f"[({_MINUS}]", self.parts["before"] + self.parts["after"])
        return bool(minus or (side and side["overdrawn"]))

    @property
    def side(self) -> str:
        """ "CR" or "DR", if it has one."""
        found = _SIDE.search(self.parts["suffix"] or "")
        return (self.parts["side"] or (found and found[1]) or "").upper()

    @property
    def flag(self) -> str:
        """Letters such as the p of "12.3 p", by which statistics offices mark a figure as provisional."""
        return self.parts["after"].strip() if _FLAG.fullmatch(self.parts["after"]) else ""

    @property
    def words(self) -> list[str]:
        """What follows the digits: "k€" is two words."""
        return re.sub(r"(?<=\w)(?=[$£€])", " ", _SIDE.sub("", self.parts["suffix"] or "")).split()

    @property
    def is_money(self) -> bool:
        return any(map(is_currency, (self.parts["prefix"] or "", *self.words)))

    def magnitude(self, scaled: bool) -> int:
        """The power of ten that a word such as "k" or "million" stands for, in a column that uses them."""
        return MAGNITUDES.get(self.words[0].lower().rstrip("."), 0) if scaled and self.words else 0

    def unit(self, scaled: bool) -> Unit:
        words = self.words[bool(self.magnitude(scaled)) :]
        prefix, suffix = self.parts["prefix"] or "", " ".join(words)
        if "%" in (prefix, suffix):
            return PER_CENT
        return Unit(prefix + " " * prefix[-1:].isalpha(), f" {suffix}" if suffix[:1] not in "/" else suffix)


def shape_of(text: str) -> str:
    encoded = text[: LONGEST + 1].encode(errors="replace")
    if FULL_WIDTH in encoded:
        encoded = unicodedata.normalize("NFKC", encoded.decode()).encode()
    return encoded.translate(NINES).decode()


def remembered(meaning_of: Callable[[str], Meaning]) -> Callable[[str], Meaning]:
    """Caches the shapes that have no letters. The cache outlives the file, so it must never hold a name."""
    cached = lru_cache(maxsize=4096)(meaning_of)
    return wraps(meaning_of)(lambda shape: meaning_of(shape) if _LETTER.search(shape) else cached(shape))


@remembered
def understand(shape: str) -> Spelling | None:
    found = _AMOUNT.fullmatch(re.sub(r"^(\s*)<(.*)>", r"\1(\2)", shape)) if "9" in shape else None
    if not found or found["before"].count("(") != found["after"].count(")"):
        return None
    readings = {name: pattern.fullmatch(found["digits"]) for name, pattern in _DIGITS.items()}
    decimals = {name: len(digits["decimals"] or "") for name, digits in readings.items() if digits}
    if len(decimals) > 1 and re.match(",.", found["no_cents"] or "") and "." in found["digits"]:  # 3.120,-
        del decimals[POINT]
    return Spelling(found, decimals) if decimals else None


def is_currency(text: str) -> bool:
    return re.fullmatch(_CURRENCY, text) is not None


def unit_key(unit: Unit) -> str:
    """The same for "hr", "Hours" and "h"."""
    name = str(unit).casefold().rstrip(".")
    name = name.removesuffix("s") if len(name) > 2 else name
    return _SAME_UNIT.get(name, name)
