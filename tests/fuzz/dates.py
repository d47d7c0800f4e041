"""Columns of dates. A tidy one must give the days that were written, or ask; a garbled one must not crash."""

import random
from datetime import date, timedelta

from mlcore import Ambiguous
from mlcore.reading import arrow
from mlcore.reading.columns import read_column
from mlcore.reading.grid import Cells
from mlcore.reading.ways import EVERY_WAY, Guide
from mlcore.table import to_date
from tests.fuzz._text import garble
from tests.mlcore.reading.made_up import DATES

_FORMS = (*DATES, "%d/%m/%y", "%m-%d-%y", "%a %d %B %Y", "%Y-%m-%dT23:59:59Z", "%m/%d/%Y 12:05 AM")
_LOSSY = ("%b-%y", "%Y-%m", "Q1 %Y", "%y/%m/%d", "%Y-%m-%d 10:00+05:30", "%d:%m", "%d'%m\"")


def attempt(chance: random.Random) -> None:
    first = date(1960, 1, 1) + timedelta(chance.randrange(30_000))
    days = [first + timedelta(chance.randrange(400)) for _ in range(chance.randint(1, 5))]
    tidy = chance.random() < 0.4
    form = chance.choice(_FORMS if tidy else _FORMS + _LOSSY)
    cells = [day.strftime(form) for day in days]
    if tidy:
        column = read_column("Date", Cells(arrow.strings(cells)))
        assert isinstance(column.problem, Ambiguous) or list(map(to_date, column.values)) == days, cells
        return
    cells = [garble(chance, cell) if chance.random() < 0.5 else cell for cell in cells]
    column = read_column("Date", Cells(arrow.strings(cells)), Guide.of(chance.choice([""] * 40 + list(EVERY_WAY))))
    assert [bool(column.say(value)) for value in column.values] == column.known.tolist(), cells
