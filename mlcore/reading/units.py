"""The unit that a column's name states, as in "Hours" or "Value (£m)", and units that convert into one another."""

import re
from dataclasses import dataclass

from mlcore.reading.spellings import unit_key
from mlcore.words import Unit, number

# A day of work is not 24 hours, so the clock and the calendar are kept apart.
_CLOCK = {"h": 1, "min": 1 / 60, "minute": 1 / 60, "sec": 1 / 3600, "second": 1 / 3600}
_CALENDAR = {"day": 1, "week": 7, "wk": 7, "month": 30.4375, "mth": 30.4375, "year": 365.25, "yr": 365.25}
_FAMILIES = (_CLOCK, _CALENDAR, {"kg": 1, "g": 1e-3, "lb": 0.45359237}, {"km": 1, "mile": 1.609344})
HOURS, YEARS = Unit(suffix=" hours"), Unit(suffix=" years")
_LARGER = {"min": HOURS, "minute": HOURS, "month": YEARS, "mth": YEARS, "p": Unit("£")}
_CURRENCIES = {"$": "$", "usd": "$", "dollars": "$", "£": "£", "gbp": "£", "€": "€", "eur": "€", "¥": "¥"}
_SCALES = {3: "k|000s?|thousands?", 6: "m|mm|mn|mio|millions?", 9: "bn|billions?"}


def words_in(name: str) -> str:
    """ "ClientID", "client_id" and "Client ID." all give "client id"."""
    return " ".join(re.findall(r"[^\W_]+°?|[#$£€¥%]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


@dataclass(frozen=True)
class Stated:
    """What a name says about its column's bare numbers."""

    measure: Unit = number
    currency: Unit = number
    power: int = 0  # of ten, where they are in thousands or millions

    @classmethod
    def by(cls, name: str) -> "Stated":
        words = words_in(name).partition(" per ")[0].split()
        measures = [Unit(suffix=f" {word}") for word in words if len(word) > 1 and _family(Unit(suffix=word))]
        measures += [YEARS] * ("age" in words)
        currencies = [Unit(_CURRENCIES[word]) for word in words if word in _CURRENCIES]
        # Alone, "m" may be metres and "mm" millimetres.
        scales = (word for word in words if currencies or word not in ("m", "mm"))
        powers = [power for word in scales for power, pattern in _SCALES.items() if re.fullmatch(pattern, word)]
        return cls(next(iter(measures), number), next(iter(currencies), number), next(iter(powers), 0))


def _family(unit: Unit) -> dict[str, float]:
    return next((each for each in _FAMILIES if unit_key(unit) in each), {})


def is_measure(unit: Unit) -> bool:
    return bool(_family(unit))


def larger_than(unit: Unit) -> Unit | None:
    """The unit that people leave unwritten, when they write this one for their small values."""
    return _LARGER.get(unit_key(unit))


def ratio(unit: Unit, to: Unit) -> float | None:
    """How many of the second make one of the first, if they measure the same thing."""
    family = _family(to)
    key = "min" if family is _CLOCK and unit_key(unit) == "m" else unit_key(unit)
    return family[key] / family[unit_key(to)] if key in family else None
