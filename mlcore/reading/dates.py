"""Dates as people write them, as days since 1970. The order of day and month is decided once for a column."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import Ambiguous, InputError
from mlcore.reading import ways
from mlcore.reading.grid import Cells
from mlcore.reading.shapes import STRAY_SHARE, CellGroup
from mlcore.reading.spellings import remembered
from mlcore.reading.ways import DAY_FIRST, MONTH_FIRST, YEAR_FIRST, Guide
from mlcore.table import Column, to_date
from mlcore.words import quoted

_FIELDS = {DAY_FIRST: ("c", "b", "a"), MONTH_FIRST: ("c", "a", "b"), YEAR_FIRST: ("a", "b", "c")}  # year, month, day
_OPPOSITE = {DAY_FIRST: MONTH_FIRST, MONTH_FIRST: DAY_FIRST}
_BIRTH = re.compile(r"birth|born|\bd\W?o\W?b\b|geb(urt|\.|oorte)|naissance|nacimiento|nasci", re.I)
_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1, "CET": 1, "CEST": 2}
_ZONES |= {"CST": -6, "EET": 2, "EEST": 3, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}  # those with summer time
_FISCAL = re.compile(r"\s*(?:FY\s?)?(?P<first>9999|(?<=Y)99|(?<=Y )99)(?:\s?[-/–]\s?(?P<second>9999|99))?\s*", re.I)
_DOTTED_MONTH = re.compile(r"0?(0[1-9]|1[0-2])\.(19|20)\d\d|(19|20)\d\d\.(0[1-9]|1[0-2])")
_MOST_YEARS_OF_MONTHS = 8

# English, French, German, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTHS = (
    "january janvier januar janner enero gennaio januari janeiro",
    "february fevrier februar febrero febbraio februari fevereiro",
    "march mars marz mrz marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_NAME = r"(?P<name>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|er)?"
_GAP = r"(?:\sde\s|\sof\s|[-/.,\s]*)"
_YEAR = r"(?P<year>9999|99)"
_TIME = (
    r"(?:(?:T|(?<=9999):|,?\s+(?:at\s)?)(?P<hour>99?):(?P<minute>99)(?::(?P<second>99)(?:[.,]9+)?)?\s*(?:(?P<half>[AP])\.?\s?M\.?)?"
    r"\s*(?P<zone>Z|UTC|[A-Z]{1,4}T|MES?Z|MSK)?\s*(?:(?P<side>[-+−])(?P<zone_hours>99?):?(?P<zone_minutes>99)?)?"
    r"(?:\s*[(\[][^9]*[)\]]|\s+[A-Z]+/\w+|\s+[A-Z]{3,4})?)?"
)
_FORMS = [
    re.compile(rf"\s*(?:[^\W\d]{{2,10}}\.?,?\s+)??{form}(?:\s?г\.|[-+]99:99)?{_TIME}\s*", re.I)
    for form in (
        r"(?P<year>9999)[-/.年]\s?(?P<month>99?)(?:[-/.月]\s?(?P<day>99?)[日.]?|月)?",
        r"(?P<a>99?)(?P<mark>[-/.])\s?(?P<b>99?)(?P=mark)\s?(?P<c>9999|99)",
        r"(?P<month>99?|999(?=\.))[-/.](?P<year>9999)",
        rf"{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}[-/\s]*{_DAY}[-/,\s]+{_YEAR}",
        rf"{_NAME}[-/\s]?(?P<either>99?)",
        rf"(?P<either>99?)[-/\s]{_NAME}",
        rf"{_NAME}{_GAP}['’]?{_YEAR}",
        r"(?P<year>9999)[-\s]?M(?P<month>99?)(?:D(?P<day>99))?",
        r"(?P<year>9999)[-\s]?W(?P<week>99)",
        r"(?P<year>9999)[-\s]?[HS](?P<half_year>9)",
        r"H(?P<half_year>9)[-/\s](?P<year>9999)",
        rf"(?P<quarter>9)Q[-\s]?{_YEAR}",
        rf"(?P<year>9999)[-/\s]{_NAME}(?:[-/\s]{_DAY})?",
        rf"Q(?P<quarter>9)[-/\s]['’]?{_YEAR}",
        r"(?P<year>9999)[-/\s]?[QT](?P<quarter>9)",
    )
]


def _month_named(name: str) -> int | None:
    plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    months = [number for number, names in enumerate(_MONTHS, 1) if len(plain) > 2 and f" {plain}" in f" {names}"]
    return months[0] if len(months) == 1 else None


@remembered
def _understand(shape: str) -> re.Match[str] | None:
    for form in _FORMS if "9" in shape else ():
        if (found := form.fullmatch(shape)) and ("name" not in form.groupindex or _month_named(found["name"])):
            return found
    return None


def is_date(shape: str) -> bool:
    return _understand(shape) is not None or bool("99" in shape and _FISCAL.fullmatch(shape))


def are_dotted_months(sample: Sequence[str], guide: Guide) -> bool:
    """03.2021 and 2021.03 pass for amounts, but amounts do not all keep to the twelve months."""
    cells = [cell for cell in sample if cell[-1:].isdigit()]
    if guide.kind not in ("", "date") or not cells or not all(map(_DOTTED_MONTH.fullmatch, cells)):
        return False
    return guide.kind == "date" or len({min(cell.split("."), key=len) for cell in cells}) > 5


def read_fiscal_years(name: str, cells: Cells, shapes: Sequence[CellGroup], guide: Guide) -> Column | None:
    """2005-06 is June, unless every cell runs from one year into the next. Then each is its first year."""
    values, others = np.full(len(cells), np.nan), 0
    sure = bool(guide.pick([ways.FISCAL]))
    for shape in shapes:
        if (parts := _FISCAL.fullmatch(shape.text)) and (sure or shape.text.strip() != "9999"):
            first = shape.field(parts, "first") + 2000 * (len(parts["first"]) == 2)
            if parts["second"] and ((first + 1 - shape.field(parts, "second")) % 100).any():
                return None
            values[shape.rows] = first
            sure |= "Y" in shape.text.upper() or parts["second"] == "9999" or bool((first % 100 > 11).any())
        elif "9" in shape.text:
            others += len(shape.rows)
    years = values[np.isfinite(values)]
    if guide.kind == "date" or len(years) <= others / STRAY_SHARE or not (sure or np.ptp(years) > 0):
        return None
    return Column(name, "number", values, cells=cells, reading=ways.FISCAL)


def read_dates(name: str, cells: Cells, shapes: Sequence[CellGroup], guide: Guide) -> Column:
    dates = _Dates(name, cells, shapes, guide)
    for settle in (dates.order, dates.day_or_year, dates.half_converted, dates.century):
        settle()
    reading = ways.joined(*dates.chosen)
    note = f"{quoted(name)} gives no year, so one was made up." * (ways.WITH_DAY in reading)
    return Column(name, "date", dates.days(), cells=cells, reading=reading, problem=dates.problem, note=note)


class _Dates:
    """The dates in one column. Each doubt is settled in turn, and the first that cannot be is the problem."""

    def __init__(self, name: str, cells: Cells, shapes: Sequence[CellGroup], guide: Guide) -> None:
        self._name, self._cells, self._guide = name, cells, guide
        self._found = [(shape, parts) for shape in shapes if (parts := _understand(shape.text))]
        self._days: dict[tuple[str, ...], Floats] = {}
        self.chosen: tuple[str, ...] = ()
        self.problem: InputError | None = None

    def days(self, *more: str) -> Floats:
        chosen = (*self.chosen, *more)
        if chosen not in self._days:
            days = self._days[chosen] = np.full(len(self._cells), np.nan)
            years = self._made_up_years(chosen)
            for shape, parts in self._found:
                days[shape.rows] = _read(shape, parts, chosen, years)
        return self._days[chosen]

    def _having(self, field: str) -> list[tuple[CellGroup, re.Match[str]]]:
        return [(shape, parts) for shape, parts in self._found if field in parts.re.groupindex]

    def _field(self, field: str) -> Floats:
        values = np.full(len(self._cells), np.nan)
        for shape, parts in self._having(field):
            values[shape.rows] = _month_named(parts["name"]) if field == "name" else shape.field(parts, field)
        return values

    def _choose(self, options: Sequence[str]) -> None:
        """Asks, unless the guide settles it or all the options give the same dates."""
        if way := self._guide.pick(options):
            options = [way]
        readings = {way: self.days(way) for way in options}
        days = readings[options[0]]
        differing = np.flatnonzero(np.isfinite(days) & np.any([days != each for each in readings.values()], axis=0))
        if len(differing) and not self.problem:
            self.problem = Ambiguous(self._name, self._meanings(int(differing[0]), readings))
        self.chosen += (options[0],)

    def _meanings(self, row: int, readings: Mapping[str, Floats]) -> dict[str, str]:
        meanings = {}
        for way, days in readings.items():
            day = to_date(np.nan_to_num(days[row]))
            said = f"{day.day} " * (way != ways.WITH_YEAR) + f"{day:%b}" + f" {day.year}" * (ways.WITH_DAY not in way)
            if ways.WITH_DAY_NO_LEAP in readings and ways.WITH_DAY in way:
                said += " of a leap year" if way == ways.WITH_DAY else " of an ordinary year"
            meanings[way] = f"{self._cells[row]} as {said}"
        return meanings

    def order(self) -> None:
        """Of day and month in 01/02/2024."""
        if not (unordered := [parts for _, parts in self._having("a")]):
            return
        short = all(len(parts["a"]) == len(parts["c"]) == 2 for parts in unordered)
        told = self._guide.told(ways.ORDERS)
        orders = [told] if told else self._possible(ways.ORDERS[: 2 + short])
        if DAY_FIRST in orders and all(parts["mark"] == "." for parts in unordered) and not self._guide.pick(orders):
            orders = [DAY_FIRST]
        order = self._guide.pick(orders) or orders[0]
        real, other = (np.isfinite(self.days(each)) for each in (order, told or _OPPOSITE.get(order, order)))
        # Cells that fit either order say nothing, so only those that fit one are weighed against each other.
        against, in_favour = (other & ~real).sum(), (real & ~other).sum()
        if against > STRAY_SHARE * (against + in_favour):
            self.problem = InputError(
                f"{quoted(self._name)} mixes day-first and month-first dates. Use one order throughout."
            )
        self._choose(orders)

    def _possible(self, orders: Sequence[str]) -> list[str]:
        """The orders under which the most cells are real dates."""
        real = {order: int(np.isfinite(self.days(order)).sum()) for order in orders}
        orders = [order for order in real if real[order] == max(real.values())]
        if YEAR_FIRST in orders[1:] and real[YEAR_FIRST] and YEAR_FIRST not in self._guide.hints:
            # 25-01-06 is rarely year first: consider it only if the usual orders would scatter the dates.
            spans = {order: np.nanmax(self.days(order)) - np.nanmin(self.days(order)) for order in orders}
            if 3 * spans[YEAR_FIRST] >= spans[orders[0]]:
                orders.remove(YEAR_FIRST)
        return orders

    def day_or_year(self) -> None:
        """Jan-03 is January 2003 if the column runs month by month, or has a number that no day has."""
        if not (found := self._having("either")):
            return
        numbers, months = self._field("either"), self._field("name")
        numbers, months = numbers[np.isfinite(numbers)], months[np.isfinite(numbers)]
        with_day = [ways.WITH_DAY]
        if months.min() <= 2 < months.max() and not ((months == 2) & (numbers == 29)).any():
            with_day.append(ways.WITH_DAY_NO_LEAP)
        by_year, by_day = 12 * numbers + months, 32 * months + numbers
        dense = len(set(months)) > 2 and 4 * len(set(by_year)) > np.ptp(by_year)
        in_order = [len(set(np.sign(np.diff(each))) - {0}) == 1 for each in (by_year, by_day)]
        monthly = np.ptp(numbers) == 0 or (
            dense and (np.ptp(numbers) < _MOST_YEARS_OF_MONTHS or in_order == [True, False])
        )
        if way := self._guide.pick([ways.WITH_YEAR, ways.WITH_DAY, ways.WITH_DAY_NO_LEAP]):
            self._choose([way])
        elif any(len(parts["either"]) == 1 for _, parts in found) and not monthly:
            self._choose(with_day)
        else:
            settled = monthly or numbers.min() == 0 or numbers.max() > 31
            self._choose([ways.WITH_YEAR] if settled else [*with_day, ways.WITH_YEAR])

    def _made_up_years(self, chosen: Sequence[str]) -> Floats | None:
        """For dates that have none. Rows that are in order may run from December into January."""
        if not any(ways.WITH_DAY in way for way in chosen):
            return None
        months = self._field("name")
        rows = np.flatnonzero(np.isfinite(months))
        steps, passed = np.diff(months[rows], prepend=months[rows[:1]]), np.zeros(len(months))
        for direction in (1, -1):
            if (steps * direction % 12 <= 2).all():
                passed[rows] = direction * np.cumsum(steps * direction < 0)
        februaries = passed[months == 2]
        return passed - (februaries[0] if len(februaries) else 0) + 2000 + (ways.WITH_DAY_NO_LEAP in chosen)

    def half_converted(self) -> None:
        """A spreadsheet that expects the other order turns 03/01 into the wrong date, and leaves 13/01 as text."""
        saved, typed = self._having("day"), self._having("a")
        if not saved or not typed or any("name" in parts.re.groupindex or not parts["day"] for _, parts in saved):
            return
        unconverted = np.fmax(self._field("a"), self._field("b"))
        if np.nanmax(self._field("day")) <= 12 and np.nanmin(unconverted) > 12:
            self._choose([ways.SWAPPED, ways.AS_SAVED])

    def century(self) -> None:
        """Two digits run from 1950 to 2049, unless that puts births in the future or splits the column in two."""
        if way := self._guide.pick([ways.PAST, ways.TO_2049, ways.FROM_2000]):
            self._choose([way])
            return
        days, today = self.days(), (date.today() - date(1970, 1, 1)).days
        if not (days > today).any() or np.array_equal(days, self.days(ways.PAST), equal_nan=True):
            return
        if _BIRTH.search(self._name):
            self._choose([ways.PAST, ways.TO_2049])
        elif np.nanmax(days) - np.nanmin(days) > 70 * 365:
            self._choose([ways.PAST, ways.TO_2049, ways.FROM_2000])


def _read(shape: CellGroup, parts: re.Match[str], chosen: Sequence[str], made_up_years: Floats | None) -> Floats:
    named = parts.groupdict()
    fields = ("year", "day", "month") if ways.SWAPPED in chosen else ("year", "month", "day")
    if "a" in named:
        fields = _FIELDS[next((way for way in chosen if way in _FIELDS), DAY_FIRST)]
    elif "either" in named:
        fields = ("either", "month", "day") if made_up_years is None else ("year", "month", "either")
    year, month, day = (shape.field(parts, each) for each in fields)
    if fields[0] not in named and made_up_years is not None:
        year = made_up_years[shape.rows]
    elif len(named[fields[0]]) <= 2:
        last = date.today().year % 100 if ways.PAST in chosen else 99 if ways.FROM_2000 in chosen else 49
        year += np.where(year <= last, 2000, 1900)
    if "name" in named:
        month += _month_named(named["name"]) or 0
    for field, months in (("quarter", 3), ("half_year", 6), ("week", 0)):
        if field in named:
            month = months * (shape.field(parts, field) - 1) + 1
    days = calendar_days(year, month, day + (not named.get(fields[2])))
    if "week" in named:  # the first is the one with 4 January in it, and 1 January 1970 was a Thursday
        week = shape.field(parts, "week")
        days = np.where((week > 0) & (week < 54), days + 3 - (days + 6) % 7 + 7 * (week - 1), np.nan)
    return days + _time_of_day(shape, parts) if named["hour"] else days


def _time_of_day(shape: CellGroup, parts: re.Match[str]) -> Floats:
    """As a share of a day, in Greenwich if it has a zone."""
    hour = shape.field(parts, "hour")
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].upper() == "P")
    zone = 60 * shape.field(parts, "zone_hours") + shape.field(parts, "zone_minutes")
    zone = (zone if parts["side"] == "+" else -zone) + 60 * _ZONES.get((parts["zone"] or "").upper(), 0)
    return (60 * (60 * hour + shape.field(parts, "minute") - zone) + shape.field(parts, "second")) / 86_400


def calendar_days(year: Floats, month: Floats, day: Floats) -> Floats:
    """Days since 1970, or NaN where there is no such date."""
    months = (12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (
        each.astype("datetime64[D]").astype(float) for each in (months, months + np.timedelta64(1, "M"))
    )
    real = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (first + day <= following)
    return np.where(real, first + day - 1, np.nan)
