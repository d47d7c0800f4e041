"""The ways that a column can be read, and who decides between them: the user, or what was shown elsewhere."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from mlcore.errors import Ambiguous, InputError
from mlcore.reading.spellings import COMMA, POINT
from mlcore.table import Column
from mlcore.words import listing, quoted

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day first", "month first", "year first"
WITH_YEAR, WITH_DAY, WITH_DAY_NO_LEAP = "month and year", "month and day", "month and day with no 29 February"
AS_SAVED, SWAPPED = "dates as saved", "day and month swapped"
TO_2049, PAST, FROM_2000 = "years 1950 to 2049", "past years", "years from 2000"
FISCAL, DAY_NUMBERS, YEAR_AND_MONTH = "fiscal years", "Excel's day numbers", "year and month"
HOURS_FIRST, MINUTES_FIRST = "hours and minutes", "minutes and seconds"
CR_NEGATIVE, DR_NEGATIVE = "CR negative", "DR negative"
AS_GAPS, AS_AMOUNTS = "codes as gaps", "codes as amounts"
SAME_UNIT, OWN_UNIT = "same unit", "own unit"  # of bare numbers, beside cells that have one
SCALE, TICK = "numbered answers", "tick or blank"

MARKS, ORDERS = (POINT, COMMA), (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
_OF_UNITS = (HOURS_FIRST, MINUTES_FIRST, SAME_UNIT, OWN_UNIT)
_OF_NUMBERS = (*MARKS, "thousands", "decimal", *_OF_UNITS, CR_NEGATIVE, DR_NEGATIVE, FISCAL)
_OF_DATES = (*ORDERS, WITH_YEAR, WITH_DAY, WITH_DAY_NO_LEAP, AS_SAVED, SWAPPED, TO_2049, PAST, FROM_2000)
_KINDS = dict.fromkeys(_OF_NUMBERS, "number") | dict.fromkeys(_OF_DATES, "date")
_KINDS |= {"category": "category", "text": "text"} | dict.fromkeys((AS_GAPS, AS_AMOUNTS, SCALE, TICK), "")
READINGS = (*MARKS, *ORDERS, "category", "text", TICK)  # those worth offering unasked
EVERY_WAY = tuple(_KINDS)


def split(reading: str) -> list[str]:
    return [way.strip() for way in reading.split(",") if way.strip()]


def joined(*ways: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, ways)))


@dataclass(frozen=True)
class Guide:
    """What is known about a column before its cells are looked at."""

    asked: tuple[str, ...] = ()  # by the user
    hints: Collection[str] = ()  # shown by the file's other columns, or by the file that a model learned from
    comma_file: bool = False
    expected: str = ""  # the kind that it must be

    @classmethod
    def of(cls, answer: str, hints: Collection[str] = (), *, comma_file: bool = False) -> "Guide":
        known = {way.casefold(): way for way in _KINDS}
        for way in split(answer):
            if way.casefold() not in known:
                raise InputError(f"{quoted(way)} is not a way to read a column. Use {listing(READINGS, joiner='or')}.")
        return cls(tuple(known[way.casefold()] for way in split(answer)), hints, comma_file)

    @property
    def kind(self) -> str:
        return next(filter(None, map(_KINDS.get, self.asked)), self.expected)

    def told(self, options: Collection[str]) -> str:
        return next((way for way in self.asked if way in options), "")

    def pick(self, options: Iterable[str]) -> str:
        """The option that the user asked for, or else the only one hinted at. Empty if there is none."""
        options = list(options)
        hinted = [way for way in options if way in self.hints]
        return self.told(options) or (hinted[0] if len(hinted) == 1 else "")

    def keeping_answers(self, column: Column) -> Column:
        """An answer replaces the one before, so each way of settling a second doubt includes the first answer."""
        doubt = column.problem
        if not self.asked or not isinstance(doubt, Ambiguous):
            return column
        readings = {joined(*self.asked, *split(way)): meaning for way, meaning in doubt.readings.items()}
        return replace(column, problem=Ambiguous(doubt.column, readings, doubt.doubt))
