"""Made-up exports with summaries, jottings and markup that could pass for data, and data that could pass for them."""

from datetime import date

import numpy as np
import pytest

from mlcore import Ambiguous, InputError, analyse, read_table

_CHANCE = np.random.default_rng(1)
UNITS = _CHANCE.integers(3, 60, 24).tolist()
COSTS = [round(37.5 * each + 120 + _CHANCE.normal(0, 40), 2) for each in UNITS]
HEADER = ["Site", "Units", "Cost"]
ROWS = [[f"Site {chr(65 + place)}", *each] for place, each in enumerate(zip(UNITS, COSTS, strict=True))]


def summary(label, work_out, decimals=2):
    return [label, *(round(float(work_out(each)), decimals) for each in (UNITS, COSTS))]


def read(rows, delimiter=","):
    return read_table("\n".join(delimiter.join(map(str, row)) for row in rows).encode())


def html(rows, tag="td"):
    return "".join("<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row) + "</tr>" for row in rows)


def with_units(written):
    return [HEADER, [ROWS[0][0], written, COSTS[0]], *ROWS[1:]]


def assert_whole(table):
    assert table.column("Units").values.tolist() == UNITS
    assert table.column("Cost").values.tolist() == pytest.approx(COSTS)


@pytest.mark.parametrize(
    "closing",
    [
        [summary("Durchschnitt", np.mean, 1)],
        [summary("", np.mean, 4)],
        [summary("Total", sum), summary("Per site", np.mean)],
        [summary("Total (24 sites)", sum), summary("Average", np.mean, 0)],
        [[], summary("Mean", np.mean, 1), summary("Std Dev", lambda each: np.std(each, ddof=1), 1)],
        [["United Kingdom", sum(UNITS) + 1, round(sum(COSTS), -1)]],
        [["Total costs", sum(UNITS) - 20, round(sum(COSTS) - 700, 2)]],
        [[], ["Summary"], ["North", 400, 15_000], ["South", sum(UNITS) - 400, round(sum(COSTS)) - 15_000]],
    ],
)
def test_closing_summaries_are_left_out_however_they_are_rounded(closing):
    assert_whole(read([HEADER, *ROWS, *closing]))


def test_an_average_is_left_out_mid_table():
    assert_whole(read([HEADER, *ROWS[:9], summary("UK average", np.mean, 1), *ROWS[9:]]))


@pytest.mark.parametrize(
    "last", [["Total care", 400, 15_200.5], ["Average Joe", 30, 1_250.25], ["Head office", 750, 30_900.1]]
)
def test_a_closing_row_that_does_not_add_up_is_a_case(last):
    assert len(read([HEADER, *ROWS, last])) == 25


@pytest.mark.parametrize("under", [["(1)", "(2)", "(3)"], ["", "(1)", "(2)"], ["", 2024, 2024], ["A", 1, 2], [1, 2, 3]])
def test_a_row_that_numbers_or_dates_the_columns_is_not_a_case(under):
    assert_whole(read([HEADER, under, *ROWS]))


@pytest.mark.parametrize("names", [["A", "B", "C", "D"], ["Ash", "Birch", "Cedar", "Dale"], [1, 2, 3, 4]])
def test_a_first_case_that_happens_to_count_up_is_kept(names):
    assert len(read([HEADER, *zip(names, [2, 5, 7, 4], [3, 9, 12, 8], strict=True)])) == 4


@pytest.mark.parametrize(
    "top",
    [
        ["# billed units", "Units Cost"],
        ["# made by a script", "# Units Cost"],
        ["Billing export for March", "Units Cost"],
    ],
)
def test_comments_and_titles_above_text_with_spaces_name_no_column(top):
    assert_whole(read([*([line] for line in top), *(row[1:] for row in ROWS)], " "))


def test_unquoted_row_names_under_a_header_that_is_one_short():
    assert_whole(read([HEADER[1:], *ROWS]))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark(encoding):
    assert_whole(read_table("\n".join(",".join(map(str, row)) for row in [HEADER, *ROWS]).encode(encoding)))


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1250", "Opłata"), ("iso-8859-2", "Łódź"), ("iso-8859-9", "Ağ")]
)
def test_a_web_page_is_in_the_encoding_that_it_names(encoding, name):
    page = f'<html><meta charset="{encoding}"><table>{html([[name, *HEADER[1:]], *ROWS])}</table>'
    assert list(read_table(page.encode(encoding)).columns) == [name, "Units", "Cost"]


