"""A column of amounts. The decimal mark is decided once for the column, never cell by cell."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from mlcore.arrays import Floats
from mlcore.errors import Ambiguous, InputError
from mlcore.reading.grid import Cells
from mlcore.reading.shapes import STRAY_SHARE, CellGroup
from mlcore.reading.spellings import COMMA, POINT, ZERO, Spelling, is_currency, understand, unit_key
from mlcore.reading.units import Stated
from mlcore.reading.ways import CR_NEGATIVE, DR_NEGATIVE, MARKS, OWN_UNIT, SAME_UNIT, Guide, joined
from mlcore.reading.worth import Worths
from mlcore.table import Column
from mlcore.words import PER_CENT, Unit, count, listing, number, quoted

_MOST_UNITS = 4
_SIDES = (CR_NEGATIVE, DR_NEGATIVE)
_OF_BARE_NUMBERS = (SAME_UNIT, OWN_UNIT)


def read_amounts(name: str, cells: Cells, shapes: Sequence[CellGroup], guide: Guide) -> Column | None:
    """None if the numbers are followed by too many different words to be amounts, as in "12 High Street"."""
    amounts = _Amounts(name, cells, shapes, guide)
    asked = guide.told(MARKS if amounts.doubtful_row is None else [*MARKS, *amounts.ways])
    written = [unit for unit, _ in amounts.units.most_common() if unit != number]
    if not asked and sum(not is_currency(str(unit)) for unit in written) > _MOST_UNITS:
        return None
    strays = _strays(amounts.units, amounts.worths.shared)
    units = {unit_key(each): each for each in written if each not in strays}
    unit = next(iter(units.values()), number)
    if amounts.units[number] and str(unit) in ("$", "£", "€") and (stated := Stated.by(name).currency) != number:
        units.setdefault(unit_key(stated), stated)  # which is that of the bare numbers

    reading = amounts.ways.get(asked, asked) or amounts.reading(guide, unit)
    values = amounts.values(reading or POINT, without=strays)
    if strays == [PER_CENT]:  # 0% is 0 on either scale
        values[amounts.values(reading or POINT) == 0] = 0
    values[~np.isfinite(values)] = np.nan

    problem = None
    if mixed := _mixture(cells, amounts, list(units.values()), reading or POINT, bool(asked)):
        problem = InputError(f"{quoted(name)} mixes {mixed}")
    elif not reading and (row := amounts.doubtful_row) is not None:
        cell = cells[row]
        meanings = {way: f"{cell} as {amounts.values(each)[row]:.12g}" for way, each in amounts.ways.items()}
        problem = Ambiguous(name, meanings)
    elif amounts.sides and not amounts.negative_side:
        problem = Ambiguous(name, _either_side(cells, amounts))
    elif not amounts.bare_way and (meanings := amounts.meanings_of_bare(cells)):
        problem = Ambiguous(name, meanings, f"Only some cells of {quoted(name)} give a unit")
    reading = joined(reading, amounts.negative_side, amounts.bare_way if amounts.worths.doubt else "")
    note = amounts.remark(name, cells)
    return Column(name, "number", values, unit, (), cells, reading, problem, amounts.padded_with_zeros, note)


def _either_side(cells: Cells, amounts: "_Amounts") -> dict[str, str]:
    side, row = next(iter(amounts.sides.items()))
    return {way: f"{cells[row]} as {'below' if way.startswith(side) else 'above'} zero" for way in _SIDES}


def _strays(units: Counter[Unit], shared: Unit | None) -> list[Unit]:
    """Cells like "9 rows" among dollars are left out. An odd currency sign is not."""
    plain = [unit for unit in units if unit in (number, shared) or is_currency(str(unit))]
    if plain == [number] and units[PER_CENT] > max(1, STRAY_SHARE * units.total()):
        plain.append(PER_CENT)  # typed with the sign in some rows and without it in others
    others = [unit for unit in units if unit not in plain]
    return others if 2 * sum(units[unit] for unit in others) < units.total() else []


def _mixture(cells: Cells, amounts: "_Amounts", units: Sequence[Unit], reading: str, asked: bool) -> str:
    """What the column mixes that no one reading can reconcile, and the remedy."""
    if len(units) > 1:
        return f"{listing((quoted(str(each)) for each in units), most=3)}. Convert it to one unit in the spreadsheet."
    if PER_CENT in units and amounts.units[number] and (doubt := _unlike_percentages(cells, amounts, reading)):
        return doubt
    if not asked and len(amounts.votes) > 1 and min(amounts.votes.values()) > STRAY_SHARE * amounts.typed:
        return "decimal points and decimal commas. Use one of them throughout."
    return ""


def _unlike_percentages(cells: Cells, amounts: "_Amounts", reading: str) -> str:
    """Among percentages a bare 12 is 12%. But 0.12 could be 12% too, and so could 1.1 be 110% beside 95%."""
    signed, bare = (np.nan_to_num(np.abs(amounts.values(reading, without=[each]))) for each in (number, PER_CENT))
    plausible = 2 * float(signed.max())
    for odd, name in (
        ((bare > 0) & ((bare < 1) | (bare <= plausible / 100)), "fractions"),
        (bare > max(100, plausible), "amounts"),
    ):
        if odd.any():
            usual, example = (cells[int(each.argmax())] for each in (signed > 0, odd))
            return f"percentages like {usual} with {name} like {example}. Write them all with a % sign."
    return ""


class _Amounts:
    """What the amounts in one column show about their spelling, and their values under a reading."""

    def __init__(self, name: str, cells: Cells, shapes: Sequence[CellGroup], guide: Guide) -> None:
        self._rows = len(cells.texts)
        self._stored = cells.stored.by_unit() if cells.stored else []
        self._zeros = [shape.rows for shape in shapes if ZERO.fullmatch(shape.text)]
        self._groups = [(shape, spelling) for shape in shapes if (spelling := understand(shape.text))]
        self._groups.sort(key=lambda group: -len(group[0].rows))
        spelt_so = {spelling: len(shape.rows) for shape, spelling in self._groups}
        self.typed = sum(spelt_so.values())
        plain = np.concatenate([[], *(values for unit, _, values in self._stored if unit == number)])
        self.bare_way = guide.pick(_OF_BARE_NUMBERS)
        self.worths = Worths(Stated.by(name), spelt_so, plain, self.bare_way)
        self._worth = self.worths.of
        # A ledger marks only its credits. A bank marks most balances, or what is overdrawn, so those can be either.
        sided = [(shape, side) for shape, each in self._groups if (side := self._worth[each].side)]
        self.sides = {side: int(shape.rows[0]) for shape, side in sided}
        few = 2 * sum(len(shape.rows) for shape, _ in sided) <= self.typed + len(plain)
        ledger = self.worths.has_bare and [*self.sides] == ["CR"] and (few or "balance" not in name.lower())
        usual = CR_NEGATIVE if ledger else ""
        self.negative_side = (guide.pick(_SIDES) or usual) if self.sides else ""

        self.votes: Counter[str] = Counter()  # cells that only one reading suits
        self.units: Counter[Unit] = Counter()  # under the commonest spelling of each
        spelt: dict[str, Unit] = {}
        for unit, rows, _ in self._stored:
            self.units[spelt.setdefault(unit_key(unit), unit)] += len(rows)
        for shape, spelling in self._groups:
            unit = self._worth[spelling].unit
            self.units[spelt.setdefault(unit_key(unit), unit)] += len(shape.rows)
            # 0,278 is not 278.
            if len(spelling.decimals) == 1 or (spelling.two_ways and _starts_with_zero(shape, spelling)):
                self.votes[max(spelling.decimals, key=spelling.decimals.__getitem__)] += len(shape.rows)

        doubts = [(int(shape.rows[0]), each.parts["digits"]) for shape, each in self._groups if each.two_ways]
        self.doubtful_row = min(doubts)[0] if doubts else None  # a cell such as 1,234
        digits = min(doubts)[1] if doubts else ""
        self.ways = {"thousands": POINT, "decimal": COMMA} if "," in digits else {"thousands": COMMA, "decimal": POINT}

    def meanings_of_bare(self, cells: Cells) -> dict[str, str]:
        """Empty unless the bare numbers could be in either of two units."""
        if not self.worths.doubt:
            return {}
        bare = [rows for unit, rows, _ in self._stored if unit == number]
        cell = cells[int([*bare, *(shape.rows for shape, each in self._groups if not each.words)][0][0])]
        units = zip(_OF_BARE_NUMBERS, self.worths.doubt, strict=True)
        return {way: f"{cell} as {unit.prefix}{cell}{unit.suffix}" for way, unit in units}

    def remark(self, name: str, cells: Cells) -> str:
        if self.negative_side[:2] in self.sides:
            return f"In {quoted(name)}, amounts such as {cells[self.sides[self.negative_side[:2]]]} are below zero."
        rows = [shape.rows for shape, each in self._groups if self._worth[each].flag]
        if not rows:
            return ""
        many = count(sum(map(len, rows)), "value")
        return f"In {quoted(name)}, the letters after {many}, as in {quoted(cells[int(rows[0][0])])}, were ignored."

    def reading(self, guide: Guide, unit: Unit) -> str:
        """The decimal mark that the column shows, or else the rest of the file. Empty if nothing does."""
        if self.votes:
            return self.votes.most_common(1)[0][0]
        if self.doubtful_row is None:
            return ""
        if any(each in guide.hints for each in MARKS):
            return guide.pick(MARKS)
        if self.ways["thousands"] == POINT:  # 1,234
            return POINT if guide.comma_file or unit.prefix in ("$", "£") else ""
        # Commas between cells go with decimal points, unless 950 stands beside 1.234, or money has three decimals.
        hundreds = any(each.parts["digits"] == "999" for _, each in self._groups)
        return POINT if guide.comma_file and not hundreds and not is_currency(str(unit)) else ""

    @property
    def padded_with_zeros(self) -> bool:
        """Like 00123, which is a code rather than an amount."""
        return any(
            each.parts["digits"].isdigit() and len(each.parts["digits"]) > 2 and _starts_with_zero(shape, each)
            for shape, each in self._groups
        )

    def values(self, reading: str, without: Collection[Unit] = ()) -> Floats:
        """NaN for cells that the reading does not suit, and for those in the units `without`."""
        values = np.full(self._rows, np.nan)
        for rows in self._zeros:
            values[rows] = 0
        unwanted = set(map(unit_key, without))
        for unit, rows, stored in self._stored:
            if unit_key(unit) not in unwanted:
                values[rows] = stored
        for shape, spelling in self._groups:
            worth = self._worth[spelling]
            if reading in spelling.decimals and unit_key(worth.unit) not in unwanted:
                values[shape.rows] = _read(shape, spelling, worth.power - spelling.decimals[reading]) * worth.times
                if worth.side and (self.negative_side or CR_NEGATIVE).startswith(worth.side):
                    values[shape.rows] = -np.abs(values[shape.rows])
        return values


def _starts_with_zero(shape: CellGroup, spelling: Spelling) -> bool:
    start = spelling.parts.start("digits")
    return not shape.digits(start, start + 1).all()


@np.errstate(over="ignore", invalid="ignore")
def _read(shape: CellGroup, spelling: Spelling, power: Floats | int) -> Floats:
    parts = spelling.parts
    if parts["power"]:
        power = power + shape.field(parts, "power") * (1 if parts["power_sign"] in (None, "+") else -1)
    # Dividing by an exact power of ten rounds once, so 0.3 is the same number that Python reads.
    size = shape.field(parts, "digits") * 10.0 ** np.maximum(power, 0) / 10.0 ** np.maximum(-power, 0)
    return -size if spelling.negative else size
