"""No row is lost without arithmetic, and none is fitted that sums others or may have slipped."""

import csv
import io
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import Ambiguous, InputError, analyse, read_table
from mlcore.analysis.set_aside import set_aside

CHANCE = random.Random(4)
HOURS = [CHANCE.randint(30, 600) / 10 for _ in range(30)]
FEES = [round(500 + 240 * hours + CHANCE.gauss(0, 400), 2) for hours in HOURS]
HEAD = "Client,Hours,Fees\n"


def rows(form="Firm {n},{h},{f}", start=0, stop=30):
    return "".join(form.format(n=n, h=HOURS[n], f=FEES[n]) + "\n" for n in range(start, stop))


def summed(form, start=0, stop=30, work_out=sum):
    hours, fees = (round(float(work_out(each[start:stop])), 2) for each in (HOURS, FEES))
    return form.format(h=hours, f=fees) + "\n"


def groups(above="", below="", work_out=sum, sizes=((0, 7), (7, 8), (8, 19), (19, 30)), form="Firm {n},{h},{f}"):
    return "".join(
        (summed(above.replace("#", f"Office {a}"), a, b, work_out) if above else "")
        + rows(form, a, b)
        + (summed(below.replace("#", f"Office {a}"), a, b, work_out) if below else "")
        for a, b in sizes
    )