@pytest.mark.parametrize(("coins", "money"), [("20p", "£{}"), ("20 p", "£{}"), ("20c", "${}"), ("20c", "{} €")])
def test_coins_among_money_are_hundredths(coins, money):
    rows = [["Pen", 1, coins], *([site, units, money.format(cost)] for site, units, cost in ROWS)]
    assert read([HEADER, *rows]).column("Cost").values.tolist() == pytest.approx([0.2, *COSTS])


@pytest.mark.parametrize("bare", [{3}, set(range(1, 24))])
def test_day_numbers_among_dates_are_dates(bare):
    days = [45_300 + 3 * place for place in range(24)]
    cells = [day if place in bare else np.datetime64("1899-12-30") + day for place, day in enumerate(days)]
    table = read([["Date", "Cost"], *zip(cells, COSTS, strict=True)])
    assert table.column("Date").values.tolist() == [day - 25_569 for day in days]


def test_day_numbers_that_may_be_half_converted_are_asked_about():
    rows = [["Date", "Cost"], [45_352, 1], [45_383, 2], *([f"{day}/01/2024", day] for day in range(13, 25))]
    assert set(read(rows).by_name["Date"].problem.readings) == {"day and month swapped", "dates as saved"}


def test_a_tick_or_a_blank_in_a_data_frame():
    ticks = ["x" if units > 30 else None for units in UNITS]
    ticked, coded = (
        analyse({"Large": each, "Cost": COSTS}, "Large", "Cost")
        for each in (ticks, [int(bool(each)) for each in ticks])
    )
    assert ticked.coefficients == pytest.approx(coded.coefficients)


def test_jottings_beside_the_table_cost_no_row():
    assert_whole(read([HEADER, *(row + ["", "Rate", 250] * (place < 6) for place, row in enumerate(ROWS))]))


def test_a_wider_table_below_does_not_make_a_title_of_the_first():
    table = read([HEADER, *ROWS[:12], ["Site", "Staff", "Units", "Cost"], *([a, 7, b, c] for a, b, c in ROWS[12:])])
    assert table.column("Cost").values.tolist() == COSTS[:12]
    assert [each.reason for each in table.left_out] == ["part of a second table"]


def test_unquoted_decimal_commas_in_every_row_are_refused():
    with pytest.raises(InputError, match="quotation marks"):
        read([HEADER, *([site, units, f"{units}0,{units % 12:02}"] for site, units, _ in ROWS)])


@pytest.mark.parametrize("flag", ["r", "E", "¹", " (est.)"])
def test_a_flag_leaves_its_figure(flag):
    assert_whole(read(with_units(f"{UNITS[0]}{flag}")))


def test_nil_is_zero():
    assert read(with_units("Nil")).column("Units").values[0] == 0


