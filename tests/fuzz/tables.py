"""Whole files: damaged copies of real forms, and jumbles of awkward cells. One in ten that is read is also analysed."""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

from mlcore import InputError, analyse, read_table
from mlcore.reading.ways import EVERY_WAY
from mlcore.table import Table
from tests.fuzz._text import garble

_ANALYSED = 0.1
_KINDS = (
    *(("1", "2", "3", "0", "7"), ("12.5", "-3.25", "1e3", "40.1", "8"), ("1,234", "5,678", "$9"), ("5",), ("",)),
    *(("1e308", "-1e308", "1e-320", "inf", "1e59"), ("2024-01-05", "03/04/2024", "31/12/9999", "Jan-24")),
    *(("Total", "Average", "North", "Subtotal", "Max"), ("yes", "no"), ("7:30", "6'2\"", "5%", "n/a", '"', "a\nb")),
)
_ENCODINGS = ("utf-8", "utf-16", "cp1251", "cp932", "ascii", "hex", "idna", "utf-7", "unicode_escape", "none")


@cache
def _saved() -> list[bytes]:
    tests = Path(__file__).parents[1]
    paths = sorted([*tests.glob("spreadsheets/*"), *tests.glob("mlcore/reading/libreoffice/*")])
    return [path.read_bytes() for path in paths if path.suffix != ".json"]


def _jumble(chance: random.Random) -> bytes:
    kinds, delimiter = chance.choices(_KINDS, k=chance.randint(1, 4)), chance.choice(",;\t|")
    lines = [delimiter.join(chance.choice(["x", "Fees", "Date", "ID", "", "2024", "Rate %"]) for _ in kinds)]
    lines += [delimiter.join(map(chance.choice, kinds)) for _ in range(chance.choice([0, 1, 2, 3, 5, 12, 30]))]
    lines = [chance.choice([garble(chance, line), ""]) if chance.random() < 0.08 else line for line in lines]
    return chance.choice(["\n", "\r\n", "\r"]).join(lines).encode(chance.choice(["utf-8"] * 9 + ["utf-16"]))


def _damaged(chance: random.Random) -> bytes:
    raw = bytearray(chance.choice(_saved()))
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randint(0, len(raw)), chance.choice([0, 1, 1, 1, 30, 3000])
        raw[at : at + length] = chance.choice([b"", b'"', b"\n", b",", b";", raw[:40], chance.randbytes(1)])
    return bytes(raw)


def _options(chance: random.Random) -> dict:
    options = {
        "encoding": chance.choice(_ENCODINGS),
        "delimiter": chance.choice(",;\t|"),
        "header_row": chance.randint(-1, 5),
        "readings": {chance.choice(["Fees", "x", "Date"]): chance.choice(EVERY_WAY)},
        "keep_rows": range(chance.randint(0, 40)),
        "drop_rows": range(chance.randint(0, 6)),
    }
    return {name: value for name, value in options.items() if chance.random() < 0.06}


def _check_rows(table: Table) -> None:
    """Every row is the header, is used, or is listed with a reason, and only one of these."""
    rows = [*table.row_numbers, *(row for group in table.left_out for row in group.rows)]
    rows += [table.header_row] * bool(table.header_row)
    assert sorted(rows) == list(range(1, len(rows) + 1))
    assert all(len(column.texts()) == len(column.values) == len(table) > 0 for column in table.by_name.values())


def attempt(chance: random.Random) -> None:
    raw = _jumble(chance) if chance.random() < 0.75 else _damaged(chance)
    with suppress(InputError):
        table = read_table(raw, **_options(chance))
        _check_rows(table)
        if chance.random() < _ANALYSED:
            json.dumps(analyse(table).to_dict(), allow_nan=False)