TOP, BOTTOM, ALL = rows(stop=12), rows(start=12), rows()
DITTO = '",{h},{f}'
SUMMARY = "Office,Matters,Billed\n" + "".join(f"O{n},{n + 3},{900 * n + 70}\n" for n in range(9))
SAME_ROWS = {
    "one ditto": HEAD + TOP + rows(DITTO, 12, 13) + rows(start=13),
    "a run of dittos": HEAD + TOP + rows(DITTO, 12, 19) + rows(start=19),
    "dittos throughout": HEAD + rows(stop=1) + rows(DITTO, 1),
    "dittos side by side": "Client,Office,Hours,Fees\n" + rows("A,York,{h},{f}", 0, 20) + rows('",",{h},{f}', 20),
    "dittos last": "Hours,Fees,Office\n" + rows("{h},{f},York", 0, 9) + rows('{h},{f},"', 9),
    "a quote never closed": HEAD + TOP + rows('"Gray,{h},{f}', 12, 13) + rows(start=13),
    "a quote closed by an inch mark": HEAD
    + rows('"A,{h},{f}', 0, 1)
    + rows(start=1, stop=29)
    + rows('B 5",{h},{f}', 29),
    "a ditto among quoted names": HEAD + rows('"A, B",{h},{f}', 0, 9) + rows(DITTO, 9, 10) + rows('"C",{h},{f}', 10),
    "addresses of two lines": "Ref,Address,Hours,Fees\n" + rows('{n},"{n}, High St, Leeds\nYorks, UK",{h},{f}'),
    "a heading in every column": f"{HEAD}{TOP}\nLeeds,Jo Roe,Closed\n{BOTTOM}",
    "a heading under the header": f"{HEAD}\nLeeds,partner: Jo,open\n{ALL}",
    "a summary straight above": SUMMARY + HEAD + ALL,
    "a section's name in the header": f"{HEAD}{TOP}\nLeeds,HOURS,FEES\n{BOTTOM}",
    "columns in another order": f"{HEAD}{TOP}\nfees,Client,Hours\n"
    + rows("{f},F{n},{h}", 12, 20)
    + HEAD
    + rows(start=20),
    "a summary above": f"{SUMMARY}\n{HEAD}{ALL}",
    "a summary above and below": f"{SUMMARY}\nDetail\n{HEAD}{ALL}\n{SUMMARY}",
    "a wider summary above": SUMMARY.replace("\n", ",1\n").replace("Billed,1", "Billed,Staff") + f"\n{HEAD}{ALL}",
    "a second table with a shared name": f"{HEAD}{ALL}Client,Budget,Target\nA,30.5,7000.5\nB,20.5,5000.25\n",
    "totals only in name": HEAD
    + TOP
    + rows("Subtotal gastrectomy,{h},{f}", 12, 29)
    + rows("Grand Total Ltd,{h},{f}", 29),
    "a note on a subtotal": "Client,Hours,Fees,Note\n"
    + rows("F{n},{h},{f},", 0, 29)
    + rows("Z,{h},{f},see subtotal", 29),
    "one sum mid-table": HEAD + TOP + summed(",{h},{f}", 0, 12) + BOTTOM,
    "one sum of a middle run": HEAD + rows(stop=20) + summed("Leeds,{h},{f}", 14, 20) + rows(start=20),
    "named sums below": HEAD + groups(below="#,{h},{f}"),
    "named sums above": HEAD + groups(above="#,{h},{f}"),
    "sums of one column": HEAD + groups(below=",,{f}"),
    "world in the middle": HEAD + TOP + summed("World,{h},{f}") + BOTTOM,
    "total for each row": HEAD + rows("Firm {n},{h},{f}\nTotal for Firm {n},{h},{f}"),
    "each row's total": HEAD + rows("Firm {n},{h},{f}\nFirm {n} Total,{h},{f}") + summed("Grand Total,{h},{f}"),
    "averages above": HEAD
    + groups(above="#,{h},{f}", work_out=np.mean)
    + summed("Grand Total,{h},{f}", 0, 30, np.mean),
    "averages below": HEAD + groups(below="#,{h},{f}", work_out=np.mean),
    "averages called totals": HEAD + groups(below="# Total,{h},{f}", work_out=np.mean),
    **{f"units {unit}": f"{HEAD},{unit},{unit}\n{ALL}" for unit in ("£000", "£'000", "$000s", "('000)", "000", "€m")},
    "units of one column": f"{HEAD},hours,£000\n{ALL}",
    "a comma in names": HEAD + TOP + rows("Roe, Jo {n},{h},{f}", 12),
    "a comma in every name": HEAD + rows("Roe, Jo {n},{h},{f}"),
    "a bare comma in names": "Client,Hours,Fees,Note\n" + rows("A,{h},{f},", 0, 20) + rows("Roe,Jo,{h},{f},", 20),
    "commas in notes": "Hours,Fees,Note\n" + rows("{h},{f},ok", 0, 20) + rows("{h},{f},late, 30 days, chased", 20),
    "a comma in every note": "Hours,Fees,Note\n" + rows("{h},{f},late, chased"),
    "a remark beside a row": HEAD + TOP + rows("A,{h},{f},check this", 12, 13) + rows(start=13),
    "an amount cut in two": f"{HEAD}{TOP}Gray,5.5,1,200\n{BOTTOM}",
    "an amount cut into a spare column": f"Client,Hours,Fees,Note\n{rows('A,{h},{f},')}Gray,5.5,1,200,\n",
    "an amount cut into an omitted column": f"Client,Hours,Fees,Note\n{ALL}Gray,5.5,1,200\n",
    "a slip of the usual length": f"Client,Hours,Fees,Note\n{rows('A,{h},{f},ok')}Roe, Jo,5.5,1200\n",
    "a cell short": f"{HEAD}{TOP}Gray,8200.5\n{BOTTOM}",
    "R's row numbers": "Hours,Fees\n" + rows("{n},{h},{f}"),
    "R's row names": '"Hours" "Fees"\n' + rows('"Firm {n}" {h} {f}'),
    "single spaces": "Client Hours Fees\n" + rows("F{n} {h} {f}"),
    "lined up": "Report\n\nClient        Hours        Fees\n------        -----        ----\n"
    + rows("Firm {n:<5} {h:8} {f:11,}"),
    "lined up with a hole": "Office   Hours      Fees\n"
    + rows("York  {h:8} {f:9}", 0, 25)
    + rows("      {h:8} {f:9}", 25),
    "a space before quotes": "Client; Hours; Fees\n" + rows('"A; B"; "{h}"; "{f:,}"'),
    "a survey's three headers": 'Q1,Q2,Q3\nClient,Hours,Fees\n"{""ImportId"":""a""}","{""ImportId"":""b""}",'
    f'"{{""ImportId"":""c""}}"\n{ALL}',
    "a survey's two headers": f"{HEAD}Open-Ended Response,Response,Response\n{ALL}",
    "keys joined by commas": "unit,geo\\time\tHours \tFees \n" + rows("PC,C{n}\t{h} \t{f} "),
}


def read(text, **options):
    return read_table(text.encode(), **options)


@pytest.mark.parametrize("name", SAME_ROWS)
def test_the_same_rows_are_found(name):
    table = read(SAME_ROWS[name])
    assert (table.column("Hours").values.tolist(), table.column("Fees").values.tolist()) == (HOURS, FEES)
    assert not any(column.problem for column in table.by_name.values())