@pytest.mark.parametrize("form", ["%m.%Y", "%Y.%m"])
def test_months_written_with_a_dot(form):
    months = [date(2021 + each // 12, each % 12 + 1, 1) for each in range(24)]
    table = read([["Monat", "Cost"], *zip((each.strftime(form) for each in months), COSTS, strict=True)], ";")
    assert table.column("Monat").values.tolist() == [(each - date(1970, 1, 1)).days for each in months]
    quote = analyse(table, "Monat", "Cost").quote({"Monat": months[4].strftime(form)}, 0.9)
    assert quote.predictions.inputs[0].tolist() == [(months[4] - date(1970, 1, 1)).days]


def test_semicolons_in_a_second_file_put_its_commas_in_doubt():
    analysis = analyse(
        read([[*row[:2], row[1] * 3 + place % 5] for place, row in enumerate(ROWS)]), "Column 2", "Column 3"
    )
    with pytest.raises(Ambiguous):
        analysis.predictions(analysis.read_new_cases(b"Column 2;Name\n1,200;a\n2,500;b\n"))


@pytest.mark.parametrize(
    "page",
    [
        f"<table>{html(with_units(f'{UNITS[0]}<sup>2</sup>'))}</table>",
        "<table>" + html(with_units(f"<span style='display: none'>0029</span>{UNITS[0]}")) + "</table>",
        f"<table>{html([HEADER, *ROWS[:12]])}</table><p>Page 2<table>{html([HEADER, *ROWS[12:]])}</table>",
        f"<table>{html([HEADER], 'th')}</table><table>{html(ROWS)}</table>",
        f"<table><thead><th>Site</th><th>Units</th><th>Cost</th></thead>{html(ROWS)}</table>",
        f"<table>{html([HEADER, ['<table><tr><td>A</td></tr></table>', *ROWS[0][1:]], *ROWS[1:]])}</table>",
        f"Cost report<br><table>{html([HEADER, *ROWS])}</table>",
    ],
    ids=["footnote", "sort key", "pages", "header apart", "no tr", "table in a cell", "text first"],
)
def test_a_web_page_is_read_as_it_shows(page):
    assert_whole(read_table(page.encode()))


def test_two_lines_in_a_cell_do_not_make_one_number():
    table = read_table(f"<table>{html(with_units('<div>29</div><div>120</div>'))}</table>".encode())
    assert np.isnan(table.column("Units").values[0])


@pytest.mark.parametrize("label", ["Subtotal", "Total for Smith"])
def test_a_lone_subtotal_in_round_figures_is_left_out(label):
    rows = [
        "A,5,1000",
        "B,5,1500",
        f"{label},10,2500",
        *(f"M{at},{5 * at},{1000 * at + 100 * (at % 3)}" for at in range(1, 9)),
    ]
    assert 4 not in read_table("\n".join(["Matter,Hours,Fees", *rows]).encode()).row_numbers


TOTAL = summary("Total", sum)
SECTIONS = (("Total income", slice(13)), ("Total costs", slice(13, None)))


@pytest.mark.parametrize(
    "closing",
    [
        [["Grand Total", 31.2, 1_290.55]],
        [summary("Grand Total", max)],
        [["Total", 0, 0]],
        [TOTAL, ["Prior year", 701, 29_410.2], ["Target", 800, 35_000]],
        [TOTAL, ["VAT", "", round(0.2 * sum(COSTS), 2)]],
        [summary("Lower quartile", lambda each: np.quantile(each, 0.25)), summary("Median", np.median)],
    ],
)
def test_pivot_totals_and_what_follows_the_closing_total_are_not_cases(closing):
    assert_whole(read([HEADER, *ROWS, *closing]))


def test_a_case_typed_under_the_total_is_kept():
    assert len(read([HEADER, *ROWS, TOTAL, ["Site Z", 30, 1_250.25]])) == 25


def test_a_total_of_rates_is_their_weighted_average():
    rates = [[site, f"{units}%", round(cost / 10)] for site, units, cost in ROWS]
    assert len(read([["Site", "Used", "Hourly rate"], *rates, ["Overall", "35.1%", 141]])) == 24


def test_a_profit_is_one_total_less_another():
    parts = [[name, *(round(sum(each[part]), 2) for each in (UNITS, COSTS))] for name, part in SECTIONS]
    profit = ["Net profit", *(round(one - other, 2) for one, other in zip(parts[0][1:], parts[1][1:], strict=True))]
    assert_whole(read([HEADER, *ROWS[:13], parts[0], *ROWS[13:], parts[1], profit]))


@pytest.mark.parametrize(("name", "work_out"), [("Count", len), ("Max", max), ("Min", min)])
def test_excels_subtotals_by_any_statistic(name, work_out):
    rows = [HEADER]
    for start, group in ((0, "North"), (8, "South"), (16, "West")):
        own = slice(start, start + 8)
        rows += [*ROWS[own], [f"{group} {name}", work_out(UNITS[own]), work_out(COSTS[own])]]
    assert_whole(read([*rows, summary(f"Grand {name}", work_out)]))


def test_closing_rows_that_stand_apart_and_add_up_to_nothing_are_asked_about():
    raw = "\n".join(",".join(map(str, row)) for row in [HEADER, *ROWS, [], ["Change on year", -4, -150.5]]).encode()
    with pytest.raises(Ambiguous, match="Change on year") as asked:
        read_table(raw)
    assert [len(read_table(raw, readings={asked.value.column: way})) for way in asked.value.readings] == [24, 25]


@pytest.mark.parametrize("blank", [[], [[]]])
@pytest.mark.parametrize("remarks", [["hourly", "fixed fee"], ["No units", "No charge"], ["See note", "Fee waived"]])
def test_remarks_in_place_of_one_cases_figures_start_no_second_table(remarks, blank):
    table = read([HEADER, *ROWS[:9], *blank, ["Site Z", *remarks], *ROWS[9:]])
    assert table.column("Units").values[table.column("Units").known].tolist() == UNITS


def test_an_unquoted_thousand_that_runs_into_an_unused_last_column_is_not_fitted():
    assert_whole(read([[*HEADER, "Note"], *ROWS[:9], ["Site Z", "1,250", 44], *ROWS[9:]]))


def test_a_csv_that_a_spreadsheet_kept_in_one_column():
    assert_whole(read([[f'"{",".join(map(str, row))}"'] for row in [HEADER, *ROWS]]))


def test_a_surveys_question_names_its_open_answer():
    top = [["Site", "Units", "Rate us", ""], ["", "Open-Ended Response", "Cost", "Speed"]]
    assert_whole(read([*top, *([*row, place % 5] for place, row in enumerate(ROWS))]))


def test_a_label_that_half_the_rows_have_is_a_kind_of_case():
    kinds = [["Overall", ""], ["Deviation", "Major"]]
    rows = [[*row, *kinds[place % 2]] for place, row in enumerate(ROWS)]
    assert_whole(read([[*HEADER, "Record", "Grade"], *rows]))


@pytest.mark.parametrize("sizes", [(15, 25), (1, 30)])
def test_unlabelled_subtotals_throughout_a_long_file(sizes):
    chance = np.random.default_rng(2)
    groups = [chance.lognormal(4, 0.6, (size, 3)).round(2) for size in chance.integers(*sizes, 700)]
    rows = np.vstack([np.vstack([each, each.sum(axis=0).round(2)]) for each in groups])
    table = read([["Hours", "Costs", "Fees"], *rows.tolist()])
    assert table.column("Fees").values.tolist() == np.vstack(groups)[:, 2].tolist()


def test_a_small_last_group_under_its_own_subtotal_is_kept():
    small = [["Kiosk A", 1, 20.5], ["Kiosk B", 1, 31.25]]
    rows = [HEADER]
    for name, group in (("North", ROWS[:12]), ("South", ROWS[12:]), ("Kiosks", small)):
        rows += [[f"{name} Total", *(round(sum(row[at] for row in group), 2) for at in (1, 2))], *group]
    assert len(read(rows)) == 26


def test_among_many_subtotals_no_case_is_taken_for_a_balance():
    groups = np.random.default_rng(3).integers(30_000, 99_999, (1_900, 3)).tolist()
    groups[900][0] = abs(sum(groups[899]) - sum(groups[898]))
    rows = [row for each in groups for row in (*(["Site", cost] for cost in each), ["Subtotal", sum(each)])]
    assert len(read([["Site", "Cost"], *rows])) == 5_700
