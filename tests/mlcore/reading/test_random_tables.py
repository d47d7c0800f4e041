"""Any mix of forms reads like the clean table, and a clean table is left alone."""

import random
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import analyse, read_table
from mlcore.reading.encodings import looks
from tests.mlcore.reading.made_up import billing

SEEDS = st.integers(0, 2**32)
NUMBERS = {
    "Staff": lambda chance, row: str(chance.randint(1, 5)),
    "Claims": lambda chance, row: str(chance.choice([0, 0, 0, 1, 2])),
    "Change": lambda chance, row: str(chance.randint(-3, 3)),
    "Year": lambda chance, row: str(chance.randint(2015, 2024)),
    "Area": lambda chance, row: str(chance.randint(1500, 2600)),
    "Step": lambda chance, row: str(row + 1),
    "Doubling": lambda chance, row: str(2**row),
    "Budget": lambda chance, row: str(500 * chance.randint(1, 8)),
    "Ratio": lambda chance, row: f"{chance.uniform(1, 9):.3f}",
    "Fees": lambda chance, row: f"{chance.lognormvariate(7, 0.5):.2f}",
}
WORDS = {
    "Client": lambda chance, row: chance.choice(["Total", "Total Energies", "Acme", "Roe", "Max", "All Saints"]),
    "Rating": lambda chance, row: chance.choice(["Poor", "Average", "Good"]),
    "Matter": lambda chance, row: f"{chance.randint(1, 99)} {chance.choice('ABCDEFGH')}ton Road",
}


def check_mixed_forms(seed):
    saved = billing(random.Random(seed))
    table = read_table(saved.raw)
    if table.columns != saved.names:  # about one short Western file in 250 is taken for another alphabet
        assert any(name in looks(table.source.telling_words)["cp1252"] for name in saved.names)
        table = read_table(saved.raw, encoding="cp1252")
    assert table.columns == saved.names
    assert table.row_numbers.tolist() == list(saved.records)
    assert not any(column.problem for column in table.by_name.values())
    _, offices, days, hours, fees = zip(*saved.records.values(), strict=True)
    _, office, day, x, y = table.by_name.values()
    assert [office.say(value) for value in office.values] == list(offices)
    assert day.values.tolist() == [(each - date(1970, 1, 1)).days for each in days]
    assert (x.values.tolist(), y.values.tolist()) == (list(hours), list(fees))
    accounted = [table.header_row, *table.row_numbers, *(row for group in table.left_out for row in group.rows)]
    assert sorted(accounted)[: saved.last_row] == list(range(1, saved.last_row + 1))


def check_clean_table(seed):
    chance = random.Random(seed)
    names = chance.sample(list(WORDS), chance.randint(0, 2)) + chance.sample(list(NUMBERS), chance.randint(2, 4))
    rows = [[(WORDS | NUMBERS)[name](chance, row) for name in names] for row in range(chance.randint(5, 40))]
    table = read_table("\n".join(map(",".join, [names, *rows])).encode())
    assert (table.columns, table.header_row, list(table.left_out)) == (names, 1, [])
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        if name in NUMBERS:
            assert table.column(name).problem is None
            assert table.column(name).values.tolist() == list(map(float, cells))


@settings(max_examples=300)
@given(SEEDS)
def test_any_mix_of_forms_gives_the_same_values_and_accounts_for_every_row(seed):
    check_mixed_forms(seed)


@settings(max_examples=300)
@given(SEEDS)
def test_a_clean_table_loses_no_row_and_gets_no_question(seed):
    check_clean_table(seed)


@settings(max_examples=20)
@given(SEEDS)
def test_any_mix_of_forms_gives_the_line_that_numpy_fits(seed):
    saved = billing(random.Random(seed))
    *_, hours, fees = zip(*saved.records.values(), strict=True)
    result = analyse(read_table(saved.raw), *saved.names[3:]).to_dict()
    assert [*result["coefficients"].values(), result["intercept"]] == pytest.approx(np.polyfit(hours, fees, 1))


@given(SEEDS)
def test_any_row_can_be_left_out_or_brought_back(seed):
    chance = random.Random(seed)
    saved = billing(chance)
    first = read_table(saved.raw)
    set_aside = [int(row) for group in first.left_out for row in group.rows if row > first.header_row]
    kept, dropped = chance.sample(set_aside, min(2, len(set_aside))), sorted(chance.sample(list(saved.records), 2))
    table = read_table(saved.raw, keep_rows=kept, drop_rows=dropped)
    assert table.row_numbers.tolist() == sorted({*saved.records, *kept} - {*dropped})
    assert [group.rows.tolist() for group in table.left_out if group.reason == "left out by you"] == [dropped]
