"""Exports and typed files: where the header is, and which rows are data."""

import pytest

from mlcore import InputError, read_table

HOURS = [12.5, 30.2, 8.1, 19.4, 25.3, 4.7]
FEES = [3100.5, 7420.25, 2010.75, 4800.1, 6150.4, 1290.6]
CLIENTS = ["Acme", "Birch", "Cole", "Dunn", "Eads", "Finch"]


def lines(form="{c},{h},{f}", part=slice(None)):
    return "".join(form.format(c=c, h=h, f=f) + "\n" for c, h, f in list(zip(CLIENTS, HOURS, FEES, strict=True))[part])


HEAD, BODY = "Client,Hours,Fees\n", lines()
TOP, BOTTOM = lines(part=slice(3)), lines(part=slice(3, 6))
FIRST, SECOND, BOTH = "50.8,12531.5\n", "49.4,12241.1\n", "100.2,24772.6\n"
FILES = {
    "billing export": f"Roe LLP\nRun by:,jr\nFrom:,01/01/2024,To:,31/03/2024\n\n{HEAD}Partner: Roe\n{TOP}"
    f"Total for Roe,{FIRST}\nPage 1\n{HEAD}Partner: Poe\n{BOTTOM}Total for Poe,{SECOND}Totals:,{BOTH}6 records\n",
    "summary above": f"Matters,6\nHours,100.2\nFees,24772.6\n\n{HEAD}{BODY}",
    "pivot with sums above": f"Year,(All)\n\nRow Labels,Hours,Fees\nNorth,{FIRST}{TOP}"
    f"South,{SECOND}{BOTTOM}Grand Total,{BOTH}",
    "pivot of averages": f"{HEAD}{BODY}Total,16.7,4128.77\n",
    "total first": f"{HEAD}All clients,{BOTH}{BODY}",
    "total out of date": f"{HEAD}{BODY}Total,95,23000\n",
    "total of one column": f"{HEAD}{BODY},,24772.6\n",
    "rounded total": f"{HEAD}{BODY},100.1,24772.61\n",
    "statistics": f"{HEAD}{BODY}\nTotal,{BOTH}Average,16.7,4128.77\nMax,30.2,7420.25\nCount,6,6\n",
    "averages by group": f"{HEAD}{TOP}North Average,16.93,4177.17\n{BOTTOM}South Average,16.47,4080.37\n"
    "Grand Average,16.7,4128.77\n",
    "unlabelled sums": f"Hours,Fees\n{lines('{h},{f}', slice(3))}{FIRST}{lines('{h},{f}', slice(3, 6))}{SECOND}{BOTH}",
    "two levels of sums": f"{HEAD}{TOP},{FIRST},{FIRST}{BOTTOM},{SECOND},{SECOND},{BOTH}",
    "a group of one": f"{HEAD}{lines(part=slice(1))}A Total,12.5,3100.5\n"
    f"{lines(part=slice(1, 6))}B Total,87.7,21672.1\n",
    "second table": f"{HEAD}{BODY}\nPartner,Rate,Target\nRoe,300,1500\nPoe,280,1400\n",
    "units row": f"{HEAD},(hours),(USD)\n{BODY}",
    "group above names": f",Billing,\n{HEAD}{BODY}",
    "names in two rows": f"Client,Office,Billing,\n,,Hours,Fees\n{lines('{c},North,{h},{f}')}",
    "pasted cells": (HEAD + BODY).replace(",", "\t").replace("\n", "\r\n"),
    "pasted Markdown": f"| Client | Hours | Fees |\n|---|---:|---:|\n{lines('| {c} | {h} | {f} |')}",
    "typed with spaces": f"my bills\n\nClient , Hours, Fees\n{lines('{c},  {h} , ${f}')}",
    "typed without last cells": f"Client,Hours,Fees,Notes\nAcme,12.5,3100.5,late\n{lines(part=slice(1, 6))}",
    "stray last comma": f"{HEAD}{TOP}{lines('{c},{h},{f},', slice(3, 6))}",
    "null character": f"{HEAD}{BODY};".replace("Cole", "Co\0le"),
    "inch marks": HEAD + lines('{c} 5" pipe,{h},{f}'),
    "footer in an amount column": f"{HEAD}{lines('{c},{h},${f}')}\n,,6 records\n",
}


def read(text, **options):
    return read_table(text.encode(), **options)


def left_out(table):
    return {group.reason: group.rows.tolist() for group in table.left_out}


@pytest.mark.parametrize("name", FILES)
def test_the_same_six_rows_are_found(name):
    table = read(FILES[name])
    assert table.column("Hours").values.tolist() == HOURS
    assert table.column("Fees").values.tolist() == FEES
    assert not any(column.problem for column in table.by_name.values())


def test_each_row_left_out_has_its_number_and_reason():
    assert left_out(read(FILES["billing export"])) == {
        "above the table": [1, 2, 3, 4],
        "a note or heading, with no figures": [6, 12, 14, 20],
        "a total or summary of other rows": [10, 18, 19],
        "blank": [11],
        "repeats the header": [13],
    }


