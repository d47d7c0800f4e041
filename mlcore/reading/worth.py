"""What each spelling in a column of amounts is worth, where they differ: 45 mins beside 2, or 1.2m beside 850,000."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.reading import units
from mlcore.reading.spellings import COMMA, LAKHS, MAGNITUDES, POINT, Spelling
from mlcore.reading.units import Stated
from mlcore.reading.ways import OWN_UNIT, SAME_UNIT
from mlcore.words import Unit, number

_COINS = {"£": "p", "$": "c", "€": "c"}
_ALSO_UNITS = ("c", "d", "f", "s", "n")
_ONLY_MAGNITUDES = MAGNITUDES.keys() - {"k", "m", "mm", "mn", "b", "tn"}


@dataclass(frozen=True)
class Worth:
    """A spelling's digits, times `10 ** power` and `times`, are an amount in `unit`."""

    unit: Unit = number
    power: int = 0
    times: float = 1
    side: str = ""  # "CR" or "DR"
    flag: str = ""  # letters that were ignored


class Worths:
    """A bare number is in the unit that the column's name states. If it states none, the cells decide, or `way`."""

    def __init__(self, stated: Stated, cells: Mapping[Spelling, int], stored: Floats, way: str) -> None:
        """`cells` counts each spelling, commonest first. `stored` holds a workbook's numbers that show no unit."""
        self._stated, self._cells, self._stored = stated, cells, stored
        self._bare = [each for each in cells if not (each.words or each.side)]
        self.has_bare = bool(self._bare or len(stored))
        self._money = next((each.unit(scaled=True) for each in cells if each.is_money), stated.currency)
        self._suffixes = {each.words[0].lower().rstrip(".") if each.words else "" for each in cells}
        self.shared: Unit | None = None  # a unit that the bare numbers have too
        self.doubt: tuple[Unit, Unit] | None = None  # what the bare numbers are in, under each way
        self._scaled = self._uses_magnitudes()
        # Beside bare figures, a letter is a flag. Beside money it may be pence, and alone it may be days or seconds.
        flags = {each.flag for each in cells} - {""}
        flagged = len(flags) > 1 or (self.has_bare and not flags <= {*_ALSO_UNITS})
        self._flags = flags if flagged and not self._scaled else set()
        self._measure = stated.measure
        if self.has_bare:
            self._settle_bare_numbers(way)
        elif self._measure == number:
            self._measure = next((unit for each in cells if units.is_measure(unit := each.unit(False))), number)
        self.of = {each: self._worth(each) for each in cells}

    def _uses_magnitudes(self) -> bool:
        """Alone, "m" could be metres. It is millions beside a currency, a "k", or bare numbers of that size."""
        suffixes = self._suffixes
        if self._stated.power or suffixes & _ONLY_MAGNITUDES or any(each.is_money for each in self._cells):
            return True
        if "k" in suffixes and len(suffixes) > 1 and suffixes != {"k", "b"}:  # a 401k and a 403b are pensions
            return True
        large = [each for each in self._cells if each.magnitude(True)]
        return bool(large and self.has_bare and 2 * self._digits_apart(large) > large[0].magnitude(True))

    def _digits_apart(self, others: list[Spelling]) -> float:
        """How many more digits the bare numbers usually have."""
        return float(np.median(self._bare_digits) - np.median(self._digits(others)))

    def _digits(self, spellings: list[Spelling]) -> Floats:
        whole = [
            each.parts["digits"].count("9") - each.decimals.get(POINT, each.decimals.get(COMMA, 0))
            for each in spellings
        ]
        return np.repeat(np.array(whole, dtype=float), [self._cells[each] for each in spellings])

    @property
    def _bare_digits(self) -> Floats:
        return np.append(self._digits(self._bare), np.floor(np.log10(np.maximum(np.abs(self._stored), 1))) + 1)

    def _settle_bare_numbers(self, way: str) -> None:
        """Beside 38k, 45 may be 45k. Beside 45 mins, 2 may be 2 hours."""
        large = [each for each in self._cells if each.magnitude(self._scaled)]
        written = (each.unit(False) for each in self._cells if each.flag not in self._flags and not self._is_coin(each))
        part = next(filter(units.larger_than, written), None)
        if large and not self._stated.power and len({each.magnitude(True) for each in large}) == 1:
            smallest = self._digits(large).min() + large[0].magnitude(True)
            if self._digits_apart(large) <= 0 and self._bare_digits.max() + 1 < smallest:
                self.doubt, self._scaled = (large[0].unit(False), number), way != SAME_UNIT
        elif part and self._measure == number and (larger := units.larger_than(part)):
            self.doubt = part, larger
            if way == OWN_UNIT:
                self._measure, self._money = (number, larger) if larger.prefix else (larger, self._money)
        if self.doubt and way == SAME_UNIT:
            self.shared = self.doubt[0]

    def _is_coin(self, spelling: Spelling) -> bool:
        small = spelling.parts["digits"] in ("9", "99") and not spelling.is_money
        return small and spelling.words == [_COINS.get(str(self._money))]

    def _worth(self, spelling: Spelling) -> Worth:
        if self._is_coin(spelling):
            return Worth(self._money, -2)
        if spelling.flag in self._flags:
            return Worth(flag=spelling.flag)
        if (times := units.ratio(spelling.unit(False), self._measure)) is not None:
            self.shared = self._measure if self.has_bare else None
            return Worth(self._measure, times=times)
        worth = Worth(spelling.unit(self._scaled), spelling.magnitude(self._scaled), side=spelling.side)
        if spelling.side == "CR" and self._suffixes & LAKHS:
            worth = replace(worth, power=MAGNITUDES["crore"], side="")
        return Worth(power=worth.power - self._stated.power) if worth.power and self._stated.power else worth