def test_a_ditto_mark_is_the_cell_above():
    assert read(SAME_ROWS["dittos last"]).column("Office").texts() == ["York"] * 30
    assert read(f'{HEAD}{TOP}A,",〃\n').column("Fees").values[-1] == FEES[11]


def test_a_column_with_no_name_at_either_end_is_asked_about():
    text = HEAD + rows("Firm {n},{h},{f},{n}.5")
    with pytest.raises(Ambiguous) as asked:
        read(text)
    first = [read(text, readings={asked.value.column: end}).column("Hours").values[0] for end in asked.value.readings]
    assert first == [FEES[0], HOURS[0]]


@pytest.mark.parametrize("negative", [False, True])
def test_sums_throughout_a_long_file(negative):
    chance = np.random.default_rng(1)
    blocks = [chance.normal(40 * (not negative), 9, (chance.integers(1, 20), 2)).round(2) for _ in range(1_200)]
    lines = (f"{a:.2f},{b:.2f}\n" for block in blocks for a, b in (*block, block.sum(axis=0)))
    assert read("Hours,Fees\n" + "".join(lines)).column("Fees").values.tolist() == np.vstack(blocks)[:, 1].tolist()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("world in the middle", "Left out row 14: a total"),
        ("a cell short", "Left out row 14: its values may have slipped"),
        ("a summary above", "Left out rows 1–11: part of a smaller table"),
        ("a heading in every column", "Row 15, “Leeds, Jo Roe, Closed”, was taken for a heading"),
        ("units £000", "gives the units"),
    ],
)
def test_what_was_set_aside_is_said_with_the_result(name, said):
    assert said in analyse(read(SAME_ROWS[name]), "Hours", "Fees").summary()


def test_values_that_became_gaps_are_said_only_for_columns_in_use():
    table = read(f"{HEAD}{ALL}A,<5,900\nB,,800\nC,n/a,700\nD,10-20,600\n")
    assert set_aside(table, ["Hours"]) == ["In “Hours”, 2 values became gaps: “<5” and “10-20”, in rows 32 and 35."]
    assert set_aside(read(f"Title\n\n{HEAD}{ALL}\nSource: us"), ["Hours", "Fees"]) == []


ODD_LINES = [
    *("", ",,", "Heading", "Leeds,Jo,closed", "Client,Fees,Hours", ",£000,£000", "Total,5,6", "Subtotal,,", "A,7"),
    *('",5.5,1400', '"Gray,5.5,900', '5" pipe,3.5,700', '",",1500', "Roe, Jo,5.5,900", "A,5.5,1,200", "A,,waived"),
]


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(1, 30), st.sampled_from(ODD_LINES)), max_size=5),
    st.sampled_from("\n\r"),
    st.booleans(),
)
def test_every_line_is_the_header_used_or_listed(insertions, line_end, tabs):
    lines = (HEAD + ALL).splitlines()
    for at, line in insertions:
        lines.insert(at, line)
    try:
        table = read("".join(line + line_end for line in lines).replace(",", "\t" if tabs else ","))
    except InputError as refusal:
        assert "do not line up" in str(refusal)
        return
    listed = [row for group in table.left_out for row in group.rows]
    assert sorted([table.header_row, *table.row_numbers, *listed]) == list(range(1, len(lines) + 1))
    for row, client in zip(table.row_numbers, table.column("Client").texts(), strict=True):
        assert not lines[row - 1].startswith("Firm") or lines[row - 1].startswith(f"{client},")


@settings(max_examples=60)
@given(st.lists(st.text('ab ,"\n', max_size=12), min_size=30, max_size=30))
def test_any_properly_quoted_text_leaves_the_figures_alone(notes):
    file = io.StringIO()
    csv.writer(file).writerows([("Hours", "Note", "Fees"), *zip(HOURS, notes, FEES, strict=True)])
    assert read(file.getvalue()).column("Fees").values.tolist() == FEES


def test_a_large_file_that_is_mostly_blank_is_read_like_any_other():
    line = 'Firm {n},{h},{f},"two\nlines"' + "," * 30 + "\n" + ("," * 33 + "\n") * 1_100 + "\n" * 50
    table = read("Client,Hours,Fees,Note,Spare" + "," * 29 + "\n" + rows(line) + "Short,8200.5\n")
    assert (table.column("Fees").values.tolist(), table.column("Note").texts()) == (FEES, ["two\nlines"] * 30)
    assert table.row_numbers.tolist() == [2 + 1_152 * row for row in range(30)]
    assert [len(group.rows) for group in table.left_out] == [30 * 1_151, 1]