def test_a_cell_of_several_lines_is_one_row():
    table = read(f'{HEAD}"Two\nlines",1.5,400\n\n{BODY}')
    assert table.row_numbers.tolist() == [2, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("label", ["Total", "Average", "Max", "Total Energies", "Sum"])
@pytest.mark.parametrize("at", [0, 3, 6])
def test_an_ordinary_row_with_a_totals_name_is_kept(label, at):
    assert len(read(f"{HEAD}{lines(part=slice(at))}{label},14.2,3500\n{lines(part=slice(at, 6))}")) == 7


def test_growth_by_doubling_is_not_a_total():
    assert len(read("Size,Bytes\n" + "".join(f"{2**n},{2 ** (n + 3)}\n" for n in range(20)))) == 20


def test_rows_in_identical_pairs_are_not_totals():
    assert len(read(HEAD + 20 * lines("{c},{h},{f}\n{c},{h},{f}"))) == 240


def test_last_rows_that_only_lack_a_figure_are_kept():
    assert len(read("Team,Result,Award\nA,won,100\nB,lost,50\nA,won,70\nB,lost,\nA,lost,\n")) == 5


def test_repeated_names_take_their_group_from_the_row_above():
    table = read(f",2023,,2024,\nClient,Hours,Fees,Hours,Fees\n{lines('{c},{h},{f},{h},{f}')}")
    assert table.columns == ["Client", "2023 Hours", "2023 Fees", "2024 Hours", "2024 Fees"]


@pytest.mark.parametrize(
    "head", ["Client,2023,2024", "Client,Jan-24,Feb-24", "Row Labels,2023,Grand Total", ",2023,2024"]
)
def test_years_and_months_can_be_names_and_can_be_repeated(head):
    table = read(f"Fees by year\n{head}\n{TOP}{head}\n{BOTTOM}")
    assert (table.header_row, table.row_numbers.tolist()) == (2, [3, 4, 5, 7, 8, 9])


@pytest.mark.parametrize(
    "head", ["Client,2023 fees,2024 fees,2025 fees", "Client,30 days,60 days,90+", "Client,1st,2nd,3rd", "Month,1,2,3"]
)
def test_names_can_start_with_a_number(head):
    assert read(f"{head}\n{lines('{c},{h},{f},${f}')}").columns == head.split(",")


@pytest.mark.parametrize("first", ["Zed,3.5,waived", "Zed,n/a,n/a", "Zed,3,", "Zed,3,waived", "Zed,30 min,200"])
@pytest.mark.parametrize("head", [HEAD, ""])
def test_a_first_row_with_a_stray_word_is_not_the_header(head, first):
    assert read(f"{head}{first}\n{BODY}").header_row == bool(head)


@pytest.mark.parametrize(
    "cells",
    [
        ["The tenant, who pays rent, may stay.", "Notice is due in 30 days.", "If late, a fee applies; see below."] * 4,
        ["Rent is due, monthly.", "Notice is given, in writing.", "Fees apply, if late."],
        ["1,5", "2,25", "30,1", "4"],
    ],
)
def test_commas_in_a_single_column_do_not_split_it(cells):
    table = read("\n".join(["Text", *cells]))
    assert (table.columns, table.column("Text").texts()) == (["Text"], cells)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + lines("{c},{h},1,200"), "starting with row 2, the cells do not line up"),
        (HEAD + lines("{c},{h},{f}").replace(".", ","), "do not line up"),
        ("<html><body><p>Sign in</p></body></html>", "web page with no table"),
        ('<?xml version="1.0"?>\n<Invoices/>', "XML"),
        ('[\n {"Hours": 1, "Fees": 2}\n]', "JSON"),
    ],
    ids=lambda each: each[:24],
)
def test_a_file_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_leaving_out_the_odd_row_settles_a_refusal_or_a_doubt():
    assert len(read(f"{HEAD}{BODY}Gray,5.5,1,200\n", drop_rows=[8])) == 6
    assert read(f"{HEAD}{lines('{c},{h},${f}')}Gray,5.5,€900\n", drop_rows=[8]).column("Fees").problem is None


def test_the_header_the_delimiter_and_the_encoding_can_be_chosen():
    assert read(HEAD + BODY, header_row=2).columns == ["Acme", "12.5", "3100.5"]
    assert read(HEAD + BODY, header_row=0, keep_rows=[1]).row_numbers.tolist() == list(range(1, 8))
    assert read(HEAD + BODY, delimiter=";").columns == [HEAD.strip()]
    assert read_table(f"Клиент,Часы,Сумма\n{BODY}".encode("cp1251"), encoding="cp1251").columns[1] == "Часы"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header_row": 99}, "last row is 7"),
        ({"encoding": "klingon"}, "not text in the klingon"),
        ({"delimiter": "x"}, "separated by commas"),
        ({"readings": {"Cost": "text"}}, "no column called “Cost”"),
        ({"readings": {"Fees": "aloud"}}, "not a way to read"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        read(HEAD + BODY, **options)
